//! Normal play: the pipeline against the game tree.

use std::cmp::Ordering;

use tripos::domain::budget::{Budget, Exhausted};
use tripos::domain::draw::Draw;
use tripos::domain::game::{Outcome, Player};
use tripos::domain::hackenbush::{Colour, Method, Play, Rules, Solver};

use crate::brute::{Brute, ZERO, fraction};
use crate::sample::{ANY, GREEN, METHODS, RED_BLUE, Sample, pick, samples, solver};

/// Both methods give the brute-force canonical form, as nodes and as text, and its outcome.
fn check(brute: &mut Brute, sample: &Sample) {
    let tree = brute.tree(sample);
    let canonical = brute.canonical(tree);
    for method in METHODS {
        let listing = solver(Play::Normal, method).canonical_form(&sample.position());
        let listing = listing.unwrap();
        assert_eq!(brute.listed(&listing), canonical, "{method:?} {sample:?}");
        if let Some(text) = listing.text {
            assert_eq!(brute.read(&text), canonical, "{text} {sample:?}");
        }
        let outcome = brute.outcome(tree, Play::Normal);
        assert_eq!(sample.outcome(Play::Normal, method), outcome, "{sample:?}");
    }
}

fn check_all(samples: impl Iterator<Item = Sample>) {
    let mut brute = Brute::new();
    samples.for_each(|sample| check(&mut brute, &sample));
}

fn webs(count: u64, size: u64, colours: &[Colour]) -> impl Iterator<Item = Sample> {
    (0..count).map(move |seed| Sample::web(&mut Draw::new(seed), size, colours))
}

#[test]
fn the_pipeline_and_the_search_equal_brute_force() {
    check_all(samples(1500, 9, ANY));
}

#[test]
fn red_and_blue_positions_equal_brute_force() {
    check_all(samples(500, 10, RED_BLUE));
}

#[test]
fn fusion_gives_the_nimber_of_a_green_graph() {
    check_all(samples(300, 10, GREEN));
}

#[test]
fn jungles_equal_brute_force() {
    check_all(samples(600, 9, ANY).map(|sample| sample.grounded_in(GREEN)));
}

/// Most of these graphs' subgraphs are never valued, nor is the largest block of a sum.
#[test]
fn gift_horses_change_nothing_in_a_jungles_value() {
    for (seed, web) in (0..).zip(webs(30, 13, ANY)) {
        let draw = &mut Draw::new(seed);
        let other = Sample::grown(draw, 3, ANY, 1);
        let sample = match seed % 3 {
            0 => web,
            1 => web.carrying(2, &other),
            _ => web.beside(&other),
        };
        let sample = sample.grounded_in(GREEN);
        let [by_guesses, by_tree] = METHODS.map(|method| {
            let outcome = sample.outcome(Play::Normal, method);
            (sample.summary(method), outcome)
        });
        assert_eq!(by_guesses, by_tree, "{sample:?}");
    }
}

#[test]
fn who_wins_a_jungle_needs_no_value_that_is_out_of_reach() {
    let winner = |sample: &Sample| {
        let mut solver = Solver::new(
            Play::Normal,
            Method::Theorems,
            &Budget::fixed(1 << 28, 1 << 26),
        );
        solver.evaluate(&sample.position(), false).unwrap().outcome
    };
    let left = Outcome::Always(Player::Left);

    let web = Sample::web(&mut Draw::new(0), 60, &[Colour::Blue]).edges;
    let web = web
        .iter()
        .map(|edge| (edge.ends[0] + 2, edge.ends[1] + 2, edge.colour));
    let feet = [(0, 1, Colour::Green), (0, 2, Colour::Green)];
    let ties = [10, 20, 30].map(|vertex| (1, vertex, Colour::Red));
    assert_eq!(winner(&Sample::of(web.chain(feet).chain(ties))), left);

    let web = Sample::web(&mut Draw::new(0), 12, ANY).grounded_in(GREEN);
    let garden = Sample::stalks(&"GB GGBB GGGB GR GGGGBBB ".repeat(2000));
    assert_eq!(winner(&web.beside(&garden)), left);
}

#[test]
fn who_wins_is_the_same_without_the_value() {
    let jungles = webs(25, 13, ANY).map(|web| web.grounded_in(GREEN));
    let standard = samples(400, 18, ANY).map(|sample| sample.under(Rules::Standard));
    let red_blue = samples(300, 24, RED_BLUE).map(|sample| sample.under(Rules::Standard));
    for sample in jungles
        .chain(standard)
        .chain(red_blue)
        .chain(samples(300, 12, ANY))
    {
        let by_value = solver(Play::Normal, Method::Theorems).evaluate(&sample.position(), true);
        let outcome = sample.outcome(Play::Normal, Method::Theorems);
        assert_eq!(outcome, by_value.unwrap().outcome, "{sample:?}");
    }
}

