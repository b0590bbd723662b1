//! A cursor over text, with the tokens that moves are made of.

use std::ops::Range;

/// Whether a character shows as nothing. Chat windows and editors leave many kinds behind.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Markdown's bold, italic and code marks, and the dollar of a formula.
pub(super) fn is_mark(byte: u8) -> bool {
    matches!(byte, b'*' | b'_' | b'`' | b'$')
}

/// Positions count from the start of the whole transcript and are always between characters.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scanner<'t> {
    /// The transcript, up to where this scanner must stop.
    text: &'t str,
    at: usize,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    /// A scanner over part of what this one covers.
    pub fn over(self, span: Range<usize>) -> Self {
        Self {
            text: &self.text[..span.end],
            at: span.start,
        }
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn end(&self) -> usize {
        self.text.len()
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    #[inline]
    pub fn bytes(&self) -> &'t [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Moves forward by a number of bytes that ends between characters.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Runs `read`, and moves past what it read only if it succeeds.
    #[inline]
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = read(&mut trial)?;
        *self = trial;
        Some(found)
    }

    #[inline]
    pub fn eat(&mut self, ascii: u8) -> bool {
        let found = self.peek() == Some(ascii);
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub fn eat_char(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        let character = match self.peek() {
            Some(byte) if byte.is_ascii() => Some(char::from(byte)),
            _ => self.rest().chars().next(),
        };
        let length = character.filter(|&c| wanted(c)).map_or(0, char::len_utf8);
        self.at += length;
        length > 0
    }

    /// Takes a text, without regard to ASCII case.
    #[inline]
    pub fn eat_text(&mut self, text: &str) -> bool {
        let next = self.bytes().get(..text.len());
        let found = next.is_some_and(|next| next.eq_ignore_ascii_case(text.as_bytes()));
        self.at += if found { text.len() } else { 0 };
        found
    }

    /// Takes the first of some whole words that comes next, and the gap after it.
    #[inline(always)]
    pub fn eat_word<const N: usize>(&mut self, words: [&str; N]) -> bool {
        for word in words {
            let mut trial = *self;
            if trial.eat_text(word) && !trial.peek().is_some_and(|b| b.is_ascii_alphabetic()) {
                self.at = trial.at;
                self.skip_gap();
                return true;
            }
        }
        false
    }

    /// Takes a run of ASCII bytes.
    #[inline]
    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'t [u8] {
        let bytes = self.bytes();
        let length = bytes
            .iter()
            .take_while(|&&b| b.is_ascii() && wanted(b))
            .count();
        self.at += length;
        &bytes[..length]
    }

    /// Takes the rest of the line, and passes its LF, CRLF or CR.
    #[inline]
    pub fn take_line(&mut self) -> Self {
        let length = memchr::memchr2(b'\n', b'\r', self.bytes());
        let line = self.over(self.at..length.map_or(self.end(), |length| self.at + length));
        self.at = line.end();
        self.eat(b'\r');
        self.eat(b'\n');
        line
    }

    #[inline]
    pub fn skip_blanks(&mut self) {
        self.skip(|_| false);
    }

    /// Skips what may stand between two words: blanks and marks.
    #[inline]
    pub fn skip_gap(&mut self) {
        self.skip(is_mark);
    }

    #[inline]
    fn skip(&mut self, also: impl Fn(u8) -> bool) {
        while let Some(byte) = self.peek() {
            if matches!(byte, b' ' | b'\t'..=b'\r') || also(byte) {
                self.at += 1;
            } else if byte.is_ascii() || !self.eat_wide_blank() {
                break;
            }
        }
    }

    #[cold]
    fn eat_wide_blank(&mut self) -> bool {
        self.eat_char(is_blank)
    }

    pub fn is_at_comment(&self) -> bool {
        matches!(self.bytes(), [b'#', ..] | [b'/', b'/', ..])
    }

    pub fn is_at_fence(&self) -> bool {
        self.bytes().starts_with(b"```") || self.bytes().starts_with(b"~~~")
    }

    /// Skips blanks, line ends and comments.
    #[inline]
    pub fn skip_layout(&mut self) {
        self.skip_blanks();
        while self.is_at_comment() {
            self.take_line();
            self.skip_blanks();
        }
    }

    /// Takes a whole number, such as `3`, `-3` or `3.0` but not `3.5` or `3rd`. A huge one saturates.
    #[inline]
    pub fn integer(&mut self) -> Option<i64> {
        self.attempt(|scanner| {
            let sign = if scanner.eat(b'-') { -1 } else { 1 };
            let digits = scanner.take_while(|byte| byte.is_ascii_digit());
            if matches!(scanner.bytes(), [b'.', b'0'..=b'9', ..]) {
                scanner.advance(1);
                scanner.take_while(|byte| byte == b'0');
            }
            let is_whole = !digits.is_empty() && !scanner.is_inside_word();
            let add_digit =
                |n: i64, digit: &u8| n.saturating_mul(10).saturating_add((digit - b'0').into());
            is_whole.then(|| sign * digits.iter().fold(0, add_digit))
        })
    }

    /// Takes a letter that stands alone, as a capital.
    #[inline]
    pub fn letter(&mut self) -> Option<u8> {
        self.attempt(|scanner| {
            let letter = scanner.peek().filter(u8::is_ascii_alphabetic)?;
            scanner.advance(1);
            (!scanner.is_inside_word()).then(|| letter.to_ascii_uppercase())
        })
    }

    #[inline]
    pub fn is_inside_word(&self) -> bool {
        self.peek().is_some_and(|byte| byte.is_ascii_alphanumeric())
    }

    /// Takes a text in straight or curly quotes that closes on its line, and returns its inside.
    #[inline]
    pub fn quoted(&mut self) -> Option<Self> {
        let is_double = |c| matches!(c, '"' | '“' | '”');
        let is_single = |c| matches!(c, '\'' | '‘' | '’');
        let mut scanner = *self;
        let double = scanner.eat_char(is_double);
        if !double && !scanner.eat_char(is_single) {
            return None;
        }
        let begin = scanner.at;
        loop {
            let end = scanner.at;
            if scanner.eat_char(|c| if double { is_double(c) } else { is_single(c) }) {
                *self = scanner;
                return Some(self.over(begin..end));
            }
            scanner.eat(b'\\');
            if !scanner.eat_char(|c| c != '\n' && c != '\r') {
                return None;
            }
        }
    }

    /// Skips a value of any kind: up to a separator or a closing bracket that is not inside it.
    pub fn skip_value(&mut self) {
        let mut depth = 0usize;
        // A quote that is never closed is tried only once, or a line of them would take square time.
        let mut quotes_close = true;
        while let Some(byte) = self.peek() {
            match byte {
                b'[' | b'(' | b'{' => depth += 1,
                b']' | b'}' | b',' | b';' | b'\n' | b'\r' if depth == 0 => break,
                b']' | b')' | b'}' => depth = depth.saturating_sub(1),
                b'"' if quotes_close => {
                    quotes_close = self.quoted().is_some();
                    continue;
                }
                _ => {}
            }
            self.eat_char(|_| true);
        }
    }
}
