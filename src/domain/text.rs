//! Helpers that all parsers of typed or pasted text share.

use std::borrow::Cow;
use std::ops::Range;

#[expect(
    clippy::unwrap_used,
    reason = "the pattern is ours, and a test compiles each"
)]
pub fn compile(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).unwrap()
}

/// Declares regular expressions, which are compiled on first use.
macro_rules! patterns {
    ($($(#[$comment:meta])* $visibility:vis $name:ident = $pattern:expr;)*) => {
        $(
            $(#[$comment])*
            $visibility static $name: std::sync::LazyLock<regex::Regex> =
                std::sync::LazyLock::new(|| $crate::domain::text::compile($pattern));
        )*

        #[test]
        fn every_pattern_compiles() {
            $(std::sync::LazyLock::force(&$name);)*
        }
    };
}
pub(crate) use patterns;

patterns! {
    CONTROL_SEQUENCE = r"\x1b\[[0-9;?]*[A-Za-z]";
}

/// The most characters of a user's text that a message repeats.
const EXCERPT_CHARACTERS: usize = 60;

/// Whether a character shows as nothing, line ends included. Chat windows and editors leave many
/// kinds behind.
#[inline]
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '\0' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        )
}

/// The hyphen, and the dashes and minus sign that editors put in its place.
#[inline]
pub fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// A program's output with its terminal colours made blank. All else keeps its column.
pub fn blank_colours(text: &str) -> Cow<'_, str> {
    CONTROL_SEQUENCE.replace_all(text, |found: &regex::Captures| "\0".repeat(found[0].len()))
}

/// Where a slice of `text` stands in it.
pub fn range_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    start..start.wrapping_add(slice.len())
}

/// Such as "1 move" or "2 moves".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Enough of a user's text to recognise it by.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
