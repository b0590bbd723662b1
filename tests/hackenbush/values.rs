//! Short games of every kind: arithmetic, stops, temperature and atomic weight by definition.

use std::collections::HashMap;

use tripos::domain::budget::Budget;
use tripos::domain::draw::Draw;
use tripos::domain::game::Player::{self, Left, Right};
use tripos::domain::game::{Game, Games, Summary};
use tripos::domain::hackenbush::{Method, Play};

use crate::brute::{Brute, Form, ZERO, fraction};
use crate::sample::{ANY, GREEN, pick, samples};

/// The same games in the engine and by brute force.
struct Both {
    games: Games,
    brute: Brute,
    known: HashMap<Form, Game>,
}

impl Both {
    fn new() -> Self {
        Self {
            games: Games::new(&Budget::unlimited()).unwrap(),
            brute: Brute::new(),
            known: HashMap::new(),
        }
    }

    fn game(&mut self, form: Form) -> Game {
        if let Some(&game) = self.known.get(&form) {
            return game;
        }
        let options = Player::BOTH.map(|player| {
            let options = self.brute.options(form, player).into_iter();
            options.map(|option| self.game(option)).collect()
        });
        let game = self.games.with_options(options).unwrap();
        self.known.insert(form, game);
        game
    }

    /// The canonical form of an engine's game.
    fn form(&mut self, game: Game) -> Form {
        self.brute.listed(&self.games.listing(game).unwrap())
    }

    /// Random forms, `depth` moves above the named games.
    fn random(&mut self, draw: &mut Draw, names: &[&str], depth: u32) -> Form {
        if depth == 0 || draw.below(5) == 0 {
            return self.brute.read(pick(draw, names));
        }
        let options = [(); 2].map(|()| {
            let count = 1 + draw.below(2);
            (0..count)
                .map(|_| self.random(draw, names, depth - 1))
                .collect()
        });
        self.brute.form(options)
    }

    /// Half of them all-small, and half with numbers in them.
    fn forms(&mut self, count: usize, depth: u32) -> Vec<Form> {
        let small: &[&str] = &["0", "*", "*2", "^", "v*", "^^", "vv*", "^3*2", "v4"];
        let any: &[&str] = &[
            "0", "*", "1", "-1", "3", "-4", "1/2", "-3/4", "5/8^", "2*", "{|-2*}",
        ];
        let draw = &mut Draw::new(0);
        let random = |at: usize| self.random(draw, [small, any][at % 2], depth);
        (0..count).map(random).collect()
    }
}

/// The stop of a canonical form when every move is taxed, until moving is no longer worth it.
fn cooled_stops(brute: &Brute, form: Form, taxes: &[f64]) -> Vec<[f64; 2]> {
    if let Some(number) = brute.as_number(form) {
        return vec![[number; 2]; taxes.len()];
    }
    let [left, right] = Player::BOTH.map(|player| {
        let options = brute.options(form, player).into_iter();
        options
            .map(|it| cooled_stops(brute, it, taxes))
            .collect::<Vec<_>>()
    });
    let mut frozen = None;
    let stops = taxes.iter().enumerate().map(|(at, tax)| {
        let left = left.iter().map(|it| it[at][Right]).fold(f64::MIN, f64::max) - tax;
        let right = right.iter().map(|it| it[at][Left]).fold(f64::MAX, f64::min) + tax;
        frozen = frozen.or((left == right).then_some([left; 2]));
        frozen.unwrap_or([left, right])
    });
    stops.collect()
}

/// The atomic weight `w` is what makes `G - w·↑` small beside a remote star. For an integer that
/// can be tested outright: `↓★ < G - w·↑ < ↑★`.
fn weighs(brute: &mut Brute, form: Form, weight: i32) -> bool {
    let [below, above] = [weight - 1, weight + 1].map(|ups| {
        let arrow = if ups < 0 { 'v' } else { '^' };
        brute.read(&format!("{arrow}{}*16", ups.abs()))
    });
    brute.le(below, form) && brute.le(form, above)
}

/// The atomic weight calculus, for a canonical form.
fn atomic_weight(brute: &mut Brute, form: Form) -> Option<Form> {
    let options = Player::BOTH.map(|player| brute.options(form, player));
    if options.iter().any(Vec::is_empty) {
        return (form == ZERO).then_some(ZERO);
    }
    let mut shifted = [vec![], vec![]];
    for player in Player::BOTH {
        for &option in &options[player] {
            let weight = atomic_weight(brute, option)?;
            let toll = brute.number(f64::from(-2 * player.sign()));
            shifted[player].push(brute.add(weight, toll));
        }
    }
    let plain = brute.form(shifted.clone());
    let plain = brute.canonical(plain);
    if brute.as_number(plain).is_none_or(|it| it.fract() != 0.0) {
        return Some(plain);
    }
    let star = brute.nimber(16);
    let Some(leader) = Player::BOTH
        .into_iter()
        .find(|&p| brute.as_good(p, form, star))
    else {
        return Some(ZERO);
    };
    (-20..=20).rev().find_map(|n| {
        let integer = brute.number(f64::from(n * leader.sign()));
        let mut replies = shifted[leader.opponent()].iter();
        (!replies.any(|&it| brute.as_good(leader, integer, it))).then_some(integer)
    })
}

