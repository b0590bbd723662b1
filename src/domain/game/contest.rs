//! Who wins a sum, found without adding it up.

use super::tables::{Id, Interner, Memo, Recursive, Reservation};
use super::{Dyadic, Game, Games, Player};
use crate::domain::budget::{Budget, Exhausted};

impl Games {
    /// Whether `first` wins the sum of `terms` in normal play when they start.
    pub fn wins_sum(&mut self, terms: &[Game], first: Player) -> Result<bool, Exhausted> {
        let mut contest = Contest {
            sums: Interner::new(self.budget()),
            wins: Memo::new(self.budget()),
            games: self,
        };
        contest.wins(terms, first)
    }

    /// The winner, where the terms' stops or atomic weights add up to a sure lead.
    fn evident_winner(&self, terms: &[Game], first: Player) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| {
            let weights = terms.iter().map(|&term| self.node(term).weight);
            let lead = weights.map(|weight| Some(weight?.assured(player)));
            if let Some(lead) = lead.sum::<Option<i32>>() {
                return lead + i32::from(player == first) >= 2;
            }
            let mut worst_stop = Dyadic::ZERO;
            for &term in terms {
                worst_stop += self.stop(term, player.opponent());
            }
            player.view(worst_stop.sign()).is_gt()
        })
    }
}

struct Contest<'a> {
    games: &'a mut Games,
    sums: Interner<Game>,
    wins: Memo<(Id, Player), bool>,
}

impl Recursive for Contest<'_> {
    fn budget(&self) -> &Budget {
        self.games.budget()
    }
}

impl Contest<'_> {
    fn wins(&mut self, terms: &[Game], first: Player) -> Result<bool, Exhausted> {
        self.budget().spend(20 * terms.len() as u64)?;
        if let Some(winner) = self.games.evident_winner(terms, first) {
            return Ok(winner == first);
        }
        let terms = self.games.gather(terms)?;
        if let [a, b] = terms[..] {
            let target = self.games.negative(b)?;
            return Ok(!self.games.at_least(first.opponent(), a, target)?);
        }
        if let [only] = terms[..] {
            return Ok(self.games.outcome(only)?.winner(first) == first);
        }
        let key = (self.sums.intern(&terms)?, first);
        if let Some(known) = self.wins.get(&key) {
            return Ok(known);
        }
        let _held = Reservation::of(size_of_val(&terms[..]), self.budget())?;
        let wins = self.descend(200, |contest| contest.has_winning_move(terms, first))?;
        self.wins.put(key, wins)
    }

    fn has_winning_move(
        &mut self,
        mut terms: Vec<Game>,
        player: Player,
    ) -> Result<bool, Exhausted> {
        for place in 0..terms.len() {
            let term = terms[place];
            if terms.get(place + 1) == Some(&term) {
                continue;
            }
            for option in self.games.options(term, player)? {
                terms[place] = option;
                if !self.wins(&terms, player.opponent())? {
                    return Ok(true);
                }
            }
            terms[place] = term;
        }
        Ok(false)
    }
}
