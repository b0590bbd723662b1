//! Negatives and sums.

use std::collections::BTreeMap;

use super::nus::Nus;
use super::{Game, Games, Options, Player};
use crate::domain::budget::{Exhausted, Recursive};

impl Games {
    pub fn negative(&mut self, game: Game) -> Result<Game, Exhausted> {
        if let Some(nus) = self.as_nus(game) {
            let number = self.number_id(&-self.dyadic(nus.number))?;
            let ups = -nus.ups;
            return self.nus(Nus { number, ups, ..nus });
        }
        if let Some(known) = self.negatives.get(&game) {
            return Ok(known);
        }
        let [left, right] = self.map_options(game, Self::negative)?;
        let negative = self.canonical([right, left])?;
        self.negatives.put(game, negative)
    }

    pub fn add(&mut self, a: Game, b: Game) -> Result<Game, Exhausted> {
        let (a, b) = (a.min(b), a.max(b));
        if a == Game::ZERO {
            return Ok(b);
        }
        if let (Some(a), Some(b)) = (self.as_nus(a), self.as_nus(b)) {
            return self.add_nus(a, b);
        }
        if let Some(known) = self.sums.get(&(a, b)) {
            return Ok(known);
        }
        let sum = if self.as_number(a).is_some() {
            self.translate(b, a)?
        } else if self.as_number(b).is_some() {
            self.translate(a, b)?
        } else if let Some(sum) = self.add_translates(a, b)? {
            sum
        } else {
            // Adding a game keeps the order, so no option dominates another from the same term.
            let options = self.map_options(a, |games, option| games.add(option, b))?;
            let more = self.map_options(b, |games, option| games.add(a, option))?;
            self.with_union(options, &more)?
        };
        self.sums.put((a, b), sum)
    }

    pub fn subtract(&mut self, a: Game, b: Game) -> Result<Game, Exhausted> {
        if b == Game::ZERO {
            return Ok(a);
        }
        let less = self.negative(b)?;
        self.add(a, less)
    }

    /// The sum of any number of games.
    pub fn sum(&mut self, terms: &[Game]) -> Result<Game, Exhausted> {
        match *terms {
            [] => Ok(Game::ZERO),
            [only] => Ok(only),
            [a, b] => self.add(a, b),
            _ => self
                .gather(terms)?
                .into_iter()
                .try_fold(Game::ZERO, |sum, term| self.add(sum, term)),
        }
    }

    /// Fewer terms with the same sum: opposites cancel, and numbers, ups and nimbers merge into the
    /// last term. The rest are sorted by the gap between their stops, which lets `add_translates`
    /// reuse the most work.
    pub(super) fn gather(&mut self, terms: &[Game]) -> Result<Vec<Game>, Exhausted> {
        self.budget().spend(50 * terms.len() as u64)?;
        let mut simple = Game::ZERO;
        let mut counts = BTreeMap::<Game, usize>::new();
        for &term in terms {
            if self.as_nus(term).is_some() {
                simple = self.add(simple, term)?;
                continue;
            }
            match counts.get_mut(&self.negative(term)?) {
                Some(count @ 1..) => *count -= 1,
                _ => *counts.entry(term).or_default() += 1,
            }
        }
        let repeated = |(term, count)| std::iter::repeat_n(term, count);
        let mut gathered: Vec<Game> = counts.into_iter().flat_map(repeated).collect();
        gathered
            .sort_by_cached_key(|&it| self.stop(it, Player::Left) - self.stop(it, Player::Right));
        gathered.push(simple);
        Ok(gathered)
    }

    fn add_nus(&mut self, a: Nus, b: Nus) -> Result<Game, Exhausted> {
        let number = self.number_id(&(self.dyadic(a.number) + self.dyadic(b.number)))?;
        self.nus(Nus {
            number,
            ups: a.ups + b.ups,
            nimber: a.nimber ^ b.nimber,
        })
    }

    /// Number translation: adding a number to each option keeps a form canonical.
    fn translate(&mut self, game: Game, number: Game) -> Result<Game, Exhausted> {
        if let Some((origin, shift)) = self.origins.get(&game) {
            let shift = self.add(shift, number)?;
            return self.descend(0, |games| games.add(origin, shift));
        }
        let options = self.map_options(game, |games, option| games.add(option, number))?;
        let translate = self.canonical(options)?;
        if translate > game {
            self.origins.put(translate, (game, number))?;
        }
        Ok(translate)
    }

    /// Uses `(G + x) + H = (G + H) + x` for a number `x`. A sum of hot games meets the same `G`
    /// with many `x`, and this way `G + H` is simplified only once.
    fn add_translates(&mut self, a: Game, b: Game) -> Result<Option<Game>, Exhausted> {
        for (game, other) in [(a, b), (b, a)] {
            if let Some((origin, shift)) = self.origins.get(&game) {
                let sum = self.descend(0, |games| games.add(origin, other))?;
                return self.add(sum, shift).map(Some);
            }
        }
        Ok(None)
    }

    /// The image of each option under a function that may recurse.
    pub(super) fn map_options(
        &mut self,
        game: Game,
        mut image: impl FnMut(&mut Self, Game) -> Result<Game, Exhausted>,
    ) -> Result<[Options; 2], Exhausted> {
        self.descend(200, |games| {
            let mut images = [Options::new(), Options::new()];
            for player in Player::BOTH {
                images[player] = games.options(game, player)?;
                for option in &mut images[player] {
                    *option = image(games, *option)?;
                }
            }
            Ok(images)
        })
    }
}
