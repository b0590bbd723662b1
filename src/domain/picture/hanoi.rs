//! Disks on their pegs.

use super::geometry::{Curve, point};
use super::scene::{FAINT, INK, Pen, QUIET, Scene};
use crate::domain::hanoi::{Peg, Puzzle, State, Variant};
use crate::domain::text::counted;

pub const MOST_DISKS: usize = 100;

const THICKNESS: f64 = 16.0;
/// Odd and even disks, which differ in grey too.
const SHADES: [&str; 2] = ["#a9c3f0", "#eef3fc"];

pub fn draw(puzzle: &Puzzle, state: &State) -> Scene {
    let (disks, pegs) = (state.disks(), puzzle.pegs().count());
    let (what, on) = (counted(disks, "disk"), counted(pegs, "peg"));
    let mut scene = Scene::new(format!("Towers of Hanoi: {what} on {on}"));
    let growth = (100.0 / disks.max(1) as f64).clamp(4.0, 18.0);
    let width = |disk: f64| 24.0 + growth * disk;
    let pitch = width(disks.max(3) as f64) + 14.0;
    let across = |peg: Peg| pitch * f64::from(peg);
    let (outline, height) = (Pen::solid(INK, 1.0), THICKNESS * (disks + 1) as f64);

    for peg in 0..pegs {
        let foot = point(across(peg), 0.0);
        scene.line(&[foot, foot.moved(0.0, -height)], Pen::solid(FAINT, 5.0));
        let name = format!("{} ({})", char::from(b'A' + peg), puzzle.pegs().number(peg));
        scene.text(foot.moved(0.0, 20.0), &name, 13.0, INK);
    }
    let base = point(across(pegs - 1) / 2.0, 3.0);
    scene.bar(base, [across(pegs), 6.0], FAINT, outline);
    let mut heights = vec![0.0; pegs.into()];
    for (index, &peg) in state.pegs().iter().enumerate().rev() {
        let below = &mut heights[usize::from(peg)];
        let centre = point(across(peg), -*below - THICKNESS / 2.0);
        *below += THICKNESS;
        let size = [width(index as f64 + 1.0), THICKNESS];
        scene.bar(centre, size, SHADES[index % 2], outline);
        scene.text(centre, &(index + 1).to_string(), 11.0, INK);
    }
    if puzzle.variant() != Variant::Classic {
        arrows(&mut scene, puzzle, pitch);
    }
    scene
}

/// An arrow under the pegs for each move that the board allows, with its cost if it has one.
fn arrows(scene: &mut Scene, puzzle: &Puzzle, pitch: f64) {
    let board = puzzle.board();
    for (from, to) in board.allowed() {
        // Longer arrows pass under shorter ones. A way back shares the line, if it costs the same.
        let is_apart = board.allows(to, from) && board.cost(to, from) != board.cost(from, to);
        let lane = f64::from(2 * from.abs_diff(to) - 2 + u8::from(is_apart && to < from));
        let side = if from < to { 1.0 } else { -1.0 };
        let inset = side * (52.0 / (lane + 2.0) - 4.0);
        let start = point(pitch * f64::from(from) + inset, 21.0 + 5.0 * lane.min(3.0));
        let end = point(pitch * f64::from(to) - inset, start.y);
        let curve = Curve::bow(start, end, -side * (14.0 + 14.0 / lane.max(1.0)) * lane);
        scene.arrow(&curve);
        if board.has_costs() {
            let cost = board.cost(from, to).to_string();
            scene.text(curve.at(0.5).moved(0.0, -7.0), &cost, 10.0, QUIET);
        }
    }
}
