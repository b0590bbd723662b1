//! A Hackenbush position: blue is solid, red is dashed and green is dotted.

use std::f64::consts::PI;

use super::geometry::{Point, point};
use super::layout::{BADGE, GROUND_Y, Layout};
use super::scene::{BLUE, FAINT, GOLD, GREEN, INK, PAPER, Pen, QUIET, RED, Scene};
use crate::domain::hackenbush::{Colour, Position};
use crate::domain::text::counted;

/// What is shown besides the edges.
#[derive(Default)]
pub struct Annotations {
    pub numbers: bool,
    /// The numbers of the edges to star.
    pub starred: Vec<u32>,
}

/// What stands of a position. The `layout` may be that of an earlier position of the same game.
pub fn draw(position: &Position, layout: &Layout, marks: &Annotations) -> Scene {
    let edges = counted(position.edge_count(), "edge");
    let mut scene = Scene::new(format!("Hackenbush: {edges}"));
    scene.bounds = layout.bounds;
    let standing: Vec<_> = position.standing().collect();
    let drawn =
        || (layout.edges.iter()).filter(|it| standing.binary_search(&it.edge.number).is_ok());

    for placed in drawn() {
        scene.curve(&placed.curve, pen(placed.edge.colour));
    }
    let (left, right) = (layout.bounds.left, layout.bounds.right);
    let ground = point((left + right) / 2.0, GROUND_Y + 3.0);
    scene.bar(ground, [right - left, 6.0], FAINT, Pen::solid(QUIET, 1.0));
    let mut joints: Vec<_> = drawn().flat_map(|placed| placed.edge.ends).collect();
    joints.sort_unstable();
    joints.dedup();
    for joint in joints.into_iter().filter(|&joint| joint > 0) {
        scene.disc(layout.joints[joint], 4.0, PAPER, Pen::solid(INK, 1.6));
    }

    let is_starred = |number| marks.starred.contains(&number);
    let labelled = || drawn().filter(|placed| marks.numbers || is_starred(placed.edge.number));
    for placed in labelled().filter(|placed| placed.label != placed.anchor) {
        scene.line(&[placed.anchor, placed.label], Pen::solid(QUIET, 0.8));
    }
    for placed in labelled() {
        if is_starred(placed.edge.number) {
            let radius = if marks.numbers { 16.0 } else { 12.0 };
            scene.polygon(&star(placed.label, radius), GOLD, Pen::solid(INK, 1.0));
        } else {
            let ring = Pen::solid(pen(placed.edge.colour).colour, 1.2);
            scene.disc(placed.label, BADGE, PAPER, ring);
        }
    }
    for placed in drawn().filter(|_| marks.numbers) {
        let number = placed.edge.number;
        let size = if number < 100 { 11.0 } else { 9.0 };
        scene.text(placed.label, &number.to_string(), size, INK);
    }
    scene
}

fn pen(colour: Colour) -> Pen {
    match colour {
        Colour::Blue => Pen::solid(BLUE, 3.5),
        Colour::Red => Pen::solid(RED, 3.5).dashed(6.0, 6.5),
        Colour::Green => Pen::solid(GREEN, 4.0).dashed(0.1, 6.0),
    }
}

fn star(centre: Point, radius: f64) -> [Point; 10] {
    std::array::from_fn(|corner| {
        centre.away(
            corner as f64 * PI / 5.0,
            [radius, 0.56 * radius][corner % 2],
        )
    })
}
