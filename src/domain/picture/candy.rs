//! A ring of children, and how their counts close in on each other.

use std::f64::consts::{PI, TAU};

use super::geometry::{Curve, Point, point};
use super::scene::{BLUE, FAINT, GOLD, INK, Pen, QUIET, RED, Scene, text_width};
use crate::domain::budget::{Budget, Exhausted};
use crate::domain::candy::{Direction, Ring, Rounds, Spread};
use crate::domain::text::counted;

pub const MOST_CHILDREN: usize = 200;
/// A plot of more rounds than this shows evenly spaced ones.
const MOST_SAMPLES: u64 = 400;
const PLOT: Point = point(420.0, 220.0);

/// The children sit anticlockwise from the top, facing inwards, and arrows show who passes to whom.
pub fn ring(candies: &[u64], direction: Direction, round: u64) -> Scene {
    let children = candies.len();
    let mut scene = Scene::new(format!("Candy: a ring of {children}, after round {round}"));
    let fullest = candies.iter().max().unwrap_or(&0).to_string();
    let seat = (text_width(&fullest, 15.0) / 2.0 + 5.0).max(18.0);
    let apart = TAU / children as f64;
    let needed = (seat + 14.0) / libm::sin(PI / children.max(2) as f64);
    let radius = needed.max(seat + 50.0);
    let centre = Point::default();
    for (child, count) in candies.iter().enumerate() {
        let bearing = -apart * child as f64;
        let place = centre.away(bearing, radius);
        scene.disc(place, seat, GOLD, Pen::solid(INK, 1.2));
        scene.text(place, &count.to_string(), 15.0, INK);
        let outside = place.away(bearing, seat + 12.0);
        scene.text(outside, &child.to_string(), 10.0, QUIET);
        if children > 1 {
            let turn = if direction == Direction::Left {
                1.0
            } else {
                -1.0
            };
            let clear = (seat + 4.0) / radius;
            let [start, end] = [clear, apart - clear].map(|angle| bearing + turn * angle);
            let sag = radius * (1.0 - libm::cos(apart / 2.0 - clear));
            let [start, end] = [start, end].map(|bearing| centre.away(bearing, radius));
            scene.arrow(&Curve::bow(start, end, 2.0 * turn * sag));
        }
    }
    if round > 0 {
        scene.text(centre, &format!("round {round}"), 12.0, QUIET);
    }
    scene
}

/// The least and the greatest count, from the start until they meet.
pub fn plot(ring: Ring, budget: &Budget) -> Result<Scene, Exhausted> {
    let mut rounds = Rounds::new(ring);
    let outcome = rounds.clone().finish(budget)?;
    let mut samples = vec![(0, rounds.spread())];
    while rounds.round() < outcome.rounds {
        rounds.advance(outcome.rounds.div_ceil(MOST_SAMPLES), budget)?;
        samples.push((rounds.round(), rounds.spread()));
    }
    let Spread { min, max, .. } = samples[0].1;
    let length = counted(outcome.rounds, "round");
    let mut scene = Scene::new(format!(
        "Candy: the least and greatest counts over {length}"
    ));
    let place = |round: u64, count: u64| {
        let across = round as f64 / outcome.rounds.max(1) as f64;
        let up = (count - min) as f64 / (max - min).max(1) as f64;
        point(PLOT.x * across, -14.0 - PLOT.y * up)
    };
    let axes = [
        point(0.0, -28.0 - PLOT.y),
        point(0.0, 0.0),
        point(PLOT.x, 0.0),
    ];
    let (axis, grid) = (Pen::solid(INK, 1.0), Pen::solid(FAINT, 0.5));
    for count in ticks(min, max) {
        let level = place(0, count);
        scene.line(&[level, level.moved(PLOT.x, 0.0)], grid);
        scene.text_before(level, &count.to_string(), 11.0, INK);
    }
    for round in ticks(0, outcome.rounds) {
        let foot = point(place(round, min).x, 0.0);
        scene.line(&[foot, foot.moved(0.0, 4.0)], axis);
        scene.text(foot.moved(0.0, 14.0), &round.to_string(), 11.0, INK);
    }
    scene.line(&axes, axis);
    scene.text(point(PLOT.x / 2.0, 32.0), "round", 12.0, QUIET);
    scene.text(axes[0].moved(0.0, -12.0), "candies", 12.0, QUIET);

    let mut series = |name, pen, key_x, count: fn(Spread) -> u64| {
        let corners = samples
            .iter()
            .map(|&(round, spread)| place(round, count(spread)));
        scene.line(&corners.collect::<Vec<_>>(), pen);
        let key = axes[0].moved(key_x, -12.0);
        scene.line(&[key, key.moved(26.0, 0.0)], pen);
        scene.text_before(key, name, 12.0, QUIET);
    };
    let dashed = Pen::solid(RED, 2.2).dashed(5.0, 5.0);
    series("greatest", dashed, 300.0, |spread| spread.max);
    series("least", Pen::solid(BLUE, 2.2), 394.0, |spread| spread.min);
    let (end, each) = (
        place(outcome.rounds, outcome.each),
        outcome.each.to_string(),
    );
    scene.disc(end, 3.0, INK, axis);
    let beside = end.moved(8.0 + text_width(&each, 12.0) / 2.0, 0.0);
    scene.text(beside, &each, 12.0, INK);
    Ok(scene)
}

/// A few round numbers in a range: the multiples of 1, 2 or 5 times a power of ten.
fn ticks(low: u64, high: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = steps.find(|step| (high - low) / step < 7).unwrap_or(1);
    (low.div_ceil(step)..=high / step).map(move |multiple| multiple * step)
}
