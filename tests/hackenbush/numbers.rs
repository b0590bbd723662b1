//! Dyadic numbers, against floats where those are exact.

use tripos::domain::game::{Dyadic, Player};

use crate::brute::fraction;

/// Every sign expansion of up to `length` signs, the shorter first, with its number.
fn born_by(length: u32) -> Vec<(Vec<Player>, Dyadic)> {
    let mut all = vec![(Vec::new(), Dyadic::ZERO)];
    for parent in 0..(1 << length) - 1 {
        for player in Player::BOTH {
            let (mut signs, mut number) = all[parent].clone();
            signs.insert(0, player);
            number.raise_on(player);
            all.push((signs, number));
        }
    }
    all
}

fn float(number: &Dyadic) -> f64 {
    fraction(&number.to_string())
}

#[test]
fn an_ordinal_sum_puts_a_sign_in_front() {
    for (signs, number) in born_by(9) {
        assert!(number.signs().eq(signs), "{number}");
    }
}

#[test]
fn arithmetic_and_order_are_those_of_the_rationals() {
    let all = born_by(6);
    for (_, a) in &all {
        assert_eq!(float(&a.half()), float(a) / 2.0);
        for (_, b) in &all {
            assert_eq!(float(&(a + b)), float(a) + float(b));
            assert_eq!(&(a - b) + b, *a);
            assert_eq!(a.partial_cmp(b), float(a).partial_cmp(&float(b)));
        }
    }
}

#[test]
fn the_simplest_number_in_an_interval_is_the_first_born() {
    let (ends, all) = (born_by(5), born_by(6));
    let ends = || ends.iter().map(|(_, end)| Some(end)).chain([None]);
    for (low, high) in ends().flat_map(|low| ends().map(move |high| (low, high))) {
        let inside = |x: &&Dyadic| low.is_none_or(|it| it < x) && high.is_none_or(|it| *x < it);
        if let Some(first) = all.iter().map(|(_, number)| number).find(inside) {
            assert_eq!(Dyadic::simplest_between(low, high), *first);
        }
    }
}

#[test]
fn numbers_pass_every_machine_word() {
    let tiny = Dyadic::unit(200);
    let nearly_one = &Dyadic::integer(1) - &tiny;
    assert_eq!(&nearly_one + &tiny, Dyadic::integer(1));
    assert_eq!(nearly_one.signs().count(), 201);
    let denominator = "1606938044258990275541962092341162602522202993782792835301376";
    assert_eq!((-&tiny).to_string(), format!("-1/{denominator}"));
}
