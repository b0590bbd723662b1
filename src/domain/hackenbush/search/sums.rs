//! Who wins a state that is the sum of its pieces' values, found without playing it out.

use super::{GameTree, StateId};
use crate::domain::budget::Exhausted;
use crate::domain::game::{Game, Player};
use crate::domain::hackenbush::position::Play;
use crate::domain::hackenbush::value::{PartlyValued, Piece};

/// A jungle of up to this many edges is cheaper to value than to search.
const SMALL_BLOCK: usize = 10;

/// Searching one piece takes the sum of all the others. Where there are more than this, atomic
/// weights often name the winner with no sum at all.
const FEW_PIECES: u32 = 16;

impl GameTree {
    /// Whether `player` wins when they start. None unless the state is such a sum.
    pub(super) fn wins_as_sum(
        &mut self,
        state: StateId,
        player: Player,
    ) -> Result<Option<bool>, Exhausted> {
        if !self.is_sum(state) {
            return Ok(None);
        }
        let Some(jungle) = self.hard_jungle(state) else {
            let terms = self.terms(state)?;
            return self.valuer.values.games.wins_sum(&terms, player).map(Some);
        };
        let others = self.replaced(state, None, &[jungle], &[])?;
        let sum = PartlyValued {
            game: self.value(others)?,
            jungle: Some(jungle),
        };
        let loses = self.valuer.at_least(player.opponent(), sum, Game::ZERO)?;
        Ok(Some(!loses))
    }

    /// Games that add up to a state in normal play, if they are cheaper to find than its winner.
    pub fn easy_terms(&mut self, state: StateId) -> Result<Option<Vec<Game>>, Exhausted> {
        let applies = self.is_sum(state) && self.hard_jungle(state).is_none();
        applies.then(|| self.terms(state)).transpose()
    }

    /// Whether a state is the sum of its pieces' values.
    fn is_sum(&self, state: StateId) -> bool {
        self.play == Play::Normal && !self.allows_uprooting(state)
    }

    /// The largest of a state's jungles, if it is cheaper to search than to value.
    fn hard_jungle(&self, state: StateId) -> Option<Piece> {
        let entries = self.states.get(state);
        if entries.iter().map(|entry| entry.copies).sum::<u32>() > FEW_PIECES {
            return None;
        }
        let size = |&piece: &Piece| self.valuer.pieces.edges(piece).len();
        let is_hard = |piece: &Piece| {
            size(piece) > SMALL_BLOCK
                && self.valuer.pieces.ground_edges(*piece).are_green()
                && self.valuer.fused(*piece).is_none()
        };
        let pieces = entries.iter().map(|entry| entry.piece);
        pieces.filter(is_hard).max_by_key(size)
    }
}
