//! A shortest way from one Hanoi state to another, written at once or played move by move.

use std::fmt::Write;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::family::{Family, Made, Maker};
use super::mark::cannot_read;
use super::{Allowance, Grade, Mark, Progress, Task, TaskError, Turn, hanoi};
use crate::domain::budget::{Budget, Exhausted, Reservation};
use crate::domain::hanoi::transcript::{Style, Transcript};
use crate::domain::hanoi::{Fault, Move, Puzzle, Replay, Solution, State, Unreadable, Verdict};
use crate::domain::text::counted;
use crate::domain::working::Working;

const FORM: &str =
    "one to a line, in this form:\n<answer>\nMove disk N from peg X to peg Y\n...\n</answer>";

pub(super) struct HanoiSolve {
    puzzle: Puzzle,
    allowance: Option<Allowance>,
}

impl HanoiSolve {
    pub const FAMILY: Family = Family {
        name: "hanoi_solve",
        asks: "a shortest solution between two Hanoi states",
        answer: "a transcript",
        score: "1 if shortest; otherwise ½ × (g ÷ shortest) × (g ÷ moves), where g = max(0, shortest − remaining)",
        describe: hanoi::describe,
        has_turns: true,
        make: Maker::Hanoi(Self::make),
        options: hanoi::OPTIONS,
        check: hanoi::check,
        draw: |level, draw, budget| hanoi::draw(level, |_| true, draw, budget).map(Self::fresh),
        propose: |level, sieve, draw, budget| {
            Ok(hanoi::propose(level, sieve, draw, budget)?.map(Self::fresh))
        },
    };

    fn fresh(puzzle: Puzzle) -> Box<dyn Task> {
        Box::new(Self {
            puzzle,
            allowance: None,
        })
    }

    fn make(puzzle: Puzzle, allowance: Option<Allowance>) -> Made {
        let puzzle = hanoi::unsolved(puzzle)?;
        Ok(Box::new(Self { puzzle, allowance }))
    }

    /// Where a formula gives it, it is found even if reading a long answer took all the time.
    fn distance_from(&self, state: &State, budget: &Budget) -> Result<UBig, Exhausted> {
        let unlimited = (self.puzzle.pegs().count() == 3).then(Budget::unlimited);
        let rest = self.puzzle.starting_at(state.clone());
        Ok(Solution::find(&rest, unlimited.as_ref().unwrap_or(budget))?
            .distance()
            .clone())
    }

    /// A shortest solution from where the task stands, if play can have brought it there.
    fn shortest(&self, budget: &Budget) -> Result<Solution, TaskError> {
        let solution = Solution::find(&self.puzzle, budget)?;
        match &self.allowance {
            Some(kept) if !kept.is_possible(&self.puzzle, solution.distance()) => {
                Err(TaskError::ForgedEpisode)
            }
            _ => Ok(solution),
        }
    }

    /// A distance in words, which is a cost if the board has costs.
    fn amount(&self, distance: impl Into<UBig>) -> String {
        match self.puzzle.board().has_costs() {
            true => format!("a cost of {}", distance.into()),
            false => counted(distance.into(), "move"),
        }
    }
}

