//! The wordings of a move. A built-in one, a user's template and an inferred one are all patterns
//! with the slots `disk`, `from` and `to`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::vocabulary::expand;
use crate::domain::text::{compile, excerpt, patterns};

const LONGEST_TEMPLATE: usize = 300;

/// The first that fits is taken.
const SENTENCES: [&str; 10] = [
    r"{verb}?~{disk}~\(?(?:{off}|(?:currently )?on\b)?~{from}~(?:and +{verb}~)?{onto}~{to}",
    r"{verb}?~{disk}~{onto}~{to}(?:~\(?{off}~{from})?",
    r"{verb}~{disk}~(?:{off}~{from}~and +{verb}~)?on\b~{to}",
    r"{verb}?~(?:a +)?{disk noun}\b~{off}~{from}~{onto}~{to}",
    r"{verb}~{size}(?<counted> *{disk noun})?~{off}~{from}~{onto}~{to}",
    r"{off}~{from}~{verb}~{disk}~{onto}~{to}",
    r"{verb}?~{off}~{from}~{onto}~{to}(?: *(?:\({disk noun} +|{disk noun} *[:=] *){size}\)?)?",
    r"{verb}?~{from}~{onto}~{to}(?: *[(\[](?:{verb} +)?{disk noun} +{size} *[)\]])?",
    r"(?:{verb}[ :]*)?[(\[] *(?:(?:{disk noun} *)?{size}[ ,]+)?{from}[ ,]+{to}[ ,]*[)\]]",
    r"(?<pair>(?<from>[a-z])(?<to>[a-z]))\b",
];

/// A line of only values. One peg by number and one by letter would rather be a disk and a peg.
const VALUES: [&str; 2] = [
    r"^ *(?:(?<number>\d+)[.)] +)?(?<move>(?:{size}[ ,]+)?(?<from>\d+)[ ,]+(?<to>\d+))[ .,;]*(?:$|\([a-z][^()]*\) *$)",
    r"^ *(?<move>(?:{size}[ ,]+)?(?<from>[a-zA-P]|{role})[ ,]+(?<to>[a-zA-P]|{role}))[ .,;]*$",
];

/// What may stand before a move: links, brackets and its number on the line.
const LEAD: &str = r"(?:[ ,(\[]|{link}|(?:move +)?(?<number>\d+)[.):] )*?";

const ANY: &str = r"(?:.*?(?:\b|[^a-z0-9]))??";

pub(super) static BUILT_IN: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let sentences = SENTENCES.map(|sentence| format!("^{LEAD}(?<move>{sentence})"));
    let patterns = sentences.iter().map(String::as_str).chain(VALUES);
    patterns.map(|it| compile(&expand(it))).collect()
});

/// A wording goes by its index among those built in. An object such as `{"to": 3}` comes after them.
pub(super) const OBJECT: usize = SENTENCES.len() + VALUES.len();

pub(super) fn is_only_values(wording: usize) -> bool {
    (SENTENCES.len()..OBJECT).contains(&wording)
}

patterns! {
    SLOT = r"\{ *([A-Za-z_]+) *\}";
    /// The pieces of a plain text, between which any spaces may stand.
    PIECE = r"[a-z0-9]+|[-=]+>|[^ ]";
}

/// Where the parts of a wording stand in a text that it fits.
#[derive(Clone)]
pub(super) struct Fit {
    /// The move, without what leads up to it.
    pub span: Range<usize>,
    /// Its disk, from and to.
    pub slots: [Option<Range<usize>>; 3],
    /// Its number on the line.
    pub number: Option<Range<usize>>,
    /// Whether it is two joined letters; and whether "disk" follows the number, as in "1 disk".
    pub is_pair: bool,
    pub is_counted: bool,
}

impl From<Captures<'_>> for Fit {
    fn from(parts: Captures) -> Self {
        let find = |name| parts.name(name).map(|part| part.range());
        Self {
            span: find("move").unwrap_or_default(),
            slots: ["disk", "from", "to"].map(find),
            number: find("number"),
            is_pair: find("pair").is_some(),
            is_counted: find("counted").is_some(),
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Template {
    pub source: String,
    pub wording: Regex,
    /// It finds the template's first word at the start of a line, or its pegs anywhere.
    pub likeness: Regex,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    #[error(
        "{{{0}}} is not a slot; the slots are {{disk}}, {{from}}, {{to}}, {{step}} and {{any}}"
    )]
    UnknownSlot(String, Range<usize>),
    #[error("{{{0}}} appears twice; write {{any}} for one of them")]
    Repeated(String, Range<usize>),
    #[error(
        "a template needs {{to}}, and {{from}} or {{disk}}, as in \"take {{disk}} to {{to}} off {{from}}\""
    )]
    Incomplete,
    #[error("a template has at most {LONGEST_TEMPLATE} characters; write {{any}} for a long part")]
    TooLong,
}

impl Template {
    /// `plain` gives the plain form of a text.
    pub fn parse(source: &str, plain: impl Fn(&str) -> String) -> Result<Self, TemplateError> {
        if source.chars().nth(LONGEST_TEMPLATE).is_some() {
            return Err(TemplateError::TooLong);
        }
        let (mut parts, mut slots) = (Vec::new(), SLOT.captures_iter(source));
        for text in SLOT.split(source.trim_end_matches(['.', ',', ';', ' '])) {
            parts.extend(
                PIECE
                    .find_iter(&plain(text))
                    .map(|it| regex::escape(it.as_str())),
            );
            let Some(slot) = slots.next() else { break };
            let bytes = slot.get_match().range();
            let part = expand(match slot[1].to_ascii_lowercase().as_str() {
                "disk" | "disc" => r"(?<disk>\d+)",
                "from" => "{peg words}(?<from>{name})",
                "to" => "{peg words}(?<to>{name})",
                "step" => r"(?<step>\d+)",
                // It takes as little as it can, but at the start something if it can.
                "any" if parts.is_empty() => r"(?:.*?(?:[^ ]\b|[^a-z0-9 ]))?",
                "any" => ANY,
                _ => return Err(TemplateError::UnknownSlot(excerpt(&slot[1]), bytes)),
            });
            if part.contains("(?<") && parts.contains(&part) {
                return Err(TemplateError::Repeated(slot[1].into(), bytes));
            }
            parts.push(part);
        }
        let find = |name: &str| parts.iter().position(|part| part.contains(name));
        let (to, from) = (find("<to>"), find("<from>").or(find("<disk>")));
        let (to, from) = to.zip(from).ok_or(TemplateError::Incomplete)?;
        let pegs = parts[to.min(from).saturating_sub(1)..=to.max(from)].join("[ ,]*");
        let first = Some(&parts[0]).filter(|part| part.starts_with(char::is_alphabetic));
        let end = if parts.last().is_some_and(|it| *it == expand(ANY)) {
            "$"
        } else {
            r"(?:\b|[^a-z0-9]|$)"
        };
        let compile = |pattern: String| Regex::new(&pattern).map_err(|_| TemplateError::TooLong);
        Ok(Self {
            source: source.into(),
            wording: compile(format!(
                "^(?:[-+>|•] +)*?{}(?<move>{}){}",
                expand(LEAD),
                parts.join("[ ,]*"),
                expand(end)
            ))?,
            likeness: compile(first.map_or(pegs.clone(), |first| {
                format!(r"^ *{first}(?:[^a-z]|$)|{pegs}")
            }))?,
        })
    }
}
