//! The two players, and the four ways a game can come out between them.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Index, IndexMut};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Player {
    Left,
    Right,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The sign of the values that this player likes.
    pub fn sign(self) -> i32 {
        match self {
            Self::Left => 1,
            Self::Right => -1,
        }
    }

    /// Who gains by a number that compares so with zero.
    pub fn favoured_by(sign: Ordering) -> Option<Self> {
        match sign {
            Ordering::Greater => Some(Self::Left),
            Ordering::Equal => None,
            Ordering::Less => Some(Self::Right),
        }
    }

    /// A comparison as this player sees it: `Greater` is better.
    pub fn view(self, order: Ordering) -> Ordering {
        match self {
            Self::Left => order,
            Self::Right => order.reverse(),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Left", "Right"][*self])
    }
}

/// A pair holds Left's item, then Right's.
impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

/// Who wins with best play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// This player, whoever starts.
    Always(Player),
    /// The player who starts.
    Next,
    /// The player who does not start.
    Previous,
}

impl Outcome {
    /// The outcome, given whether each player wins when they start.
    pub fn of(wins_first: [bool; 2]) -> Self {
        match wins_first {
            [true, true] => Self::Next,
            [true, false] => Self::Always(Player::Left),
            [false, true] => Self::Always(Player::Right),
            [false, false] => Self::Previous,
        }
    }

    /// As [`Outcome::of`], asking a question that may fail.
    pub fn ask<E>(mut wins_first: impl FnMut(Player) -> Result<bool, E>) -> Result<Self, E> {
        Ok(Self::of([
            wins_first(Player::Left)?,
            wins_first(Player::Right)?,
        ]))
    }

    pub fn winner(self, to_move: Player) -> Player {
        match self {
            Self::Always(player) => player,
            Self::Next => to_move,
            Self::Previous => to_move.opponent(),
        }
    }
}
