//! Tasks for people and models: drawn from a seed, worded, marked, and played turn by turn.
//!
//! A family is one file, which says how its tasks are drawn, screened, worded, scored and worked
//! out. Users' results depend on the tasks and the prompts, so neither may change between releases.

mod allowance;
mod candy_outcome;
mod family;
mod forest;
mod hackenbush;
mod hackenbush_move;
mod hackenbush_value;
mod hanoi;
mod hanoi_distance;
mod hanoi_solve;
mod id;
mod level;
mod mark;
mod series;
mod shortcuts;
mod sieve;

pub use self::allowance::Allowance;
use self::candy_outcome::CandyOutcome;
pub use self::family::{Family, Maker};
use self::hackenbush_move::HackenbushMove;
use self::hackenbush_value::HackenbushValue;
use self::hanoi_distance::HanoiDistance;
use self::hanoi_solve::HanoiSolve;
pub use self::id::{Id, Split};
pub use self::level::{LEVELS, Level, SeriesError};
pub use self::mark::{Grade, Mark};
pub use self::series::Series;
use crate::domain::budget::{Budget, Exhausted};
use crate::domain::candy::Ring;
use crate::domain::game::Player;
use crate::domain::hackenbush::{Play, Position};
use crate::domain::hanoi::State;
use crate::domain::working::Working;

pub const FAMILIES: [&Family; 5] = [
    &HanoiSolve::FAMILY,
    &HanoiDistance::FAMILY,
    &HackenbushValue::FAMILY,
    &HackenbushMove::FAMILY,
    &CandyOutcome::FAMILY,
];

pub trait Task: Send {
    fn puzzle(&self) -> AnyPuzzle<'_>;

    /// The rules, the puzzle and the form of an answer, for a reader who knows nothing else.
    fn prompt(&self) -> String;

    /// One answer that scores 1.
    fn answer(&self, budget: &Budget) -> Result<String, TaskError>;

    /// How a person would find that answer.
    fn working(&self, budget: &Budget) -> Result<Working, Exhausted>;

    /// The working, and then the answer in its tags.
    fn solution(&self, budget: &Budget) -> Result<String, TaskError> {
        let (answer, working) = (self.answer(budget)?, self.working(budget)?.into_lines());
        let end = if answer.contains('\n') { "\n" } else { "" };
        Ok(format!(
            "{}\n\n<answer>{end}{answer}{end}</answer>",
            working.join("\n")
        ))
    }

    fn score(&self, answer: &str, budget: &Budget) -> Result<Mark, TaskError>;

    /// One turn of an episode. Most families have only one.
    fn step(&self, answer: &str, budget: &Budget) -> Result<Turn, TaskError> {
        let Mark {
            score: reward,
            feedback,
            ..
        } = self.score(answer, budget)?;
        Ok(Turn {
            reward,
            feedback,
            prompt: None,
            progress: Progress::None,
        })
    }
}

pub enum AnyPuzzle<'a> {
    Hanoi(&'a crate::domain::hanoi::Puzzle),
    Hackenbush(&'a Position, Play, Player),
    Candy(&'a Ring),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TaskError {
    /// The puzzle is valid, but makes no task of this family.
    #[error("{0}")]
    Unfit(&'static str),
    #[error("no play could have led to this episode")]
    ForgedEpisode,
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    pub reward: f64,
    pub feedback: String,
    /// The prompt of the next turn, or none if the episode is over.
    pub prompt: Option<String>,
    pub progress: Progress,
}

/// How a turn has changed the task.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Progress {
    None,
    /// The new start.
    Hanoi(State, Allowance),
    /// The edges that were removed.
    Hackenbush(Vec<u32>),
}
