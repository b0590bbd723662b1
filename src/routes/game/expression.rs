//! The expression that every `/game` route takes, and how it is worked out.

use std::ops::Range;

use super::names::{GamePosition, Positions, positions};
use crate::api::{At, Context, Problem, Value};
use crate::domain::budget::Exhausted;
use crate::domain::game::{Expression, ExpressionError, Form, Forms, Game, Games, Mistake};
use crate::domain::hackenbush::{Method, Play, Solver};

crate::fields! {
    pub struct ExpressionFields {
        /// An expression: values such as `-3/4`, `0.75`, `1^3*2`, `^[3]` and `{3||2|1}`; `G + H`,
        /// `G - H`, the ordinal sum `G:H`, `-G` and `+-G`; `tiny(G)`, `miny(G)`, `cool(G,t)` and
        /// `heat(G,t)`. In a query, write `+` as `%2B`.
        #[schema(example = "{3||2*|1*}")]
        game: String,
        /// Hackenbush positions, by the case-sensitive names that `game` calls them.
        #[schema(value_type = Option<BTreeMap<String, GamePosition>>, example = json!({"G": {"stalks": "GB"}}))]
        r#where: Option<Value>,
        /// Whether the last move wins or loses. In misère play nothing is simplified.
        pub play: Play = Play::Normal,
    }
}

/// A value in normal play, and a literal form in misère play.
pub enum Evaluated<'a> {
    Value(&'a mut Games, Game),
    Form(&'a mut Forms, Form),
}

impl ExpressionFields {
    /// Evaluates the expression, and passes the result to `study`.
    pub fn evaluate<T>(
        &self,
        context: &Context,
        study: impl FnOnce(Evaluated) -> Result<T, Exhausted>,
    ) -> Result<T, Problem> {
        let positions = match &self.r#where {
            Some(named) => positions(named, context).at("where")?,
            None => Positions::new(),
        };
        let budget = &context.budget;
        let is_defined = |name: &str| positions.contains_key(name);
        let studied = Expression::parse(&self.game, is_defined, budget).and_then(|expression| {
            let named = expression.names().iter().map(|&name| &positions[name]);
            if self.play == Play::Normal {
                let mut solver = Solver::new(Play::Normal, Method::Theorems, budget);
                let named = named.map(|position| solver.value(position));
                let named = named.collect::<Result<Vec<_>, _>>()?;
                let games = solver.games()?;
                let game = games.evaluate(&expression, &named)?;
                return Ok(study(Evaluated::Value(games, game))?);
            }
            let solver = Solver::new(Play::Misere, Method::Search, budget);
            let mut forms = Forms::new(budget);
            let named = named.map(|position| forms.copy(&solver.literal_form(position)?));
            let named = named.collect::<Result<Vec<_>, _>>()?;
            let form = forms.evaluate(&expression, &named)?;
            Ok(study(Evaluated::Form(&mut forms, form))?)
        });
        studied.map_err(|error| refusal(error, &self.game, self.play))
    }
}

fn refusal(error: ExpressionError, text: &str, play: Play) -> Problem {
    let advised = |advice: &str| format!("{error}; {advice}");
    let (place, fault) = match error {
        ExpressionError::At(place, ref fault) => (place, fault),
        ExpressionError::Exhausted(Exhausted::Range) => {
            let limits = "the limits are 10^18 in size and 1,000,000 binary places for a number, \
                          and 10^9 for ups or a nimber";
            return Problem::limit_exceeded(advised(limits)).at("game");
        }
        ExpressionError::Exhausted(of) => {
            let advice = match play {
                Play::Normal => "send fewer terms, or smaller nimbers and positions",
                Play::Misere => {
                    "a literal form grows very fast, so send fewer terms and smaller numbers, or \
                     ask /hackenbush about a position"
                }
            };
            return Problem::budget_exceeded(of, advice);
        }
    };
    match fault {
        Mistake::TooDeep | Mistake::TooLong => Problem::limit_exceeded(&error),
        Mistake::NotLiteral => Problem::unsupported(advised("write the form out in braces")),
        Mistake::NoOperator(_) => Problem::invalid(&error).advise("in a URL, write + as %2B"),
        Mistake::UnknownName(_) => {
            Problem::invalid(&error).advise("give it a position in \"where\"")
        }
        _ => Problem::invalid(&error),
    }
    .within(text, token_at(text, place.offset))
    .at("game")
}

/// The word that starts at a byte, or else the one character.
fn token_at(text: &str, start: usize) -> Range<usize> {
    let rest = &text[start..];
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
    let character = rest.ceil_char_boundary(1);
    start..start + word.unwrap_or(rest.len()).max(character)
}
