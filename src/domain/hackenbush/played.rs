//! Checks and applies the moves already made, in linear time for the whole list.

use super::graph::{Colour, GROUND, Incidence};
use super::position::{Position, Rules};
use crate::domain::game::Player;

/// The step at which an edge that stays is said to go.
const NEVER: usize = usize::MAX;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{player} cannot remove edge {edge}: {reason}")]
pub struct IllegalMove {
    /// The move's place in the list.
    pub index: usize,
    pub player: Player,
    pub edge: usize,
    pub reason: Reason,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("the position has {0} edges, numbered from 0")]
    NoSuchEdge(usize),
    #[error("it was already removed")]
    Removed,
    #[error("it fell when edge {0} was removed")]
    Fallen(usize),
    #[error("it is {0}; players take turns, starting with `first`")]
    WrongColour(Colour),
    #[error("it is {0}, and the only ground edge of a position cannot be uprooted")]
    OnlyGroundEdge(Colour),
}

impl Position {
    /// The position after the players remove these edges by turns, from a position as first set up.
    ///
    /// # Errors
    /// At the first move that the rules forbid.
    pub fn after(self, first: Player, played: &[usize]) -> Result<Self, IllegalMove> {
        if played.is_empty() {
            return Ok(self);
        }
        let goes_at = self.steps_of_going(played);
        let mut grounds = self.ground_edges_by_summand();
        let players = [first, first.opponent()].into_iter().cycle();
        for (index, (&number, player)) in played.iter().zip(players).enumerate() {
            let illegal = |reason| IllegalMove {
                index,
                player,
                edge: number,
                reason,
            };
            let Some(&edge) = self.edges.get(number) else {
                return Err(illegal(Reason::NoSuchEdge(self.edges.len())));
            };
            match played[..index].get(goes_at[number]) {
                Some(&cause) if cause == number => return Err(illegal(Reason::Removed)),
                Some(&cause) => return Err(illegal(Reason::Fallen(cause))),
                None => {}
            }
            let ground = &mut grounds[self.labels[number].summand as usize];
            if self.rules.action(player, edge, *ground).is_none() {
                return Err(illegal(match self.rules {
                    Rules::Uproot if edge.touches_ground() => Reason::OnlyGroundEdge(edge.colour),
                    _ => Reason::WrongColour(edge.colour),
                }));
            }
            *ground = ground.without(edge);
        }
        Ok(self.keeping(|index| goes_at[index] == NEVER))
    }

    /// The step at which each edge is removed or falls. Run backwards the position only grows, so
    /// one flood from the ground finds them all.
    fn steps_of_going(&self, played: &[usize]) -> Vec<usize> {
        let mut removed_at = vec![NEVER; self.edges.len()];
        for (step, &number) in played.iter().enumerate().rev() {
            if let Some(removed_at) = removed_at.get_mut(number) {
                *removed_at = step;
            }
        }
        let incidence = Incidence::new(&self.edges);
        let mut goes_at = vec![0; self.edges.len()];
        let mut reached = vec![false; incidence.vertex_count()];
        let mut pending = vec![GROUND];
        for step in [NEVER].into_iter().chain((0..played.len()).rev()) {
            let restored = played.get(step).copied();
            if let Some(number) = restored.filter(|&number| removed_at.get(number) == Some(&step)) {
                let ends = self.edges[number].ends();
                if ends.iter().any(|&end| reached[end]) {
                    goes_at[number] = step;
                    pending.extend(ends);
                }
            }
            while let Some(vertex) = pending.pop() {
                if std::mem::replace(&mut reached[vertex], true) {
                    continue;
                }
                for index in incidence.at(vertex).iter().map(|&index| index as usize) {
                    if removed_at[index] >= step {
                        goes_at[index] = step;
                        pending.push(self.edges[index].other_end(vertex));
                    }
                }
            }
        }
        goes_at
    }
}
