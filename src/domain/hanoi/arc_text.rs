//! Arcs as people type them: `A->B, B->C:5, C<->A`.

use std::ops::Range;

use super::board::Arc;
use super::rules::{MAX_PEGS, PegName};
use crate::domain::text::{excerpt, is_blank, is_dash, range_in};

/// This many arcs must include an invalid or repeated one, so there is no need to read more.
pub const TOO_MANY_ARCS: usize = MAX_PEGS * (MAX_PEGS - 1) + 1;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{excerpt}\" is not an arc; write A->B, or A->B:5 with a cost, or A<->B for both ways, \
     with a letter or a number for each peg"
)]
pub struct NotAnArc {
    excerpt: String,
    pub bytes: Range<usize>,
}

/// An arc, and the bytes of the chain that it was written in.
type PlacedArc = (Arc<PegName>, Range<usize>);

/// Reads arcs between commas, semicolons, spaces or lines. `A->B->C` is two arcs. A cost that is
/// not an integer is read as 0, so that the board refuses it and names the arc.
pub fn read_arcs(text: &str) -> Result<Vec<PlacedArc>, NotAnArc> {
    let (mut arcs, mut places) = (Vec::new(), Vec::new());
    let mut rest = text;
    while arcs.len() < TOO_MANY_ARCS {
        let chain = rest.trim_start_matches(is_separator);
        if chain.is_empty() {
            break;
        }
        rest = read_chain(chain, &mut arcs).ok_or_else(|| {
            let item = chain.split([',', ';', '\n', '\r']).next().unwrap_or(chain);
            NotAnArc {
                excerpt: excerpt(item.trim_end()),
                bytes: range_in(text, item.trim_end()),
            }
        })?;
        let written = &chain[..chain.len() - rest.len()];
        places.resize(arcs.len(), range_in(text, written));
    }
    Ok(arcs.into_iter().zip(places).collect())
}

fn is_separator(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | ';')
}

/// Reads pegs with arrows between them, and returns the text that follows.
fn read_chain<'t>(text: &'t str, arcs: &mut Vec<Arc<PegName>>) -> Option<&'t str> {
    let (mut left, mut rest) = peg(text)?;
    let before = arcs.len();
    while arcs.len() < TOO_MANY_ARCS
        && let Some((directions, after_arrow)) = arrow(rest)
    {
        let (right, after_peg) = peg(after_arrow)?;
        let cost;
        (cost, rest) = self::cost(after_peg);
        let both = [(left, right), (right, left)].into_iter().zip(directions);
        arcs.extend(both.filter_map(|((from, to), used)| used.then_some(Arc { from, to, cost })));
        left = right;
    }
    let is_whole = rest.chars().next().is_none_or(is_separator) || arcs.len() >= TOO_MANY_ARCS;
    (arcs.len() > before && is_whole).then_some(rest)
}

/// After any blanks, the longest run of one kind of character, and the text that follows it.
fn run(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    let text = text.trim_start_matches(is_blank);
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

fn peg(text: &str) -> Option<(PegName, &str)> {
    let (word, rest) = run(text, char::is_alphanumeric);
    let name = match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => PegName::Letter(letter.to_ascii_uppercase()),
        _ => PegName::Number(word.parse().ok()?),
    };
    Some((name, rest))
}

/// Whether an arrow points right and whether it points left.
fn arrow(text: &str) -> Option<([bool; 2], &str)> {
    const RIGHT: &str = ">→⟶⇒➔➜➡↔⟷⇄⇔";
    const LEFT: &str = "<←⟵⇐↔⟷⇄⇔";
    let (word, rest) = run(text, char::is_alphabetic);
    if word.eq_ignore_ascii_case("to") {
        return Some(([true, false], rest));
    }
    let is_shaft = |c| is_dash(c) || matches!(c, '=' | '\u{fe0f}');
    let (arrow, rest) = run(text, |c| {
        is_shaft(c) || RIGHT.contains(c) || LEFT.contains(c)
    });
    let directions = [RIGHT, LEFT].map(|heads| arrow.contains(|c| heads.contains(c)));
    directions.contains(&true).then_some((directions, rest))
}

fn cost(text: &str) -> (Option<i64>, &str) {
    let Some(text) = text.trim_start_matches(is_blank).strip_prefix(':') else {
        return (None, text);
    };
    let (number, rest) = run(text, |c| !is_separator(c));
    let whole = match number.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => number,
    };
    (Some(whole.parse().unwrap_or(0)), rest)
}
