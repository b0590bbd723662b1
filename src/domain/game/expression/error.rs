//! Why an expression has no value, and where.

use std::fmt;

use super::literal::MAX_DIGITS;
use super::parser::MAX_NESTING;
use crate::domain::budget::Exhausted;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ExpressionError {
    #[error("{0}: {1}")]
    At(Location, Mistake),
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Mistake {
    #[error("expected {expected}, found {found}")]
    Unexpected {
        expected: &'static str,
        found: String,
    },
    #[error("expected an operator such as + before \"{0}\"")]
    NoOperator(String),
    #[error("two bars of one length are ambiguous; lengthen the one that splits first: {{2||1|0}}")]
    EqualBars,
    #[error("{0} is not a short game; expected a fraction over a power of 2, such as 3/8 or 0.375")]
    NotDyadic(String),
    #[error("\"{0}\" is not defined")]
    UnknownName(String),
    #[error("\"{0}\" is not a function; expected tiny, miny, cool or heat")]
    UnknownFunction(String),
    #[error("expected a temperature, which is a number that is at least 0")]
    NotATemperature,
    #[error("the ordinal sum and the functions are for normal play only")]
    NotLiteral,
    #[error("the nesting passes the limit of {MAX_NESTING} levels")]
    TooDeep,
    #[error("the number passes the limit of {MAX_DIGITS} digits")]
    TooLong,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Location {
    /// In bytes.
    pub offset: usize,
    /// Lines and characters are counted from 1.
    line: usize,
    column: usize,
}

impl Mistake {
    pub(super) fn at(self, text: &str, offset: usize) -> ExpressionError {
        let lines = text[..offset].split('\n');
        let place = Location {
            offset,
            line: lines.clone().count(),
            column: 1 + lines.rev().take(1).flat_map(str::chars).count(),
        };
        ExpressionError::At(place, self)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 1 {
            write!(f, "line {}, ", self.line)?;
        }
        write!(f, "column {}", self.column)
    }
}
