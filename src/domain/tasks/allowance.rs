//! The moves that an episode of Hanoi may still make.

use dashu_int::UBig;

use crate::domain::hanoi::{Puzzle, Variant};

/// What an episode keeps from its first turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Allowance {
    pub first_distance: UBig,
    pub moves_left: UBig,
}

impl Allowance {
    /// Whether moves that began twice a shortest solution's length can have led to a distance.
    pub(super) fn is_possible(&self, puzzle: &Puzzle, distance: &UBig) -> bool {
        let (board, pegs, first) = (puzzle.board(), puzzle.pegs().count(), &self.first_distance);
        let costs = board.allowed().map(|(from, to)| board.cost(from, to));
        let (least, most) = (costs.clone().min().unwrap_or(1), costs.max().unwrap_or(1));
        // A shortest solution visits no state twice, and the classic one is under 2^disks moves.
        let base = if puzzle.variant() == Variant::Classic {
            2
        } else {
            pegs
        };
        let most_moves = first / least * 2_u8;
        if *first >= UBig::from(base).pow(puzzle.disks()) * most || most_moves <= self.moves_left {
            return false;
        }
        // A move brings the goal nearer by at most its cost. One that can be undone also takes it
        // no farther.
        let reach = (most_moves - &self.moves_left) * most;
        distance + &reach >= *first && (!board.is_two_way() || *distance <= first + reach)
    }
}
