//! The moves of one answer and where each stands, at about eight bytes a move.

use std::ops::Range;

use super::grammar::Grammar;
use crate::domain::hanoi::{Claim, Peg, PegName, Pegs, Unreadable};

/// A move between pegs that exist. What it does not say is 0 for the disk and `UNSAID` for a peg.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(2))]
pub(super) struct Step {
    pub disk: u32,
    from: Peg,
    to: Peg,
}

const UNSAID: Peg = Peg::MAX;

impl Step {
    /// It stands in for a move with a disk or a peg that cannot exist, and for a printed state.
    pub const OTHER: Self = Self {
        disk: 0,
        from: UNSAID,
        to: UNSAID,
    };

    pub fn of(claim: Claim, grammar: &Grammar) -> Self {
        let pegs = grammar.puzzle.pegs();
        let size = |disk| u32::try_from(disk).ok().filter(|&disk| disk > 0);
        let from = claim.from.map_or(Ok(UNSAID), |from| pegs.find(from));
        match (claim.disk.map_or(Some(0), size), from, pegs.find(claim.to)) {
            (Some(disk), Ok(from), Ok(to)) => Self { disk, from, to },
            _ => Self::OTHER,
        }
    }

    /// Whether nothing that both say differs.
    pub fn agrees(self, other: Self) -> bool {
        let (disks, froms) = ([self.disk, other.disk], [self.from, other.from]);
        self.to == other.to
            && (disks[0] == disks[1] || disks.contains(&0))
            && (froms[0] == froms[1] || froms.contains(&UNSAID))
    }

    /// Whether it is surely the same move as another. "A -> C" and "disk 1 to C" may be two.
    pub fn repeats(self, other: Self) -> bool {
        self.agrees(other) && (self.disk.min(other.disk) > 0 || self.from.max(other.from) != UNSAID)
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Moves {
    pub steps: Vec<Step>,
    /// For each step, its distance from the end of the one before and then its length. A byte of
    /// 255 adds to the next.
    spans: Vec<u8>,
    /// Where the last step ends.
    pub end: usize,
    /// The first move with an impossible disk or peg. Only it is kept, since grading stops there.
    impossible: Option<Claim>,
    /// The first thing that could not be read.
    pub unreadable: Option<(Unreadable, Range<usize>)>,
}

impl Moves {
    pub fn push(
        &mut self,
        claim: Result<Claim, Unreadable>,
        span: Range<usize>,
        grammar: &Grammar,
    ) {
        match claim {
            Ok(claim) => {
                let step = Step::of(claim, grammar);
                self.impossible = self.impossible.or((step == Step::OTHER).then_some(claim));
                self.push_step(step, span);
            }
            Err(why) => self.refuse(why, span),
        }
    }

    #[inline(always)]
    pub fn push_step(&mut self, step: Step, span: Range<usize>) {
        self.steps.push(step);
        for mut count in [span.start - self.end, span.len()] {
            while count >= 255 {
                self.spans.push(255);
                count -= 255;
            }
            self.spans.push(count as u8);
        }
        self.end = span.end;
    }

    /// Adds the moves of a line that begins at an offset, less the first `skip`.
    #[inline(always)]
    pub fn append(&mut self, line: &Self, offset: usize, skip: usize) {
        if let Some(claim) = line.impossible {
            self.impossible.get_or_insert(claim);
        }
        // Nearly every line is one short move, which needs no loop.
        if let (0, &[step], &[start, length]) = (skip, &line.steps[..], &line.spans[..]) {
            let start = offset + usize::from(start);
            return self.push_step(step, start..start + usize::from(length));
        }
        for (&step, span) in line.steps.iter().zip(line.spans()).skip(skip) {
            self.push_step(step, offset + span.start..offset + span.end);
        }
    }

    /// Adds to the last step what a second statement of it says.
    pub fn complete_last(&mut self, again: Step) {
        if let Some(last) = self.steps.last_mut() {
            last.disk = last.disk.max(again.disk);
            last.from = last.from.min(again.from);
        }
    }

    pub fn refuse(&mut self, why: Unreadable, span: Range<usize>) {
        if (self.unreadable.as_ref()).is_none_or(|(_, first)| span.start < first.start) {
            self.unreadable = Some((why, span));
        }
    }

    #[inline]
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let (mut bytes, mut at) = (self.spans.iter(), 0);
        let mut next_offset = move || {
            loop {
                let byte = *bytes.next()?;
                at += usize::from(byte);
                if byte < 255 {
                    return Some(at);
                }
            }
        };
        std::iter::from_fn(move || Some(next_offset()?..next_offset()?)).take(self.steps.len())
    }

    /// How many steps come before what could not be read.
    pub fn readable(&self) -> usize {
        match &self.unreadable {
            Some((_, span)) => self.spans().take_while(|it| it.start < span.start).count(),
            None => self.steps.len(),
        }
    }

    #[inline]
    pub fn claim(&self, step: Step, pegs: Pegs) -> Result<Claim, Unreadable> {
        let name = |peg| PegName::Number(pegs.number(peg).into());
        match step {
            Step::OTHER => self.impossible.ok_or(Unreadable::NotAMove),
            Step { disk, from, to } => Ok(Claim {
                disk: (disk > 0).then_some(disk.into()),
                from: (from != UNSAID).then(|| name(from)),
                to: name(to),
            }),
        }
    }

    /// Whether other moves repeat a stretch of these. Each comparison takes from `effort`, which
    /// keeps the time linear.
    pub fn hold(&self, other: &Self, effort: &mut usize) -> bool {
        let length = other.steps.len();
        for stretch in self.steps.windows(length.max(1)) {
            let pairs = stretch.iter().zip(&other.steps);
            let same = pairs.take_while(|(one, other)| one.agrees(**other)).count();
            *effort = effort.saturating_sub(same + 1);
            if same == length || *effort == 0 {
                return same == length;
            }
        }
        false
    }
}