impl Task for HanoiSolve {
    fn puzzle(&self) -> super::AnyPuzzle<'_> {
        super::AnyPuzzle::Hanoi(&self.puzzle)
    }

    fn prompt(&self) -> String {
        let aim = match self.puzzle.board().has_costs() {
            true => "at the lowest total cost",
            false => "in as few moves as possible",
        };
        let request = match &self.allowance {
            None => "End your reply with the moves".to_owned(),
            Some(allowance) => format!(
                "You have {} left. End your reply with your next move or moves",
                counted(&allowance.moves_left, "move")
            ),
        };
        format!(
            "{}\n\nGet from the start to the goal {aim}. {request}, {FORM}",
            hanoi::statement(&self.puzzle)
        )
    }

    fn answer(&self, budget: &Budget) -> Result<String, TaskError> {
        let (pegs, mut text, mut digits) = (self.puzzle.pegs(), String::new(), itoa::Buffer::new());
        let solution = self.shortest(budget)?;
        // About 32 bytes a move, as the answer, in a solution, and in the reply that holds both.
        let bytes = usize::try_from(solution.length() * 128_u8).unwrap_or(usize::MAX);
        let _memory = Reservation::of(bytes, budget)?;
        for Move { disk, from, to } in solution.into_moves() {
            budget.spend(50)?;
            let (from, to) = (pegs.number(from).into(), pegs.number(to).into());
            for (words, number) in [("Move disk ", disk), (" from peg ", from), (" to peg ", to)] {
                text += words;
                text += digits.format::<u32>(number);
            }
            text.push('\n');
        }
        text.pop();
        Ok(text)
    }

    fn working(&self, budget: &Budget) -> Result<Working, Exhausted> {
        hanoi::working(&self.puzzle, budget)
    }

    fn score(&self, answer: &str, budget: &Budget) -> Result<Mark, TaskError> {
        let shortest = self.shortest(budget)?.distance().clone();
        let transcript = Transcript::read(answer, &self.puzzle, &Style::TASK, budget)?;
        let replay = Replay::of(&transcript, &self.puzzle, budget);
        let nothing = (replay.submitted() == 0).then_some((Unreadable::NoMoves, 0));
        if let Some((why, index)) = transcript.unreadable().or(nothing) {
            return Ok(Mark::new(
                Grade::Unreadable,
                describe(&why.into(), index, &transcript),
            ));
        }
        let cost = replay.cost();
        let solved = format!("Solved with {}", self.amount(cost));
        if replay.solved() && UBig::from(cost) <= shortest {
            return Ok(Mark::new(
                Grade::Correct,
                solved + ", which is the least possible.",
            ));
        }
        let remaining = self.distance_from(replay.state(), budget)?;
        let rest = format!(
            "From there it takes {} to finish.",
            self.amount(remaining.clone())
        );
        let (grade, mut feedback) = match replay.fault() {
            Some(fault) => {
                let fault = describe(fault, replay.applied(), &transcript);
                (Grade::Illegal, format!("{fault} {rest}"))
            }
            None if replay.solved() => (
                Grade::NotShortest,
                solved + ", but it can be done with less.",
            ),
            None => (
                Grade::Unfinished,
                format!("The moves are legal, but stop short of the goal. {rest}"),
            ),
        };
        let verdict =
            (self.puzzle.pegs().count() == 3).then(|| Verdict::of(&replay, None, budget).ok());
        if let Some(step) = verdict.flatten().and_then(|verdict| verdict.first_detour) {
            _ = write!(
                feedback,
                " Move {step} is the first that leaves the best route."
            );
        }
        // Progress counts both as a share of the whole distance and as a share of the moves made.
        let gained = &shortest - remaining.min(shortest.clone());
        Ok(Mark {
            score: ratio(&gained, &shortest) * ratio(&gained, &cost.into()) / 2.0,
            correction: Some(format!(
                "The best solution takes {}.",
                self.amount(shortest)
            )),
            ..Mark::new(grade, feedback)
        })
    }

    fn step(&self, answer: &str, budget: &Budget) -> Result<Turn, TaskError> {
        let before = self.shortest(budget)?;
        let mut allowance = self.allowance.clone().unwrap_or_else(|| Allowance {
            first_distance: before.distance().clone(),
            moves_left: before.length() * 2_u8,
        });
        let transcript = Transcript::read(answer, &self.puzzle, &Style::TASK, budget)?;
        let replay = Replay::of(&transcript, &self.puzzle, budget);
        let most = usize::try_from(&allowance.moves_left).unwrap_or(usize::MAX);
        let (goal, mut state, mut played) = (self.puzzle.goal(), self.puzzle.start().clone(), 0);
        for step in replay.moves().take(most) {
            state.apply(step);
            played += 1;
            // The last move to the goal puts its own disk in place, which is cheap to ask first.
            if goal.pegs()[step.disk as usize - 1] == step.to && state == *goal {
                break;
            }
        }
        let is_solved = state == *goal;
        let is_turn_lost = !is_solved && played < most && (played == 0 || replay.fault().is_some());
        allowance.moves_left -= played + usize::from(is_turn_lost);

        let mut feedback = format!("You made {}.", counted(played, "move"));
        if is_turn_lost {
            let fault = replay
                .fault()
                .unwrap_or(&Fault::Unreadable(Unreadable::NoMoves));
            let fault = describe(fault, replay.applied(), &transcript);
            _ = write!(feedback, " {fault} That counts as a move.");
        }
        if is_solved {
            feedback += " You have reached the goal.";
        } else if allowance.moves_left.is_zero() {
            feedback += " You have run out of moves.";
        }
        let (before, after) = (before.distance(), &self.distance_from(&state, budget)?);
        let reward = match after <= before {
            true => ratio(&(before - after), &allowance.first_distance),
            false => -ratio(&(after - before), &allowance.first_distance),
        };
        let next = Self {
            puzzle: self.puzzle.starting_at(state.clone()),
            allowance: Some(allowance.clone()),
        };
        let prompt = (!is_solved && !allowance.moves_left.is_zero()).then(|| next.prompt());
        Ok(Turn {
            reward,
            feedback,
            prompt,
            progress: Progress::Hanoi(state, allowance),
        })
    }
}

/// The fault in the step that has `index` others before it, as a sentence.
fn describe(fault: &Fault, index: usize, transcript: &Transcript) -> String {
    let wanted = "the moves, each as \"Move disk N from peg X to peg Y\"";
    let place = transcript.place(index);
    let place = place.map(|place| format!(" (line {}, \"{}\")", place.line, place.text));
    let (step, place) = (index + 1, place.unwrap_or_default());
    match fault {
        Fault::Unreadable(Unreadable::NoMoves) => cannot_read("no move was found", wanted),
        Fault::Unreadable(Unreadable::Reply(why)) => cannot_read(why, wanted),
        Fault::Unreadable(why) => format!("Move {step}{place} cannot be read: {why}."),
        why => format!("Move {step}{place} is illegal: {why}."),
    }
}

/// A quotient of numbers that may be too large for a float.
fn ratio(numerator: &UBig, denominator: &UBig) -> f64 {
    let shift = numerator
        .bit_len()
        .max(denominator.bit_len())
        .saturating_sub(1000);
    (numerator >> shift).to_f64().value() / (denominator >> shift).to_f64().value().max(1.0)
}
