//! The short answer about candy: two numerals, which go by their nouns or else in order.

use super::Unclear;
use super::numeral::{Numeral, plain};
use super::short::{Candidate, LINKS, PARAGRAPH_BREAK, why_not, within_limit};
use crate::domain::text::{blank_colours, patterns};

const NOUN: &str = r"(?-u:\b)(?:(?<rounds>rounds?)|each|candy|candies)(?-u:\b)";

patterns! {
    HARMLESS = &format!(
        r"(?x) ^ (?: [-\ ~,;:=.(){{}}\[\]] | {NOUN} | (?: {LINKS} | and | after | with | at | ends? | up
        | then | child | every | per | has | have | holds? | played | game | stops | total | answer
        ) (?-u:\b) )* $"
    );
    ANY_NOUN = NOUN;
    NOUN_FIRST = &format!("^[ ~]*{NOUN}");
    NOUN_LAST = &format!("{NOUN}[ ~]*(?:[:=]|is|are)?[ ~]*$");
    NOUN_EQUALS = &format!("{NOUN}[ ~]*(?:[:=]|is|are)[ ~]*$");
    /// As in `4-8`, `4 rounds - 8 each` or a bulleted list. A count has no sign, but `= - 4` has.
    SEPARATING_DASH = r"(^|[^=: ]) *- |([0-9])-([0-9])";
    ALTERNATIVE = r"(?-u:\b)or(?-u:\b)";
}

/// The rounds, and what each child holds.
pub fn read_pair(reply: &str) -> Result<[Numeral; 2], Unclear> {
    let reply = blank_colours(reply);
    let candidate = Candidate::of(&reply)?;
    if let Ok([(one, first), (other, second)]) = candidate.last_boxes(2).as_deref() {
        let before = PARAGRAPH_BREAK.split(&candidate.text[..one.start]).last();
        let before = before
            .and_then(|it| it.rsplit(". ").next())
            .unwrap_or_default();
        let words = |text| within_limit(text).map(|it| plain(it).replace(char::is_numeric, "?"));
        let [before, between, after] = [
            before,
            &candidate.text[one.end..other.start],
            &candidate.text[other.end..],
        ]
        .map(words);
        let text = [before?, plain(first), between?, plain(second), after?].join("~");
        // Around boxes any words may stand, provided that one of them says which box is which.
        let is_named = ANY_NOUN.is_match(&text) && !ALTERNATIVE.is_match(&text);
        if let Some(pair) = in_order(&text, |words| is_named || HARMLESS.is_match(words)) {
            return candidate.check_around(other).map(|()| pair);
        }
    }
    let text = plain(candidate.short_answer()?);
    let text = SEPARATING_DASH.replace_all(&text, "$1$2 $3");
    let read = |text: &str| in_order(text, |words| HARMLESS.is_match(words));
    // If `15,140` is the only number, it is read as 15 and 140.
    (read(&text).or_else(|| read(&text.replace(',', ", ")))).ok_or_else(|| why_not(&text))
}

/// The two numerals of a text, exchanged if their nouns say so.
fn in_order(text: &str, is_allowed: impl Fn(&str) -> bool) -> Option<[Numeral; 2]> {
    let (first, span) = Numeral::find(text)?;
    let (before, text) = (&text[..span.start], &text[span.end..]);
    let (second, span) = Numeral::find(text)?;
    let (between, after) = (&text[..span.start], &text[span.end..]);
    if !([before, between, after].into_iter().all(is_allowed)) || after.contains(char::is_numeric) {
        return None;
    }
    // The nearest nouns decide: as in "rounds = 4", else "4 rounds", else "each child has 8".
    let clues = [
        [NOUN_LAST.captures(before), NOUN_EQUALS.captures(between)],
        [NOUN_FIRST.captures(between), NOUN_FIRST.captures(after)],
        [before, between].map(|words| ANY_NOUN.captures_iter(words).last()),
    ];
    let clue = clues
        .into_iter()
        .find(|nouns| nouns.iter().any(Option::is_some));
    match clue
        .unwrap_or_default()
        .map(|noun| Some(noun?.name("rounds").is_some()))
    {
        [Some(one), Some(other)] if one == other => None,
        [Some(false), _] | [_, Some(true)] => Some([second, first]),
        _ => Some([first, second]),
    }
}
