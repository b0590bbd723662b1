//! The bullets, numbering, labels and marks at the start of a line.

use crate::domain::text::patterns;

/// What may stand between the words of a label or a number: blanks, and marks for bold and code.
const GAP: &str = r"[\x00\ \t\u{a0}\u{202f}*_`]*";

patterns! {
    /// Any number of bullets, marks, labels and numbers. One `#` alone begins a comment.
    DECORATION = &r#"(?x) ^ (?:
        (?: \#\ | \|\ * )? (?: (?i-u: step ) GAP \#? [0-9]+ GAP [.):]? | (?i-u: move ) GAP \#? [0-9]+ GAP [.):] )
        | (?: \#\ )? GAP (?: (?i-u: final ) GAP )? (?i-u: answer | solution | moves ) GAP (?: [:：] | $ )
        | [(\[]? [0-9]+ GAP (?: [.)\]:] | [-–—]\  ) | \|\ * [0-9]+ \ *\|
        | [-+>|•◦·‣▪●–—\x00\ \t\u{a0}\u{202f}\u{200b}\u{feff}*_`$"“] | \#{2,} | \[[\ x]\]\  | [a-z][.)]\  | <tool_call>
    )*"#.replace("GAP", GAP);
    NUMBER_AND_DASH = r"^[^A-Za-z]*[0-9] *[-–—] +$";
    FENCE = r"^[ \t\u{a0}\u{feff}]*```+[A-Za-z0-9+_-]*[ \t\u{a0}]*$";
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Decoration {
    pub number: Option<u64>,
    /// As Markdown marks one, with `#`.
    pub is_heading: bool,
    /// `Answer`, `Final answer`, `Solution` or `Moves`, alone or before a colon.
    pub has_label: bool,
}

impl Decoration {
    /// A line's decoration, and the rest of it.
    #[inline]
    pub fn strip(line: &str) -> (Self, &str) {
        let (start, rest) = line.split_at(DECORATION.find(line).map_or(0, |it| it.end()));
        // The point of `1.9` and the signs of `-1` and `1 - 3` belong to their numbers.
        let is_arithmetic = || start.ends_with(['.', '-']) || NUMBER_AND_DASH.is_match(start);
        if start.is_empty() || (rest.starts_with(|c: char| c.is_ascii_digit()) && is_arithmetic()) {
            return (Self::default(), line);
        } else if start.contains('`') && is_fence(line) {
            return (Self::default(), &line[line.len()..]);
        }
        let is_label = |word: &str| {
            ["answer", "solution", "moves"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(word))
        };
        let digits = start
            .rsplit(|c: char| !c.is_ascii_digit())
            .find(|it| !it.is_empty());
        let decoration = Self {
            number: digits.and_then(|digits| digits.parse().ok()),
            is_heading: start.trim_start().starts_with('#'),
            has_label: start
                .split(|c: char| !c.is_ascii_alphabetic())
                .any(is_label),
        };
        (decoration, rest)
    }
}

/// A line's decoration as it was written. The next line likely has the same, with another number.
#[derive(Default)]
pub(super) struct Margin<'t> {
    decoration: Decoration,
    /// What stands before the number, and after it.
    around: (&'t str, &'t str),
}

impl<'t> Margin<'t> {
    pub fn new(text: &'t str, decoration: Decoration) -> Self {
        let end = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        let around = (
            end.trim_end_matches(|c: char| c.is_ascii_digit()),
            &text[end.len()..],
        );
        Self { decoration, around }
    }

    /// Takes this margin off a line, if the line has it.
    #[inline]
    pub fn strip(&self, line: &'t str) -> Option<(Decoration, &'t str)> {
        let (mut decoration, mut rest) = (self.decoration, line);
        if let Some(number) = &mut decoration.number {
            rest = rest.strip_prefix(self.around.0)?;
            let (digits, after) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            (*number, rest) = (digits.parse().ok()?, after);
        }
        // Even an empty prefix would cost a call, on every line.
        match self.around.1 {
            "" => Some((decoration, rest)),
            after => Some((decoration, rest.strip_prefix(after)?)),
        }
    }
}

/// Whether a line only opens or closes a block of code.
pub(super) fn is_fence(line: &str) -> bool {
    FENCE.is_match(line)
}
