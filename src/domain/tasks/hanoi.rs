//! What the Hanoi families share: drawing a puzzle, stating it, and working it out.

use std::fmt::Write;
use std::ops::RangeInclusive;

use dashu_int::UBig;

use super::level::{Choice, Level, SeriesError};
use super::sieve::{Sieve, Wanted};
use super::{LEVELS, TaskError};
use crate::domain::budget::{Budget, Exhausted};
use crate::domain::draw::Draw;
use crate::domain::hanoi::{
    MAX_PEGS, Move, PlanEntry, Puzzle, Solution, State, TwoRoutes, Variant, random_ends,
};
use crate::domain::text::counted;
use crate::domain::working::{Working, sum_of};

pub(super) const OPTIONS: &[Choice] = &[Choice::Variant, Choice::Pegs];

/// From here up, a split has its share of puzzles on which the textbook recursion is too long.
const FIRST_SCREENED_LEVEL: usize = 4;

/// The most disks whose places are written out after each step of the working.
const MOST_LISTED: usize = 20;

/// On three pegs: the disks of each level, and the moves of its shortest solutions.
const THREE_PEGS: [(usize, RangeInclusive<u64>); LEVELS] = [
    (3, 2..=4),
    (4, 5..=10),
    (5, 11..=25),
    (7, 26..=60),
    (7, 61..=127),
    (8, 128..=255),
    (9, 256..=511),
    (10, 512..=1023),
    (11, 1024..=2047),
    (12, 2048..=4095),
];

/// On more pegs an answer may stop in any state, so a search must be able to cover them all.
const MOST_STATES: u64 = 1 << 20;

fn disks_on_more_pegs(level: usize) -> usize {
    level + 2
}

pub(super) fn describe(level: usize) -> String {
    let (disks, moves) = &THREE_PEGS[level - 1];
    format!("{disks} disks, {} to {} moves", moves.start(), moves.end())
}

pub(super) fn check(level: &Level) -> Result<(), SeriesError> {
    if !(3..=MAX_PEGS).contains(&level.pegs.into()) {
        return Err(SeriesError::PegCount);
    } else if level.variant == Variant::Custom {
        return Err(SeriesError::CustomVariant);
    }
    let fits = |number: &usize| {
        level.pegs == 3 || disks_on_more_pegs(*number) as u32 <= MOST_STATES.ilog(level.pegs.into())
    };
    let highest = (1..=LEVELS).take_while(fits).count();
    level.check_highest(highest, "on this many pegs every answer is searched")
}

pub(super) fn draw(
    level: &Level,
    is_fit: impl Fn(&Puzzle) -> bool,
    draw: &mut Draw,
    budget: &Budget,
) -> Result<Puzzle, Exhausted> {
    let (disks, moves) = &THREE_PEGS[level.number - 1];
    let disks = if level.pegs == 3 {
        *disks
    } else {
        disks_on_more_pegs(level.number)
    };
    random_ends(
        (level.variant, level.pegs),
        disks,
        moves,
        is_fit,
        draw,
        budget,
    )
}

/// The special puzzles are those on which the largest disk that moves must move twice.
pub(super) fn propose(
    level: &Level,
    sieve: &mut Sieve,
    random: &mut Draw,
    budget: &Budget,
) -> Result<Option<Puzzle>, Exhausted> {
    let is_screened = level.number >= FIRST_SCREENED_LEVEL
        && (level.variant, level.pegs) == (Variant::Classic, 3);
    let is_fit = |puzzle: &Puzzle| {
        let is_special = || TwoRoutes::of(puzzle).is_some_and(|it| it.is_textbook_too_long());
        !is_screened
            || sieve.wanted == Wanted::Any
            || is_special() == (sieve.wanted == Wanted::Special)
    };
    let puzzle = draw(level, is_fit, random, budget)?;
    Ok(sieve
        .admits(super::AnyPuzzle::Hanoi(&puzzle).id(budget)?)
        .then_some(puzzle))
}

pub(super) fn unsolved(puzzle: Puzzle) -> Result<Puzzle, TaskError> {
    let solved = TaskError::Unfit("the start is the goal, so there is nothing to solve");
    Some(puzzle)
        .filter(|puzzle| puzzle.start() != puzzle.goal())
        .ok_or(solved)
}

/// The rules and the two ends.
pub(super) fn statement(puzzle: &Puzzle) -> String {
    let (pegs, board) = (puzzle.pegs(), puzzle.board());
    let mut text = format!(
        "This Towers of Hanoi puzzle has {} pegs and {}. Disks are numbered by size, and disk 1 is \
         the smallest. A move takes the top disk of one peg and puts it on another peg, which must \
         be empty or have a larger disk on top.",
        pegs.count(),
        counted(puzzle.disks(), "disk"),
    );
    if puzzle.variant() != Variant::Classic {
        text += " Only these moves are allowed:";
        for (from, to) in board.allowed() {
            _ = write!(
                text,
                "\nfrom peg {} to peg {}",
                pegs.number(from),
                pegs.number(to)
            );
            if board.has_costs() {
                _ = write!(text, ", at a cost of {}", board.cost(from, to));
            }
        }
    }
    let mut add_state = |name: &str, state: &State| {
        _ = write!(text, "\n\n{name} (each peg's disks, from bottom to top):");
        for peg in 0..pegs.count() {
            _ = write!(text, "\npeg {}:", pegs.number(peg));
            state
                .stack(peg)
                .for_each(|disk| _ = write!(text, " {disk}"));
            if state.stack(peg).next().is_none() {
                text += " empty";
            }
        }
    };
    add_state("Start", puzzle.start());
    add_state("Goal", puzzle.goal());
    text
}

