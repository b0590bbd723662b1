//! Between a [`Nus`] and its canonical options, both ways.

use super::nus::Nus;
use super::{Dyadic, Game, Games, Options, Player};
use crate::domain::budget::Exhausted;

impl Games {
    /// The canonical options: `*n = {0,…,*(n-1) | 0,…,*(n-1)}`, `↑* = {0,* | 0}`, and otherwise
    /// `k↑*n = {0 | (k-1)↑*(n xor 1)}`, each shifted by the number.
    pub(super) fn nus_options(&mut self, nus: Nus, player: Player) -> Result<Options, Exhausted> {
        if nus.is_number() {
            let option = self.dyadic(nus.number).option(player);
            return option.iter().map(|number| self.number(number)).collect();
        }
        let lead = nus.ups * player.sign();
        let stars = match (lead, nus.nimber) {
            (0, nimber) => nimber,
            (1, 1) => 2,
            (1.., _) => 1,
            (..0, nimber) => {
                let nearer = nus.with(nus.ups + player.sign(), nimber ^ 1);
                return Ok(Options::from_elem(self.nus(nearer)?, 1));
            }
        };
        (0..stars).map(|star| self.nus(nus.with(0, star))).collect()
    }

    /// The number, if there is one, that lies between undominated options which are numbers.
    pub(super) fn number_between(&self, options: &[Options; 2]) -> Option<Dyadic> {
        let bound = |player: Player| match options[player][..] {
            [] => Some(None),
            [only] => self.as_number(only).map(Some),
            _ => None,
        };
        let (low, high) = (bound(Player::Left)?, bound(Player::Right)?);
        let in_order = low.zip(high).is_none_or(|(low, high)| low < high);
        in_order.then(|| Dyadic::simplest_between(low, high))
    }

    /// Reads [`Games::nus_options`] backwards, for sorted options and a game that is no number.
    pub(super) fn nus_with_options(&self, options: &[Options; 2]) -> Option<Nus> {
        let base = self.as_nus(*options[Player::Left].first()?)?.with(0, 0);
        let on_base = |game: Game| self.as_nus(game).filter(|nus| nus.number == base.number);
        // How many options there are, if they are the first few nimbers.
        let stars = |player: Player| {
            let count = options[player].len() as u32;
            let is_early = |nus: Nus| nus.ups == 0 && nus.nimber < count;
            let mut all = options[player].iter();
            all.all(|&game| on_base(game).is_some_and(is_early))
                .then_some(count)
        };
        Player::BOTH.into_iter().find_map(|player| {
            let other = player.opponent();
            match (stars(player)?, stars(other), &options[other][..]) {
                (mine, Some(theirs), _) if mine == theirs => Some(base.with(0, mine)),
                (2, Some(1), _) => Some(base.with(player.sign(), 1)),
                (1, _, &[reply]) => on_base(reply)
                    .filter(|reply| reply.ups * player.sign() >= 0)
                    .map(|reply| base.with(reply.ups + player.sign(), reply.nimber ^ 1)),
                _ => None,
            }
        })
    }
}
