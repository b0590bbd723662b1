//! One child without a clock: its three states, and the rule that moves it between them.

use super::ring::Rounding;

/// Where a child is within its round. It carries no round number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumDiscriminants)]
#[strum_discriminants(name(Phase))]
pub enum Child {
    /// Has neither given nor received.
    Ready { count: u64 },
    /// Has given, and waits to receive.
    Sent { kept: u64 },
    /// Has received, and still owes half of `count`.
    Received { count: u64, amount: u64 },
}

impl Child {
    pub fn holds(self) -> u64 {
        match self {
            Self::Ready { count } => count,
            Self::Sent { kept } => kept,
            Self::Received { count, amount } => count + amount,
        }
    }
}

/// How a child behaves. The checker accepts any rule, so it cannot assume what it is meant to
/// check.
pub trait Rule {
    /// What the child would hand over and then become, if it is willing to give.
    fn give(&self, child: Child) -> Option<(u64, Child)>;

    /// What the child would become, if it is willing to receive.
    fn receive(&self, child: Child, amount: u64) -> Option<Child>;
}

/// In which order a child is willing to do its two jobs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Either,
    GiveFirst,
    TakeFirst,
}

/// The puzzle's rule: give half and receive, once each, then be rounded.
#[derive(Debug, Clone, Copy, Default)]
pub struct Handshake {
    pub protocol: Protocol,
    pub rounding: Rounding,
}

impl Handshake {
    fn next_round(self, held: u64) -> Child {
        Child::Ready {
            count: self.rounding.even(held),
        }
    }
}

impl Rule for Handshake {
    #[inline]
    fn give(&self, child: Child) -> Option<(u64, Child)> {
        match child {
            Child::Ready { .. } if self.protocol == Protocol::TakeFirst => None,
            Child::Ready { count } => Some((count / 2, Child::Sent { kept: count / 2 })),
            Child::Received { count, amount } => {
                Some((count / 2, self.next_round(count / 2 + amount)))
            }
            Child::Sent { .. } => None,
        }
    }

    #[inline]
    fn receive(&self, child: Child, amount: u64) -> Option<Child> {
        match child {
            Child::Ready { .. } if self.protocol == Protocol::GiveFirst => None,
            Child::Ready { count } => Some(Child::Received { count, amount }),
            Child::Sent { kept } => Some(self.next_round(kept + amount)),
            Child::Received { .. } => None,
        }
    }
}