/// On three pegs, the plan of a shortest solution. On more, its moves.
pub(super) fn working(puzzle: &Puzzle, budget: &Budget) -> Result<Working, Exhausted> {
    let (solution, mut working) = (Solution::find(puzzle, budget)?, Working::default());
    let (peg, mut pegs) = (|peg| puzzle.pegs().number(peg), puzzle.start().clone());
    let total = counted(solution.length().clone(), "move");
    let total = solution.cost().map_or(total.clone(), |cost| {
        format!("{total}, at a cost of {cost}")
    });
    let parts = match solution.clone().into_parts(puzzle) {
        Some(parts) => {
            introduce_plan(puzzle, &mut working);
            Box::new(parts) as Box<dyn Iterator<Item = PlanEntry>>
        }
        None => {
            working.say(match solution.proven_optimal() {
                true => "On more than three pegs there is no simple plan. The engine finds no shorter way than this one.",
                false => "This is the Frame–Stewart solution, which is conjectured to be the shortest.",
            });
            let single = |Move { disk, from, to }| PlanEntry {
                disk,
                is_tower: false,
                from,
                to,
                length: UBig::ONE,
                cost: None,
            };
            Box::new(solution.clone().into_moves().map(single))
        }
    };
    if puzzle.disks() <= MOST_LISTED {
        working.say("Each step shows the pegs after it, with their disks from bottom to top.");
    }
    let mut lengths = Vec::new();
    for PlanEntry {
        disk,
        is_tower,
        from,
        to,
        length,
        cost,
    } in parts
    {
        if !working.has_room() {
            lengths.clear();
            break;
        }
        let smallest = if is_tower { 1 } else { disk };
        (smallest..=disk).for_each(|disk| pegs.apply(Move { disk, from, to }));
        let what = if smallest < disk {
            format!("The tower of disks 1 to {disk}")
        } else {
            format!("Disk {disk}")
        };
        let mut line = format!(
            "{what} goes from peg {} to peg {} in {}",
            peg(from),
            peg(to),
            counted(length.clone(), "move")
        );
        line.extend(cost.map(|cost| format!(", at a cost of {cost}")));
        if puzzle.disks() <= MOST_LISTED {
            let stack = |peg| format!("{:?}", Vec::from_iter(pegs.stack(peg)));
            _ = write!(
                line,
                ", which leaves {}",
                Vec::from_iter((0..puzzle.pegs().count()).map(stack)).join(" ")
            );
        }
        working.say(line + ".");
        lengths.push(length);
    }
    let sum = (lengths.len() > 1 && puzzle.pegs().count() == 3).then(|| sum_of(lengths) + " = ");
    working.say(format!("That is {}{total}.", sum.unwrap_or_default()));
    Ok(working)
}

/// Why the plan on three pegs is the shortest.
fn introduce_plan(puzzle: &Puzzle, working: &mut Working) {
    working.say(
        "Only the largest misplaced disk and the smaller ones need move. A disk can move only when \
         all smaller ones form a tower on the third peg.",
    );
    let Some(routes) = TwoRoutes::of(puzzle) else {
        return working.say("Each tower goes the shortest way that the allowed moves leave it.");
    };
    let ([from, to, spare], disk) = (routes.pegs.map(|it| puzzle.pegs().number(it)), routes.disk);
    let sum = |terms: &[UBig]| {
        format!(
            "{} = {}",
            sum_of(terms),
            counted(terms.iter().sum::<UBig>(), "move")
        )
    };
    working.say("A tower of n disks takes 2^n - 1 moves.");
    working.say(format!(
        "The largest misplaced disk is {disk}, which must get from peg {from} to peg {to}."
    ));
    if disk > 1 {
        let [before, between, after] = &routes.twice;
        working.say(format!(
            "If it moves once, the smaller disks gather on peg {spare}, it moves, and they go to their places: {}.",
            sum(&routes.once)
        ));
        working.say(format!(
            "If it moves twice, by way of peg {spare}, they gather on peg {to}, it moves, they cross to peg {from}, it moves again, and they go to their places: {}.",
            sum(&[before.clone(), UBig::ONE, between - 2_u8, UBig::ONE, after.clone()])
        ));
        let times = if routes.is_textbook_too_long() {
            "twice"
        } else {
            "once"
        };
        working.say(format!("So it moves {times}."));
    }
}