/// Checks every field of a summary, and says whether the atomic weight was no integer.
fn check_summary(brute: &mut Brute, form: Form, summary: &Summary) -> bool {
    let form = brute.canonical(form);
    let taxes: Vec<f64> = (0..8 * 128).map(|step| f64::from(step) / 128.0).collect();
    let stops = cooled_stops(brute, form, &taxes);
    let frozen = stops
        .iter()
        .position(|[left, right]| left == right)
        .unwrap();
    let denominator = summary.mean.split_once('/').map_or("1", |it| it.1);
    let temperature = match brute.as_number(form) {
        Some(_) => -1.0 / fraction(denominator),
        None => taxes[frozen],
    };
    let found = [
        &summary.left_stop,
        &summary.right_stop,
        &summary.mean,
        &summary.temperature,
    ];
    let expected = [
        stops[0][Left],
        stops[0][Right],
        stops[frozen][Left],
        temperature,
    ];
    assert_eq!(found.map(|it| fraction(it)), expected, "{summary:?}");
    assert_eq!(summary.is_number, brute.as_number(form).is_some());

    let less_stop = brute.number(-stops[0][Left]);
    let rest = brute.add(form, less_stop);
    let found = summary.atomic_weight.as_ref().map(|text| brute.read(text));
    assert_eq!(found, atomic_weight(brute, rest), "{summary:?}");
    match summary.atomic_weight.as_ref().map(|text| text.parse()) {
        Some(Ok(weight)) => assert!(weighs(brute, rest, weight), "{summary:?}"),
        Some(Err(_)) => return true,
        None => {}
    }
    false
}

#[test]
fn canonical_forms_and_their_text_equal_brute_force() {
    let mut both = Both::new();
    for form in both.forms(3000, 3) {
        let (game, canonical) = (both.game(form), both.brute.canonical(form));
        assert_eq!(both.form(game), canonical);
        let text = both.games.text(game).unwrap().unwrap();
        assert_eq!(both.brute.read(&text), canonical, "{text}");
    }
}

#[test]
fn sums_negatives_and_order_equal_brute_force() {
    let mut both = Both::new();
    let forms = both.forms(600, 2);
    for three in forms.windows(3) {
        let [g, h, k] = [0, 1, 2].map(|at| both.brute.canonical(three[at]));
        let [a, b, c] = [g, h, k].map(|form| both.game(form));
        assert_eq!(both.games.at_least(Right, a, c), Ok(both.brute.le(g, k)));
        let negative = both.games.negative(a).unwrap();
        assert_eq!(both.form(negative), both.brute.negative(g));
        let (sum, expected) = (both.games.add(a, c).unwrap(), both.brute.add(g, k));
        assert_eq!(both.form(sum), expected);
        let expected = both.brute.add(expected, h);
        for first in Player::BOTH {
            let wins = both.brute.wins(expected, Play::Normal, first);
            assert_eq!(both.games.wins_sum(&[a, b, c], first), Ok(wins));
        }
    }
}

#[test]
fn every_sum_of_a_number_ups_and_a_nimber_is_written_as_one() {
    let mut both = Both::new();
    for number in ["", "1", "-3/4"] {
        for ups in ["", "^", "^^", "^3", "v", "vv", "v4"] {
            for nimber in ["", "*", "*2", "*3", "*5"] {
                let name = [number, ups, nimber].concat();
                let form = both.brute.read(&name);
                let game = both.game(form);
                let expected = if name.is_empty() { "0" } else { &name };
                assert_eq!(both.games.text(game).unwrap().unwrap(), expected);
            }
        }
    }
}

#[test]
fn mean_temperature_and_atomic_weight_agree_with_their_definitions() {
    let mut both = Both::new();
    let mut unusual_weights = 0;
    for form in both.forms(1000, 3) {
        let game = both.game(form);
        let summary = both.games.summary(game).unwrap();
        unusual_weights += u32::from(check_summary(&mut both.brute, form, &summary));
    }
    assert!(unusual_weights > 10);
}

#[test]
fn the_summary_of_a_position_agrees_with_the_definitions() {
    let mut brute = Brute::new();
    let jungles = samples(150, 7, ANY).map(|sample| sample.grounded_in(GREEN));
    for sample in samples(300, 6, ANY).chain(jungles) {
        let tree = brute.tree(&sample);
        check_summary(&mut brute, tree, &sample.summary(Method::Theorems));
    }
}

#[test]
fn a_remote_star_is_beyond_every_nimber_in_the_game() {
    let mut both = Both::new();
    for height in [2, 58, 59, 60, 62, 63, 64, 70] {
        let mut stem: Vec<Form> = (0..height).map(|n| both.brute.nimber(n)).collect();
        let cuts = stem.clone();
        stem.push(both.brute.nimber(height));
        let flower = both.brute.form([stem, cuts]);
        let game = both.game(flower);
        let weight = both.games.summary(game).unwrap().atomic_weight;
        assert_eq!(weight.as_deref(), Some("1"), "{height}");
    }
}
