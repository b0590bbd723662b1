//! What the ways to write a move have in common.

use super::scanner::Scanner;
use crate::domain::hanoi::replay::Claim;
use crate::domain::hanoi::rules::PegName;

/// A move, and whether it could as well be something else.
#[derive(Debug, Clone, Copy)]
pub(super) enum Reading {
    Plain(Claim),
    /// `Move from A to C` may be a heading and `1 3` a state, unless all the moves are like that.
    Terse(Claim),
}

impl Reading {
    pub fn claim(self) -> Claim {
        let (Self::Plain(claim) | Self::Terse(claim)) = self;
        claim
    }
}

pub(super) fn between(disk: Option<i64>, from: PegName, to: PegName) -> Claim {
    let from = Some(from);
    Claim { disk, from, to }
}

/// A number or a letter, perhaps in quotes: `1`, `A`, `"1"` or `"Peg A"`.
#[inline]
pub(super) fn value(scanner: &mut Scanner) -> Option<PegName> {
    let bare = |s: &mut Scanner| {
        (s.integer().map(PegName::Number)).or_else(|| s.letter().map(PegName::Letter))
    };
    bare(scanner).or_else(|| {
        scanner.attempt(|scanner| {
            let mut inside = scanner.quoted()?;
            inside.skip_blanks();
            peg_noun(&mut inside);
            let name = bare(&mut inside)?;
            inside.skip_blanks();
            inside.is_at_end().then_some(name)
        })
    })
}

/// Takes a word for a peg, if one comes next.
#[inline]
pub(super) fn peg_noun(scanner: &mut Scanner) {
    let found = scanner.eat_word(["peg", "rod", "tower", "pole", "post", "stack", "pillar"])
        || scanner.eat_word(["source", "destination"]);
    if found {
        scanner.eat(b'#');
    }
}
