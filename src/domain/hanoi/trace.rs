//! The distances along an answer.

use std::fmt::{Display, Write};

use crate::domain::budget::{Budget, Exhausted};

/// Memory is accounted for in steps of this many bytes.
const RESERVE_STEP: usize = 64 << 10;

/// The moves to go at the start and after each step. There may be millions, so they are held in
/// decimal, which for most is the smallest form too.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trace {
    decimals: String,
    room: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the trace is too long")]
pub struct TraceTooLong;

/// Why a trace was given up.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) enum Abandoned {
    Exhausted(#[from] Exhausted),
    TooLong(#[from] TraceTooLong),
}

impl Trace {
    pub(super) fn new(room: usize) -> Self {
        let decimals = String::new();
        Self { decimals, room }
    }

    pub fn distances(&self) -> impl Iterator<Item = &str> {
        self.decimals.split_terminator(' ')
    }

    pub(super) fn push(
        &mut self,
        distance: impl Display,
        budget: &Budget,
    ) -> Result<(), Abandoned> {
        let before = self.decimals.len();
        if write!(self.decimals, "{distance} ").is_err() || self.decimals.len() > self.room {
            return Err(TraceTooLong.into());
        }
        let fresh_steps = self.decimals.len() / RESERVE_STEP - before / RESERVE_STEP;
        if fresh_steps > 0 {
            budget.reserve(fresh_steps * RESERVE_STEP)?;
        }
        Ok(budget.spend(20 * (self.decimals.len() - before) as u64)?)
    }
}
