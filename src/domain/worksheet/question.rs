//! A task in words for a person, who also has its picture.

use crate::domain::budget::{Budget, Exhausted};
use crate::domain::hackenbush::{Colour, Play, Position, Rules};
use crate::domain::hanoi::{Move, Solution, Variant};
use crate::domain::picture::hackenbush::Annotations;
use crate::domain::picture::layout::Layout;
use crate::domain::picture::{self, Scene};
use crate::domain::tasks::{AnyPuzzle, Family, Task, TaskError};

/// No more moves than this fit on a page.
const MOST_MOVES: usize = 255;

pub struct Question {
    pub rules: String,
    pub asks: String,
    /// Each with its caption.
    pub pictures: Vec<(&'static str, Scene)>,
    /// What stands before each line that is left to write on.
    pub blanks: Vec<&'static str>,
}

impl Question {
    pub fn new(family: &Family, puzzle: AnyPuzzle, budget: &Budget) -> Result<Self, Exhausted> {
        Ok(match puzzle {
            AnyPuzzle::Hanoi(puzzle) => Self::hanoi(family, puzzle),
            AnyPuzzle::Hackenbush(position, play, first) => {
                let marks = Annotations {
                    numbers: true,
                    starred: Vec::new(),
                };
                let scene =
                    picture::hackenbush::draw(position, &Layout::new(position, budget)?, &marks);
                let (asks, blank) = match family.has_turns {
                    false => ("What is the value of this position, as an integer or a fraction? One blue edge alone is worth 1, and one red edge −1.".into(), "Value:"),
                    true => (format!("{first} moves first. Which edge should {first} remove, to be sure of winning?"), "Edge:"),
                };
                Self {
                    rules: hackenbush_rules(position, play),
                    asks,
                    pictures: vec![("", scene)],
                    blanks: vec![blank],
                }
            }
            AnyPuzzle::Candy(ring) => Self {
                rules:
                    "Children in a circle hold these candies. In each round they all pass half of \
                        theirs along the arrow, at the same time. Then anyone with an odd number \
                        is given one more."
                        .into(),
                asks: "After how many rounds do they first all hold the same, and how many does \
                       each then hold?"
                    .into(),
                pictures: vec![(
                    "",
                    picture::candy::ring(ring.candies(), ring.direction(), 0),
                )],
                blanks: vec!["Rounds:", "Candies each:"],
            },
        })
    }

    fn hanoi(family: &Family, puzzle: &crate::domain::hanoi::Puzzle) -> Self {
        let along = match puzzle.variant() {
            Variant::Classic => "",
            _ => " along an arrow",
        };
        let (asks, blanks) = match family.has_turns {
            true => {
                // The number of blank lines depends only on the disks, so as not to reveal the
                // length.
                let mut blanks = vec![""; (2 * puzzle.disks()).clamp(6, 14) - 4];
                blanks[0] = "Moves:";
                (
                    "Get from the start to the goal in as few moves as possible. Write each move like A -> C.",
                    blanks,
                )
            }
            false => (
                "What is the least number of moves from the start to the goal?",
                vec!["Number of moves:"],
            ),
        };
        let ends = [("Start", puzzle.start()), ("Goal", puzzle.goal())];
        Self {
            rules: format!(
                "Move one disk at a time, from the top of a peg{along} to another peg. No disk may lie on a smaller one."
            ),
            asks: asks.into(),
            pictures: ends
                .map(|(end, state)| (end, picture::hanoi::draw(puzzle, state)))
                .into(),
            blanks,
        }
    }
}

/// A right answer, in the form that its question asks for.
pub fn answer(family: &Family, task: &dyn Task, budget: &Budget) -> Result<String, TaskError> {
    let (AnyPuzzle::Hanoi(puzzle), true) = (task.puzzle(), family.has_turns) else {
        return task.answer(budget);
    };
    let solution = Solution::find(puzzle, budget)?;
    let length = solution.length().clone();
    let letter = |peg| char::from(b'A' + peg);
    let arrow = |Move { from, to, .. }| format!("{} -> {}", letter(from), letter(to));
    let mut moves = Vec::from_iter(solution.into_moves().take(MOST_MOVES).map(arrow));
    if length > MOST_MOVES.into() {
        moves.push(format!("and so on: {length} moves in all"));
    }
    Ok(moves.join(", "))
}

fn hackenbush_rules(position: &Position, play: Play) -> String {
    let mut rules = "Left and Right take turns to remove an edge: Left a blue (solid) one, and Right a red (dashed) one. ".to_owned();
    if position.list().any(|edge| edge.colour == Colour::Green) {
        rules += "Either may remove a green (dotted) one. ";
    }
    if position.rules() == Rules::Uproot {
        rules += "While two or more edges touch the ground, either may remove any of those. ";
    }
    rules += "Whatever is no longer joined to the ground falls. A player who cannot move ";
    rules
        + if play == Play::Misere {
            "wins."
        } else {
            "loses."
        }
}
