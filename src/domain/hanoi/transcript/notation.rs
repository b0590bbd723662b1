//! The ways to write one move.

use std::borrow::Cow;

use super::decoration::{is_all_suffix, skip_prefix};
use super::parts::{Reading, between, value};
use super::scanner::Scanner;
use super::sentence::sentence;
use crate::domain::hanoi::replay::Claim;
use crate::domain::hanoi::rules::{PegName, Pegs};

/// Takes an item of a list: a move, perhaps in quotes.
#[inline]
pub(super) fn item(scanner: &mut Scanner, pegs: Pegs) -> Option<Claim> {
    (unquoted(scanner, pegs).or_else(|| quoted(scanner, pegs))).map(Reading::claim)
}

/// Reads a line that holds one move and nothing else, once [`skip_prefix`] has been over it.
#[inline]
pub(super) fn line(start: Scanner, pegs: Pegs) -> Option<Reading> {
    let mut scanner = start;
    let reading = unquoted(&mut scanner, pegs).or_else(|| quoted(&mut scanner, pegs));
    reading.filter(|_| is_all_suffix(scanner)).or_else(|| {
        let mut scanner = start;
        let claim = fields(&mut scanner).filter(|_| is_all_suffix(scanner));
        claim.map(Reading::Terse)
    })
}

#[inline]
fn unquoted(scanner: &mut Scanner, pegs: Pegs) -> Option<Reading> {
    match scanner.peek()? {
        b'[' => scanner.attempt(|s| bracketed(s, b']')).map(Reading::Plain),
        b'(' => scanner.attempt(|s| bracketed(s, b')')).map(Reading::Plain),
        b'{' => scanner.attempt(object).map(Reading::Plain),
        _ => (scanner.attempt(sentence))
            .or_else(|| scanner.attempt(|s| capitals(s, pegs)).map(Reading::Plain)),
    }
}

fn quoted(scanner: &mut Scanner, pegs: Pegs) -> Option<Reading> {
    let read = |mut inside: Scanner| {
        skip_prefix(&mut inside);
        unquoted(&mut inside, pegs).filter(|_| is_all_suffix(inside))
    };
    scanner.attempt(|scanner| {
        let inside = scanner.quoted()?;
        read(inside).or_else(|| read(Scanner::new(&unescaped(inside.rest())?)))
    })
}

/// Undoes the escapes of a JSON string, if it has some and is short enough to be a move.
fn unescaped(text: &str) -> Option<String> {
    if text.len() > 1000 || !text.contains('\\') {
        return None;
    }
    let mut characters = text.chars();
    let mut plain = String::new();
    while let Some(character) = characters.next() {
        plain.push(match character {
            '\\' => match characters.next()? {
                'n' | 'r' | 't' => ' ',
                'u' => {
                    let digits: String = characters.by_ref().take(4).collect();
                    let code = u32::from_str_radix(&digits, 16).ok()?;
                    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
                }
                literal => literal,
            },
            _ => character,
        });
    }
    Some(plain)
}

/// `AC`.
fn capitals(scanner: &mut Scanner, pegs: Pegs) -> Option<Claim> {
    let [from, to] = scanner.bytes().first_chunk()?.map(PegName::Letter);
    pegs.find(from).and(pegs.find(to)).ok()?;
    scanner.advance(2);
    (!scanner.is_inside_word()).then_some(between(None, from, to))
}

/// `[1, 0, 2]`, `[A C]` or `(A -> C)`.
#[inline]
fn bracketed(scanner: &mut Scanner, close: u8) -> Option<Claim> {
    scanner.advance(1);
    scanner.skip_layout();
    let mut closed = |read: fn(&mut Scanner) -> Option<Claim>| {
        scanner.attempt(|scanner| read(scanner).filter(|_| scanner.eat(close)))
    };
    closed(fields).or_else(|| closed(|scanner| sentence(scanner).map(Reading::claim)))
}

/// `from to` or `disk from to`, with or without commas.
#[inline]
fn fields(scanner: &mut Scanner) -> Option<Claim> {
    let mut field = || {
        let name = value(scanner)?;
        // Else `1-3` would be the pegs 1 and -3.
        let is_parted = scanner.peek() != Some(b'-');
        scanner.skip_layout();
        scanner.eat(b',');
        scanner.skip_layout();
        Some(name).filter(|_| is_parted)
    };
    match (field()?, field()?, field()) {
        (from, to, None) => Some(between(None, from, to)),
        (PegName::Number(disk), from, Some(to)) => Some(between(Some(disk), from, to)),
        _ => None,
    }
}

/// `{"disk": 1, "from": "A", "to": "C"}`. Other keys, such as a stream's `step`, are passed over.
fn object(scanner: &mut Scanner) -> Option<Claim> {
    let [mut disk, mut from, mut to] = [None; 3];
    scanner.advance(1);
    scanner.skip_layout();
    while !scanner.eat(b'}') {
        let mut key = Cow::from(key(scanner)?);
        if key.bytes().any(|byte| byte.is_ascii_uppercase()) {
            key.to_mut().make_ascii_lowercase();
        }
        match &*key {
            "disk" | "disc" => set_once(&mut disk, scanner)?,
            "from" | "from_peg" | "source" => set_once(&mut from, scanner)?,
            "to" | "to_peg" | "target" | "destination" => set_once(&mut to, scanner)?,
            "type" | "step" | "state" => scanner.skip_value(),
            // To pass over a misspelt key would be to leave its value unchecked.
            other if is_near(other, "disk") || is_near(other, "from") => return None,
            _ => scanner.skip_value(),
        }
        scanner.skip_layout();
        (scanner.eat(b',') || scanner.peek() == Some(b'}')).then_some(())?;
        scanner.skip_layout();
    }
    let disk = match disk {
        Some(PegName::Letter(_)) => return None,
        Some(PegName::Number(disk)) => Some(disk),
        None => None,
    };
    (disk.is_some() || from.is_some()).then_some(Claim {
        disk,
        from,
        to: to?,
    })
}

fn is_near(key: &str, known: &str) -> bool {
    key.len() <= known.len() + 1 && strsim::osa_distance(key, known) == 1
}

/// Takes an object's key and the colon after it.
pub(super) fn key<'t>(scanner: &mut Scanner<'t>) -> Option<&'t str> {
    let key = scanner.quoted().unwrap_or_else(|| {
        let begin = scanner.at();
        scanner.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        scanner.over(begin..scanner.at())
    });
    scanner.skip_blanks();
    scanner.eat(b':').then_some(())?;
    scanner.skip_blanks();
    Some(key.rest())
}

fn set_once(slot: &mut Option<PegName>, scanner: &mut Scanner) -> Option<()> {
    if scanner.eat_text("null") || scanner.eat_text("none") {
        return Some(());
    }
    slot.replace(value(scanner)?).is_none().then_some(())
}
