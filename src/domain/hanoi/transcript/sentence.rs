//! A move in words.

use super::decoration::is_dash;
use super::parts::{Reading, between, peg_noun, value};
use super::scanner::Scanner;
use crate::domain::hanoi::replay::Claim;
use crate::domain::hanoi::rules::PegName;

/// `Move disk 1 from peg A to peg C`, and what is left of it when parts are dropped, to `A -> C`.
#[inline]
pub(super) fn sentence(scanner: &mut Scanner) -> Option<Reading> {
    let has_verb = scanner.eat_word(["move", "moving", "moved"]);
    let has_noun = scanner.attempt(disk_noun).is_some();
    let disk = scanner.attempt(|scanner| {
        (has_noun || has_verb).then_some(())?;
        scanner.eat(b'#');
        let disk = scanner.integer()?;
        scanner.skip_gap();
        (has_noun || scanner.clone().eat_word(["from"])).then_some(disk)
    });
    if scanner.eat(b':') {
        scanner.skip_gap();
    }
    if has_noun && !has_verb {
        scanner.eat_word(["moves", "moved"]);
    }
    let has_from = scanner.eat_word(["from"]);
    if disk.is_some() && !has_from && scanner.eat_word(["to", "onto"]) {
        let (from, to) = (None, peg(scanner)?);
        return Some(Reading::Plain(Claim { disk, from, to }));
    }
    let starts_with_digit = scanner.peek()?.is_ascii_digit();
    let from = peg(scanner)?;
    let has_to = scanner.eat_word(["to", "onto"]);
    if !has_to {
        arrow(scanner)?;
    }
    let claim = between(disk, from, peg(scanner)?);
    // In `Move disk A to C` and `Move 1 to 3`, the first name could be a disk's or a peg's.
    if disk.is_none() && !has_from && (has_noun || (has_verb && has_to && starts_with_digit)) {
        return None;
    }
    let is_terse = disk.is_none() && !has_noun && (has_verb || has_from);
    Some(if is_terse {
        Reading::Terse(claim)
    } else {
        Reading::Plain(claim)
    })
}

#[inline]
fn disk_noun(scanner: &mut Scanner) -> Option<()> {
    scanner.eat_word(["the", "a"]);
    scanner.eat_word(["top"]);
    scanner.eat_word(["disk", "disc", "ring"]).then_some(())
}

#[inline]
fn peg(scanner: &mut Scanner) -> Option<PegName> {
    peg_noun(scanner);
    let name = value(scanner)?;
    scanner.skip_gap();
    Some(name)
}

/// `->`, `=>`, `→` and their like, also as LaTeX or HTML spell them.
fn arrow(scanner: &mut Scanner) -> Option<()> {
    let mut has_shaft = false;
    while scanner.eat_char(|c| is_dash(c) || c == '=') {
        has_shaft = true;
    }
    let found = if has_shaft {
        scanner.eat(b'>') || scanner.eat_text("&gt;")
    } else if scanner.eat(b'\\') {
        scanner.eat_word(["to", "rightarrow", "longrightarrow"])
    } else {
        scanner.eat_char(|c| "→⇒⟶⟹↦➔➜➝➞➡⮕".contains(c))
    };
    // Emoji arrows end in a variation selector.
    scanner.eat_char(|c| c == '\u{fe0f}');
    scanner.skip_gap();
    found.then_some(())
}