#[test]
fn both_stops_are_the_value_without_the_green_edges() {
    for sample in samples(400, 10, ANY).map(|sample| sample.under(Rules::Standard)) {
        let greens = sample.edges.iter().filter(|it| it.colour == Colour::Green);
        let mountain = greens.fold(sample.clone(), |rest, edge| rest.without(edge.number));
        let (whole, number) = (
            sample.summary(Method::Search),
            mountain.summary(Method::Search),
        );
        assert!(number.is_number && whole.atomic_weight.is_some());
        assert_eq!([&whole.left_stop, &whole.right_stop], [&number.mean; 2]);
    }
}

#[test]
fn negating_the_colours_negates_the_value() {
    for sample in samples(400, 12, ANY) {
        let mut solver = solver(Play::Normal, Method::Theorems);
        let [value, negated] = [&sample, &sample.negative()].map(|it| {
            solver
                .evaluate(&it.position(), true)
                .unwrap()
                .value
                .unwrap()
        });
        assert_eq!(solver.games().unwrap().negative(value), Ok(negated));
    }
}

#[test]
fn renumbering_edges_and_vertices_changes_nothing() {
    let draw = &mut Draw::new(0);
    for sample in samples(400, 12, ANY) {
        let factor = 1 + draw.below(100);
        let mut renumbered = sample.changed(|edge| {
            edge.ends = [1, 0].map(|end| edge.ends[end] * factor % 101);
        });
        let edges = &mut renumbered.edges;
        edges.sort_by_cached_key(|edge| (edge.summand, draw.below(100)));
        let [before, after] = [&sample, &renumbered].map(|it| it.summary(Method::Theorems));
        assert_eq!(before, after, "{sample:?}");
    }
}

#[test]
fn comparison_is_the_order_of_the_game_trees() {
    let mut brute = Brute::new();
    let all: Vec<Sample> = samples(60, 5, ANY).collect();
    let mut seen = std::collections::HashSet::new();
    for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
        let b = b.under(a.rules);
        let (g, h) = (brute.tree(a), brute.tree(&b));
        let expected = match (brute.le(g, h), brute.le(h, g)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        };
        let found = solver(Play::Normal, Method::Theorems).compare(&a.position(), &b.position());
        assert_eq!(found, Ok(expected), "{a:?} {b:?}");
        seen.insert(expected);
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn the_literal_form_is_the_game_tree_and_is_zero_only_when_empty() {
    let mut brute = Brute::new();
    for sample in samples(600, 7, ANY) {
        let listing = solver(Play::Normal, Method::Theorems).literal_form(&sample.position());
        let listing = listing.unwrap();
        let tree = brute.tree(&sample);
        assert_eq!(brute.listed(&listing), tree, "{sample:?}");
        assert_eq!(tree == ZERO, sample.edges.is_empty());
        if let Some(text) = listing.text {
            assert_eq!(brute.read(&text), tree, "{text}");
        }
    }
}

#[test]
fn two_blue_ground_edges_under_uproot_are_not_the_sum_of_two_single_ones() {
    let one = Sample::of([(0, 1, Colour::Blue)]).under(Rules::Uproot);
    let two = Sample::of([(0, 1, Colour::Blue), (0, 2, Colour::Blue)]).under(Rules::Uproot);
    let texts = [two, one.beside(&one)].map(|sample| {
        let listing = solver(Play::Misere, Method::Theorems).literal_form(&sample.position());
        listing.unwrap().text.unwrap()
    });
    assert_eq!(texts, ["{1|1}", "2"]);
}

#[test]
fn a_red_and_blue_stalk_is_worth_its_sign_expansion() {
    for seed in 0..200 {
        let draw = &mut Draw::new(seed);
        let colours: Vec<Colour> = (0..45).map(|_| pick(draw, RED_BLUE)).collect();
        let (mut expected, mut worth) = (0.0, 1.0);
        for &colour in &colours {
            if worth < 1.0 || colour != colours[0] {
                worth /= 2.0;
            }
            expected += if colour == Colour::Blue {
                worth
            } else {
                -worth
            };
        }
        let stalk = Sample::of((0..).zip(colours).map(|(at, colour)| (at, at + 1, colour)));
        assert_eq!(fraction(&stalk.summary(Method::Theorems).mean), expected);
    }
}

#[test]
fn a_budget_gives_the_whole_value_or_none() {
    let sample = Sample::web(&mut Draw::new(1), 12, ANY).grounded_in(GREEN);
    let whole = Ok(sample.summary(Method::Theorems));
    let within = |work, memory| {
        let mut solver = Solver::new(Play::Normal, Method::Theorems, &Budget::fixed(work, memory));
        let value = solver.evaluate(&sample.position(), true)?.value.unwrap();
        solver.games()?.summary(value)
    };
    assert_eq!(within(0, usize::MAX), Err(Exhausted::Time));
    assert_eq!(within(u64::MAX, 1 << 10), Err(Exhausted::Memory));
    for bits in 10..=32 {
        for found in [within(1 << bits, usize::MAX), within(u64::MAX, 1 << bits)] {
            assert!(found == whole || found.is_err() && bits < 32);
        }
    }
}
