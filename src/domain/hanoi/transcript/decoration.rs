//! What may stand before and after a move on its line.

use super::scanner::{Scanner, is_blank};

/// Skips the bullets, marks and numbering before a move.
#[inline]
pub(super) fn skip_prefix(scanner: &mut Scanner) {
    scanner.skip_gap();
    while scanner.attempt(bullet).is_some() || scanner.attempt(numbering).is_some() {
        scanner.skip_gap();
    }
}

pub(super) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '‐'..='―' | '−')
}

#[inline]
fn bullet(scanner: &mut Scanner) -> Option<()> {
    let is_bullet = |c| is_dash(c) || matches!(c, '+' | '>' | '•' | '◦' | '·' | '‣' | '▪' | '●');
    let is_sign = matches!(scanner.bytes(), [b'-', b'0'..=b'9', ..]);
    if !is_sign && scanner.eat_char(is_bullet) {
        return Some(());
    }
    // A checkbox, `[ ]` or `[x]`, before something.
    let is_box = scanner.eat(b'[')
        && scanner.eat_char(|c| is_blank(c) || matches!(c, 'x' | 'X'))
        && scanner.eat(b']');
    scanner.skip_gap();
    (is_box && !scanner.is_at_end()).then_some(())
}

/// `1.`, `1)`, `1:`, `1 -`, `(1)`, `[1]`, `Step 1` or `Move 1:`, or the number of `1 Move disk`.
#[inline]
fn numbering(scanner: &mut Scanner) -> Option<()> {
    let is_step = scanner.eat_word(["step"]);
    if is_step || scanner.eat_word(["move"]) {
        scanner.eat(b'#');
    } else if !scanner.eat(b'(') {
        scanner.eat(b'[');
    }
    scanner.take_while(|byte| byte.is_ascii_digit()).first()?;
    if matches!(scanner.bytes(), [b'.', b'0'..=b'9', ..]) {
        return None;
    }
    scanner.skip_gap();
    let is_closed = scanner.eat_char(|c| matches!(c, '.' | ')' | ']' | ':'));
    let mut next = *scanner;
    let has_dash = next.eat_char(is_dash) && next.eat_char(is_blank);
    (is_closed || is_step || has_dash || next.eat_word(["move"])).then_some(())
}

/// Whether only punctuation, marks and a comment are left.
#[inline]
pub(super) fn is_all_suffix(mut scanner: Scanner) -> bool {
    loop {
        scanner.skip_gap();
        if scanner.is_at_end() || scanner.is_at_comment() {
            return true;
        }
        if !scanner.eat_char(|c| r".,;:!?\…。".contains(c)) {
            return false;
        }
    }
}
