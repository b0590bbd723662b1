//! Red and blue graphs with cycles: the threshold search against the game tree, and against itself.

use tripos::domain::budget::Budget;
use tripos::domain::draw::Draw;
use tripos::domain::game::{Dyadic, Outcome, Player};
use tripos::domain::hackenbush::{Colour, Method, Play, Solver};

use crate::sample::{METHODS, RED_BLUE, Sample, pick, solver};

fn check(sample: &Sample) {
    let [pipeline, search] = METHODS.map(|method| sample.summary(method));
    assert_eq!(pipeline, search, "{sample:?}");
    let sign =
        Player::favoured_by(value(&mut solver(Play::Normal, Method::Theorems), sample).sign());
    let outcome = sample.outcome(Play::Normal, Method::Theorems);
    assert_eq!(
        outcome,
        sign.map_or(Outcome::Previous, Outcome::Always),
        "{sample:?}"
    );
}

fn value(solver: &mut Solver, sample: &Sample) -> Dyadic {
    let value = solver.value(&sample.position()).unwrap();
    solver.games().unwrap().as_number(value).unwrap().clone()
}

/// Too large for the game tree, a value must still be the simplest between its options'.
fn check_against_options(sample: &Sample) {
    let shared = &mut solver(Play::Normal, Method::Theorems);
    let [left, right] = Player::BOTH.map(|player| {
        let options = sample.legal(player).into_iter();
        let values = options.map(|edge| value(shared, &sample.without(edge.number)));
        values.max_by(|a, b| player.view(a.cmp(b)))
    });
    let whole = value(&mut solver(Play::Normal, Method::Theorems), sample);
    assert_eq!(
        Dyadic::simplest_between(left.as_ref(), right.as_ref()),
        whole
    );
}

fn stalk(draw: &mut Draw, height: u64) -> Sample {
    Sample::of((0..height).map(|at| (at, at + 1, pick(draw, RED_BLUE))))
}

fn ladder(draw: &mut Draw, rungs: u64) -> Sample {
    let rails = (1..=2 * rungs).map(|top| (top.saturating_sub(2), top));
    let across = (1..=rungs).map(|rung| (2 * rung - 1, 2 * rung));
    Sample::of(
        rails
            .chain(across)
            .map(|(a, b)| (a, b, pick(draw, RED_BLUE))),
    )
}

#[test]
fn threshold_search_equals_the_search_of_every_subgraph() {
    for seed in 0..60 {
        let draw = &mut Draw::new(seed);
        check(&Sample::web(draw, 14, RED_BLUE));
        check(&Sample::grown(draw, 14, RED_BLUE, 2));
        check(&ladder(draw, 4));
    }
}

#[test]
fn parallel_edges_and_loops_are_counted_rightly() {
    for seed in 0..300 {
        let draw = &mut Draw::new(seed);
        let mut edges = Vec::new();
        for (a, b, least) in [
            (0, 1, 1),
            (1, 2, 1),
            (2, 0, 0),
            (1, 2, 0),
            (2, 2, 0),
            (1, 1, 0),
        ] {
            let copies = least + draw.below(4);
            edges.extend(vec![(a, b, pick(draw, RED_BLUE)); copies as usize]);
        }
        check(&Sample::of(edges));
    }
}

#[test]
fn a_long_tail_is_only_a_longer_number() {
    for seed in 0..12 {
        let draw = &mut Draw::new(seed);
        let web = Sample::web(draw, 7, RED_BLUE);
        check(&web.carrying(1 + seed % 4, &stalk(draw, 40 + 4 * seed)));
    }
    let draw = &mut Draw::new(0);
    let web = Sample::web(draw, 4, RED_BLUE).carrying(1, &stalk(draw, 48));
    check(&web.carrying(2, &stalk(draw, 45)));
}

#[test]
fn a_web_with_a_long_tail_lies_between_its_options() {
    for seed in 0..3 {
        let draw = &mut Draw::new(seed);
        check_against_options(&Sample::web(draw, 20, RED_BLUE).carrying(5, &stalk(draw, 40)));
    }
}

#[test]
fn a_long_ring_has_its_value() {
    let draw = &mut Draw::new(0);
    for size in [40, 64, 130] {
        let edge = |at| (at, (at + 1) % size, pick(draw, RED_BLUE));
        check(&Sample::of((0..size).map(edge)));
    }
}

/// One pass over the cuts must bound the value, and not one pass for each of its many signs.
#[test]
fn a_long_ring_takes_work_quadratic_in_its_length() {
    let (draw, size) = (&mut Draw::new(0), 500);
    let ring = Sample::of((0..size).map(|at| (at, (at + 1) % size, pick(draw, RED_BLUE))));
    let budget = Budget::fixed(40 * size * size, 1 << 26);
    let solver = &mut Solver::new(Play::Normal, Method::Theorems, &budget);
    assert!(value(solver, &ring).places() > 20);
}

