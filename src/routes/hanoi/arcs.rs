//! The field `arcs`: reading it, pointing at a faulty arc, and writing it in an answer.

use std::ops::Range;

use serde::{Serialize, Serializer};

use super::wire::no_such_peg;
use crate::api::{At, JsonKind, Problem, Saturated, Value};
use crate::domain::hanoi::{
    Arc, ArcFlaw, BoardError, PegName, Pegs, Puzzle, TOO_MANY_ARCS, read_arcs,
};

crate::fields! {
    struct ArcFields {
        #[schema(value_type = String)]
        from: PegName,
        #[schema(value_type = String)]
        to: PegName,
        #[schema(value_type = Option<u32>)]
        cost: Option<Value>,
    }
}

/// Each arc, with the way in which it was written.
pub fn read(value: &Value) -> Result<Vec<(Arc<PegName>, ArcSource)>, Problem> {
    if let Some(text) = value.as_text() {
        let arcs = read_arcs(&text);
        let arcs = arcs.map_err(|error| Problem::invalid(&error).within(&text, error.bytes))?;
        let placed = |(arc, bytes)| (arc, ArcSource::Text(bytes));
        return Ok(arcs.into_iter().map(placed).collect());
    }
    if value.kind() != JsonKind::List {
        return Err(value
            .expected("a list such as [[1,2],[2,3],[3,1]], or text such as \"A->B, B->C, C->A\""));
    }
    let mut arcs = Vec::new();
    for (index, item) in value.items()?.enumerate() {
        if let Some(text) = item.as_text() {
            let read = read_arcs(&text).map_err(Problem::invalid).at(index)?;
            arcs.extend(
                read.into_iter()
                    .map(|(arc, _)| (arc, ArcSource::TextItem(index))),
            );
        } else if item.kind() == JsonKind::Object {
            let ArcFields { from, to, cost } = item.fields().at(index)?;
            arcs.push((arc(from, to, cost), ArcSource::Object(index)));
        } else {
            arcs.push((from_list(&item).at(index)?, ArcSource::List(index)));
        }
        if arcs.len() >= TOO_MANY_ARCS {
            break;
        }
    }
    Ok(arcs)
}

fn from_list(item: &Value) -> Result<Arc<PegName>, Problem> {
    const FORMS: &str = "an arc, [from, to] or [from, to, cost]";
    let mut parts = item.items().map_err(|_| item.expected(FORMS))?.fuse();
    match [(); 4].map(|()| parts.next()) {
        [Some(from), Some(to), cost, None] => Ok(arc(from.read().at(0)?, to.read().at(1)?, cost)),
        _ => Err(Problem::invalid(format_args!(
            "this list has the wrong length for {FORMS}"
        ))),
    }
}

/// A cost that is not an integer is read as 0, so that the board refuses it and names the arc.
fn arc(from: PegName, to: PegName, cost: Option<Value>) -> Arc<PegName> {
    let cost = (cost.filter(|cost| cost.kind() != JsonKind::Null))
        .map(|cost| cost.read().map_or(0, |Saturated(cost)| cost));
    Arc { from, to, cost }
}

/// Where an arc stands within the field.
#[derive(Debug, Clone)]
pub enum ArcSource {
    Text(Range<usize>),
    TextItem(usize),
    List(usize),
    Object(usize),
}

/// The problem for arcs that do not make a valid board, pointing at the faulty one.
pub fn refusal(error: &BoardError, field: Option<&Value>) -> Problem {
    let BoardError::Arc { index, flaw } = error else {
        return Problem::invalid(error);
    };
    let (problem, part) = match flaw {
        ArcFlaw::From(peg) => (no_such_peg(*peg), Some((0, "from"))),
        ArcFlaw::To(peg) => (no_such_peg(*peg), Some((1, "to"))),
        ArcFlaw::Cost(..) => (Problem::invalid(flaw), Some((2, "cost"))),
        ArcFlaw::CostOnMorePegs(..) => (Problem::unsupported(flaw), Some((2, "cost"))),
        ArcFlaw::Loop(_) | ArcFlaw::Repeated(..) => (Problem::invalid(flaw), None),
    };
    let place = field.and_then(|field| Some(read(field).ok()?.into_iter().nth(*index)?.1));
    let text = field.and_then(Value::as_text).unwrap_or_default();
    match (place, part) {
        (None, _) => problem,
        (Some(ArcSource::Text(bytes)), _) => problem.within(&text, bytes),
        (Some(ArcSource::List(item)), Some((position, _))) => problem.at(position).at(item),
        (Some(ArcSource::Object(item)), Some((_, name))) => problem.at(name).at(item),
        (Some(ArcSource::TextItem(item) | ArcSource::List(item) | ArcSource::Object(item)), _) => {
            problem.at(item)
        }
    }
}

/// An arc of an answer: `[from, to]`, or `[from, to, cost]` if it was given a cost.
pub struct EchoedArc(Arc, Pegs);

impl EchoedArc {
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let arcs = puzzle.board().listed_arcs().iter();
        arcs.map(|&arc| Self(arc, puzzle.pegs())).collect()
    }
}

impl Serialize for EchoedArc {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(arc, pegs) = self;
        let ends = [arc.from, arc.to].map(|peg| i64::from(pegs.number(peg)));
        serializer.collect_seq(ends.into_iter().chain(arc.cost))
    }
}
