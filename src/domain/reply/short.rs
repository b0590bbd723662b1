//! A short answer: where it stands, and that all of it is one numeral among harmless words.

use std::ops::Range;

use super::Unclear;
use super::numeral::{Numeral, plain};
use super::section::{Section, check_rest_of_sentence};
use crate::domain::text::{blank_colours, is_blank, patterns};

/// In bytes. The value of the tallest stalk that a request may have takes about 60,000.
const LONGEST_ANSWER: usize = 100_000;

/// Harmless words that leave a sentence unfinished.
pub(super) const LINKS: &str = "the|is|are|it|it's|there|so|thus|therefore|hence|my|our|final|of|\
    in|for|this|takes|equals|be|will|remove|removing|cut|least|fewest|smallest|shortest|minimum|\
    minimal|optimal|winning|correct|number";

/// Harmless words with which an answer may end.
const NOUNS: &str =
    "answer|result|solution|value|position|edge|moves?|steps|total|needed|required|wins";

patterns! {
    BOX = r"\\(?:boxed|fbox) *\{|<\|begin_of_box\|>";
    LABEL = r"(?i-u:answer)[*_ \t\u{a0}]*[:：]";
    /// What makes the box after it a part of a larger formula.
    OPERATOR = r"(?:[-−^/±√]|\\sqrt)[ {($]*$";
    pub(super) PARAGRAPH_BREAK = r"\n[ \t\u{a0}]*\r?\n|\r[ \t\u{a0}]*\r";
    BEFORE = &format!(r"^(?:[ ~,:#]|(?:{LINKS}|{NOUNS})(?-u:\b))*");
    AFTER = &format!(r"^(?:(?:[ ~,]|(?-u:\b)(?:{LINKS}|{NOUNS}))*(?:\.|(?-u:\b)(?:{NOUNS})))?[ ~]*$");
    /// In `edge - 2` the dash may be a sign or a mere pause.
    NOUN_AND_DASH = &format!("(?:{NOUNS})[ ~]+- ");
    /// A name, arithmetic or both, each before an equals sign.
    WORKING = r"(?x) ^ (?: [a-z_]* [\ ~]* = )?
        (?: (?: [-+*/^(){}=×·\ ~0-9²³⁰¹⁴-⁹ⁿ] | \\times | \\cdot | [a-z] (?-u:\b) | [a-z]_ )*
            [0-9a-z)}²³⁰¹⁴-⁹ⁿ] [\ ~]* = )? $";
    DATE = r"(?x) ^ [\ ~]* (?:
        [0-9]* [-./\ ]* (?: jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec ) [a-z]* [-./\ ]* [0-9]*
        | [0-9]+ [-./] [0-9]+ [-./] [0-9]{2,4} (?: [\ t] [0-9:]+ )? ) [\ ~]* $";
}

/// The one numeral of a reply. `glosses` gives the ways in which a numeral may be spelt out after
/// it, as an edge is by its ends and colour.
pub fn read_numeral(
    reply: &str,
    glosses: impl Fn(&Numeral) -> Vec<String>,
) -> Result<Numeral, Unclear> {
    let text = plain(Candidate::of(&blank_colours(reply))?.short_answer()?);
    let without_lead = |text| BEFORE.replace(text, "");
    let read = || {
        let (working, text) = text.split_at(text.rfind('=').map_or(0, |at| at + 1));
        let (numeral, span) = Numeral::find(text)?;
        let rest = &text[span.end..];
        let words = rest
            .split([' ', '~', ',', ':', '.', '(', ')'])
            .filter(|it| !it.is_empty());
        let is_gloss = |gloss: &String| words.clone().eq(gloss.split(' '));
        (WORKING.is_match(&without_lead(working))
            && !NOUN_AND_DASH.is_match(text)
            && without_lead(&text[..span.start]).is_empty()
            && (AFTER.is_match(rest) || glosses(&numeral).iter().any(is_gloss)))
        .then_some(numeral)
    };
    read().ok_or_else(|| why_not(&text))
}

pub(super) fn why_not(text: &str) -> Unclear {
    match text {
        _ if !text.contains(char::is_numeric) => Unclear::Missing,
        _ if DATE.is_match(text) => Unclear::Date,
        _ => Unclear::Form,
    }
}

/// The section of a reply, in which its answer is still to be found.
pub(super) struct Candidate<'t> {
    pub text: &'t str,
    is_tagged: bool,
}

/// Where a box stands, and what it holds.
pub(super) type Boxed<'t> = (Range<usize>, &'t str);

impl<'t> Candidate<'t> {
    pub fn of(reply: &'t str) -> Result<Self, Unclear> {
        let section = Section::find(reply).map_err(|_| Unclear::Thinking)?;
        section.check_ends(reply)?;
        let (text, is_tagged) = (&reply[section.answer], section.is_tagged);
        Ok(Self { text, is_tagged })
    }

    /// The last box; else what follows the last `Answer:`; else all that the tags hold, or the last
    /// paragraph.
    pub fn short_answer(&self) -> Result<&'t str, Unclear> {
        let (boxes, text) = (self.last_boxes(1)?, self.text.trim_end_matches(is_blank));
        within_limit(match (boxes.last(), LABEL.find_iter(text).last()) {
            (Some((_, last)), _) if boxes.iter().any(|(_, other)| other != last) => {
                return Err(Unclear::Alternatives);
            }
            (Some((span, last)), _) => self.check_around(span).map(|()| *last)?,
            (_, Some(label)) => &text[label.end()..],
            _ if self.is_tagged => text,
            _ => PARAGRAPH_BREAK.split(text).last().unwrap_or(text),
        })
    }

    /// The last `count` boxes, after any others on the same line. An empty box is only a mention.
    pub fn last_boxes(&self, count: usize) -> Result<Vec<Boxed<'t>>, Unclear> {
        let (text, mut boxes) = (self.text, Vec::new());
        let earlier = BOX.find_iter(text).count().saturating_sub(count);
        let first = BOX.find_iter(text).nth(earlier);
        let mut at = first.map_or(text.len(), |it| {
            text[..it.start()].rfind(['\n', '\r']).unwrap_or(0)
        });
        while let Some(open) = BOX.find_at(text, at) {
            let rest = within_limit(&text[open.end()..])?;
            let (length, close) = match open.as_str().ends_with('{') {
                true => (closing_brace(rest), "}"),
                false => (rest.find("<|end_of_box|>"), "<|end_of_box|>"),
            };
            let inside = &rest[..length.ok_or(Unclear::Missing)?];
            at = open.end() + inside.len() + close.len();
            boxes.extend((!inside.is_empty()).then(|| (open.start()..at, inside.trim())));
        }
        Ok(boxes)
    }

    /// The last box must stand by itself, and end the reply.
    pub fn check_around(&self, last: &Range<usize>) -> Result<(), Unclear> {
        match &self.text[last.end..] {
            _ if OPERATOR.is_match(&self.text[..last.start]) => Err(Unclear::Form),
            rest if self.is_tagged && AFTER.is_match(&plain(rest)) => Ok(()),
            rest => check_rest_of_sentence(rest),
        }
    }
}

pub(super) fn within_limit(text: &str) -> Result<&str, Unclear> {
    Some(text)
        .filter(|it| it.len() <= LONGEST_ANSWER)
        .ok_or(Unclear::Form)
}

/// Where the braces that have just opened close.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 1;
    memchr::memchr2_iter(b'{', b'}', text.as_bytes()).find(|&at| {
        depth += if text.as_bytes()[at] == b'{' { 1 } else { -1 };
        depth == 0
    })
}