#[test]
fn a_large_value_lies_between_its_options_and_survives_negation_and_renumbering() {
    for seed in 0..6 {
        let draw = &mut Draw::new(seed);
        let sample = match seed % 2 {
            0 => Sample::web(draw, 24, RED_BLUE),
            _ => ladder(draw, 9),
        };
        let fresh = |sample: &Sample| value(&mut solver(Play::Normal, Method::Theorems), sample);
        let whole = fresh(&sample);
        assert_eq!(fresh(&sample.negative()), -&whole);
        let mut renumbered = sample.changed(|edge| edge.ends = edge.ends.map(|end| end * 37 % 101));
        renumbered.edges.sort_by_cached_key(|_| draw.below(100));
        assert_eq!(fresh(&renumbered), whole);
        check_against_options(&sample);
    }
}

#[test]
fn a_value_rises_with_a_load_but_by_no_more_than_the_load() {
    for seed in 0..200 {
        let draw = &mut Draw::new(seed);
        let (web, vertex) = (Sample::web(draw, 7, RED_BLUE), 1 + draw.below(4));
        let loads = [3, 2].map(|height| stalk(draw, height));
        let search = |sample: &Sample| value(&mut solver(Play::Normal, Method::Search), sample);
        let mut both = loads.map(|load| [search(&load), search(&web.carrying(vertex, &load))]);
        both.sort();
        let [[less, with_less], [more, with_more]] = both;
        assert!(with_less < with_more, "{seed}");
        assert!(&with_more - &with_less <= &more - &less, "{seed}");
    }
}

/// Some loads are just within, and some just past, the largest and finest that a list of proofs holds.
#[test]
fn what_was_proved_under_other_loads_gives_the_same_value() {
    let short = ["", "B", "RR", "BR", "RBB"].map(Sample::stalks);
    let mut extreme = Vec::from(["BRRRRRRRR", "RBBBBBBBBR"].map(Sample::stalks));
    extreme.extend((126..130).map(|count| Sample::of(vec![(0, 0, Colour::Red); count])));
    for seed in 0..4 {
        let draw = &mut Draw::new(seed);
        let web = Sample::web(draw, 6, RED_BLUE);
        let [mut shared, mut search] = METHODS.map(|method| solver(Play::Normal, method));
        for load in extreme.iter().chain(&short).chain(&short) {
            let mut sample = web.carrying(1, load);
            for vertex in [2, 3] {
                sample = sample.carrying(vertex, &short[draw.below(5) as usize]);
            }
            let expected = value(&mut search, &sample);
            assert_eq!(value(&mut shared, &sample), expected, "{sample:?}");
        }
    }
}

/// With so many loads, a small block has more proofs than its list holds.
#[test]
fn a_small_block_under_many_trees_lies_between_its_options() {
    for seed in 0..3 {
        let draw = &mut Draw::new(seed);
        let web = Sample::web(draw, 12, RED_BLUE);
        check_against_options(&(1..8).fold(web, |web, at| web.carrying(at, &stalk(draw, 4))));
    }
}

/// Each leg's top is vertex `2 × leg`. The tops are joined into a tree, some through a new vertex.
fn redwood_tree(draw: &mut Draw, legs: u64) -> Vec<(u64, u64, Colour)> {
    let (mut edges, mut mattress) = (Vec::new(), vec![2]);
    for top in (1..=legs).map(|leg| 2 * leg) {
        edges.extend([(0, top - 1, Colour::Blue), (top - 1, top, Colour::Red)]);
        if top > 2 {
            let mut to = pick(draw, &mattress);
            if to <= 2 * legs && draw.below(3) == 0 {
                edges.push((to, 2 * legs + top, Colour::Red));
                to = 2 * legs + top;
                mattress.push(to);
            }
            edges.push((to, top, Colour::Red));
            mattress.push(top);
        }
    }
    edges
}

#[test]
fn redwood_trees_and_their_near_misses_equal_the_search_of_every_subgraph() {
    for seed in 0..400 {
        let draw = &mut Draw::new(seed);
        let mut edges = redwood_tree(draw, 2 + seed % 3);
        for fresh in (100..).take(draw.below(3) as usize) {
            let at = draw.below(edges.len() as u64) as usize;
            let ((from, to, colour), (_, other, _)) = (edges[at], pick(draw, &edges));
            match draw.below(6) {
                0 | 1 => edges.push((to, fresh, Colour::Red)),
                2 => edges.push((to, pick(draw, &[fresh, other, 0]), pick(draw, RED_BLUE))),
                3 => edges[at].2 = pick(draw, RED_BLUE),
                4 => drop(edges.splice(at..=at, [(from, fresh, colour), (fresh, to, Colour::Red)])),
                _ => edges.extend([(0, fresh, Colour::Blue), (fresh, to, Colour::Red)]),
            }
        }
        let sample = Sample::of(edges);
        check(&if seed % 2 == 0 {
            sample
        } else {
            sample.negative()
        });
    }
}

#[test]
fn a_redwood_tree_is_worth_a_half_at_any_size() {
    let tree = Sample::of(redwood_tree(&mut Draw::new(1), 500));
    let mut solver = Solver::new(
        Play::Normal,
        Method::Theorems,
        &Budget::fixed(1 << 26, 1 << 26),
    );
    assert_eq!(value(&mut solver, &tree), Dyadic::unit(1));
}
