//! A cursor over text, with the tokens that moves are made of.

use std::ops::Range;

/// Whether a character shows as nothing. Chat windows and editors leave many kinds behind.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '\0' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        )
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

    /// What is left.
    pub fn span(&self) -> Range<usize> {
        self.at..self.end()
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
    #[inline(always)]
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let begin = self.at;
        let found = read(self);
        if found.is_none() {
            self.at = begin;
        }
        found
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

    /// Takes one of some lower-case words, in any case, and the gap after it.
    #[inline(always)]
    pub fn eat_word<const N: usize>(&mut self, words: [&str; N]) -> bool {
        let bytes = self.bytes();
        let initial = bytes.first().map_or(0, |byte| byte | 0x20);
        for word in words.map(str::as_bytes) {
            if initial == word[0]
                && let Some((next, after)) = bytes.split_at_checked(word.len())
                && next
                    .iter()
                    .zip(word)
                    .all(|(byte, letter)| byte | 0x20 == *letter)
                && !after.first().is_some_and(u8::is_ascii_alphabetic)
            {
                self.at += word.len();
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
        self.skip(false);
    }

    /// Skips what may stand between two words: blanks and marks.
    #[inline]
    pub fn skip_gap(&mut self) {
        self.skip(true);
    }

    /// Most gaps are one space or nothing, and are passed without a call.
    #[inline(always)]
    fn skip(&mut self, marks_too: bool) {
        self.eat(b' ');
        let may_go_on = |byte| !matches!(byte, b'!'..=b'~') || (marks_too && is_mark(byte));
        if self.peek().is_some_and(may_go_on) {
            self.skip_more(marks_too);
        }
    }

    fn skip_more(&mut self, marks_too: bool) {
        let is_gap = |c| is_blank(c) || (marks_too && u8::try_from(c).is_ok_and(is_mark));
        while self.eat_char(is_gap) || self.attempt(Self::colour_code).is_some() {}
    }

    /// What a program prints to colour its output on a terminal.
    fn colour_code(&mut self) -> Option<()> {
        self.eat_text("\x1b[").then_some(())?;
        self.take_while(|byte| byte.is_ascii_digit() || byte == b';');
        self.eat(b'm').then_some(())
    }

    pub fn is_at_comment(&self) -> bool {
        matches!(self.bytes(), [b'#', ..] | [b'/', b'/', ..])
    }

    pub fn is_at_fence(&self) -> bool {
        self.bytes().starts_with(b"```") || self.bytes().starts_with(b"~~~")
    }

    /// Skips blanks, line ends and comments.
    #[inline(always)]
    pub fn skip_layout(&mut self) {
        self.skip_blanks();
        if matches!(self.peek(), Some(b'#' | b'/')) {
            self.skip_comments();
        }
    }

    #[cold]
    fn skip_comments(&mut self) {
        while self.is_at_comment() {
            self.take_line();
            self.skip_blanks();
        }
    }

    /// Takes a whole number, such as `3`, `-3` or `3.0` but not `3.5` or `3rd`. A huge one saturates.
    #[inline(always)]
    pub fn integer(&mut self) -> Option<i64> {
        match *self.bytes() {
            [digit @ b'0'..=b'9'] | [digit @ b'0'..=b'9', b' ' | b',' | b']' | b'"', ..] => {
                self.at += 1;
                Some((digit - b'0').into())
            }
            [b'0'..=b'9' | b'-', ..] => self.attempt(Self::longer_integer),
            _ => None,
        }
    }

    fn longer_integer(&mut self) -> Option<i64> {
        let sign = if self.eat(b'-') { -1 } else { 1 };
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        if matches!(self.bytes(), [b'.', b'0'..=b'9', ..]) {
            self.advance(1);
            self.take_while(|byte| byte == b'0');
        }
        let is_whole = !digits.is_empty() && !self.is_inside_word();
        let add_digit =
            |n: i64, digit: &u8| n.saturating_mul(10).saturating_add((digit - b'0').into());
        is_whole.then(|| sign * digits.iter().fold(0, add_digit))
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
            scanner.take_while(|byte| byte.is_ascii_alphanumeric());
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

    /// Skips a value of any kind: one in brackets, or else up to a separator or a closing bracket.
    pub fn skip_value(&mut self) {
        let is_bracketed = matches!(self.peek(), Some(b'[' | b'(' | b'{'));
        let mut depth = 0usize;
        while let Some(byte) = self.peek() {
            match byte {
                b'[' | b'(' | b'{' => depth += 1,
                b']' | b'}' | b',' | b';' | b'\n' | b'\r' if depth == 0 => break,
                b']' | b')' | b'}' if depth == 1 && is_bracketed => return self.advance(1),
                b']' | b')' | b'}' => depth = depth.saturating_sub(1),
                b'"' if self.quoted().is_some() => continue,
                b'\\' => self.advance(1),
                _ => {}
            }
            self.eat_char(|_| true);
        }
    }
}
