//! What is worth saying about a value.

use super::{Game, Games, Player};
use crate::domain::budget::Exhausted;

/// A value's description, in the notation of [`Games::text`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Summary {
    pub text: Option<String>,
    pub is_number: bool,
    pub left_stop: String,
    pub right_stop: String,
    pub mean: String,
    pub temperature: String,
    /// Of the value less its stop, where that is all-small.
    pub atomic_weight: Option<String>,
}

impl Games {
    pub fn summary(&mut self, game: Game) -> Result<Summary, Exhausted> {
        let (mean, temperature) = self.mean_and_temperature(game)?;
        let atomic_weight = match self.atomic_weight_above_stop(game)? {
            Some(weight) => self.text(weight)?,
            None => None,
        };
        Ok(Summary {
            text: self.text(game)?,
            is_number: self.as_number(game).is_some(),
            left_stop: self.number_text(self.stop(game, Player::Left))?,
            right_stop: self.number_text(self.stop(game, Player::Right))?,
            mean: self.number_text(&mean)?,
            temperature: self.number_text(&temperature)?,
            atomic_weight,
        })
    }

    fn atomic_weight_above_stop(&mut self, game: Game) -> Result<Option<Game>, Exhausted> {
        let stop = self.stop(game, Player::Left);
        if stop != self.stop(game, Player::Right) {
            return Ok(None);
        }
        let less_stop = self.number(&-stop)?;
        let infinitesimal = self.add(game, less_stop)?;
        self.atomic_weight(infinitesimal)
    }
}
