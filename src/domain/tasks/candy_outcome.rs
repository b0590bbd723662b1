//! How many rounds a ring of children takes to even out, and what each ends with.

use super::family::{Family, Made, Maker};
use super::level::Level;
use super::{AnyPuzzle, Grade, LEVELS, Mark, Task, TaskError};
use crate::domain::budget::{Budget, Exhausted};
use crate::domain::candy::{Direction, Ring, RingSetup, Rounding, Rounds};
use crate::domain::draw::Draw;
use crate::domain::reply::{Numeral, read_pair};
use crate::domain::text::counted;
use crate::domain::working::Working;

/// The children of each level, and the most that one starts with. Rounds grow with both.
const SIZES: [(usize, u64); LEVELS] = [
    (3, 8),
    (4, 14),
    (5, 24),
    (6, 40),
    (8, 60),
    (10, 100),
    (14, 200),
    (20, 400),
    (30, 1000),
    (50, 10_000),
];

/// The most children whose counts are all written out.
const MOST_LISTED: usize = 100;

pub(super) struct CandyOutcome(Ring);

impl CandyOutcome {
    pub const FAMILY: Family = Family {
        name: "candy_outcome",
        asks: "the rounds of passing candy, and what each child ends with",
        answer: "two integers",
        score: "1 or 0",
        describe: |level| {
            let (children, most) = SIZES[level - 1];
            format!("{children} children, with up to {most} candies each")
        },
        has_turns: false,
        make: Maker::Candy(Self::make),
        options: &[],
        check: |_| Ok(()),
        draw: |level, draw, _| Ok(Self::draw(level, draw)),
        propose: |level, sieve, draw, budget| {
            let task = Self::draw(level, draw);
            Ok(sieve.admits(task.puzzle().id(budget)?).then_some(task))
        },
    };

    fn make(ring: Ring) -> Made {
        match ring.candies().windows(2).all(|pair| pair[0] == pair[1]) {
            true => Err(TaskError::Unfit(
                "the children already hold the same, so there is nothing to work out",
            )),
            false => Ok(Box::new(Self(ring))),
        }
    }

    fn draw(level: &Level, draw: &mut Draw) -> Box<dyn Task> {
        let (children, most) = SIZES[level.number - 1];
        loop {
            let candies = (0..children)
                .map(|_| 2 * draw.below(most / 2 + 1))
                .collect();
            let ring = Ring::new(RingSetup {
                candies,
                ..RingSetup::default()
            });
            if let Ok(Ok(task)) = ring.map(Self::make) {
                return task;
            }
        }
    }

    fn outcome(&self, budget: &Budget) -> Result<[u64; 2], Exhausted> {
        let outcome = Rounds::new(self.0.clone()).finish(budget)?;
        Ok([outcome.rounds, outcome.each])
    }
}

impl Task for CandyOutcome {
    fn puzzle(&self) -> AnyPuzzle<'_> {
        AnyPuzzle::Candy(&self.0)
    }

    fn prompt(&self) -> String {
        let counts: Vec<_> = self.0.candies().iter().map(u64::to_string).collect();
        let neighbour = match self.0.direction() {
            Direction::Left => "before them in this list, and the first passes to the last",
            Direction::Right => "after them in this list, and the last passes to the first",
        };
        let rounding = match self.0.rounding() {
            Rounding::Up => "gives one more candy to",
            Rounding::Down => "takes one candy from",
        };
        format!(
            "{} children sit in a circle. In order, they hold these numbers of candies:\n{}\n\nIn \
             each round, all the children at once pass half of their candies to the child \
             {neighbour}. Then the teacher {rounding} each child who now holds an odd number. The \
             game stops as soon as all the children hold the same number after a round.\n\nHow \
             many rounds are played, and how many candies does each child hold at the end? End \
             your reply with both numbers, in this form:\n<answer>rounds = NUMBER, each = NUMBER</answer>",
            counts.len(),
            counts.join(", "),
        )
    }

    fn answer(&self, budget: &Budget) -> Result<String, TaskError> {
        let [rounds, each] = self.outcome(budget)?;
        Ok(format!("rounds = {rounds}, each = {each}"))
    }

    fn working(&self, budget: &Budget) -> Result<Working, Exhausted> {
        let (mut working, mut rounds) = (Working::default(), Rounds::new(self.0.clone()));
        let holdings = |rounds: &Rounds| match rounds.candies() {
            counts if counts.len() <= MOST_LISTED => {
                Vec::from_iter(counts.iter().map(u64::to_string)).join(", ")
            }
            _ => format!(
                "from {} to {} (abridged)",
                rounds.spread().min,
                rounds.spread().max
            ),
        };
        let neighbour = match self.0.direction() {
            Direction::Left => "the next child (the last gets it from the first)",
            Direction::Right => "the child before (the first gets it from the last)",
        };
        let rounding = if self.0.rounding() == Rounding::Up {
            "up"
        } else {
            "down"
        };
        working.say(format!(
            "In a round, each child keeps half and gets half from {neighbour}. An odd number is then rounded {rounding} to an even one."
        ));
        working.say(format!("At the start: {}.", holdings(&rounds)));
        while rounds.outcome().is_none() {
            let count = if working.has_room() { 1 } else { u64::MAX };
            rounds.advance(count, budget)?;
            working.say(format!(
                "After round {}: {}.",
                rounds.round(),
                holdings(&rounds)
            ));
        }
        let (played, each) = (counted(rounds.round(), "round"), rounds.candies()[0]);
        working.say(format!(
            "Now all hold the same, so it takes {played} and each ends with {each}."
        ));
        Ok(working)
    }

    fn score(&self, answer: &str, budget: &Budget) -> Result<Mark, TaskError> {
        let [rounds, each] = self.outcome(budget)?;
        let given = match read_pair(answer) {
            Ok(given) => given,
            Err(why) => return Ok(Mark::unreadable(why, "\"rounds = NUMBER, each = NUMBER\"")),
        };
        let truth = format!(
            "It takes {}, and each child ends with {each}.",
            counted(rounds, "round")
        );
        let is = |given: &Numeral, count: u64| given.compare(count, 1_u8).is_eq();
        let feedback = match (is(&given[0], rounds), is(&given[1], each)) {
            (true, true) => return Ok(Mark::new(Grade::Correct, truth)),
            _ if is(&given[0], each) && is(&given[1], rounds) => {
                "The two numbers are the wrong way round."
            }
            (true, false) => "The number of rounds is right, but not what each child ends with.",
            (false, true) => "What each child ends with is right, but not the number of rounds.",
            (false, false) => {
                "Neither number is right. All pass at once, and the teacher steps in after every round."
            }
        };
        Ok(Mark::wrong(feedback, truth))
    }
}
