//! Which edges a cut leaves hanging, and in what order the rest is valued.

use smallvec::{SmallVec, smallvec};

use super::{Edge, GROUND, Groups};

/// A loop counts as a bridge.
pub fn is_bridge(block: &[Edge]) -> bool {
    matches!(block, [edge] if edge.is_loop() || edge.copies == 1)
}

/// The longest path through an edge whose inner vertices have no other edges and are off the
/// ground: each edge's index, with the vertex before it.
pub fn chain(edges: &[Edge], vertices: usize, mut index: usize) -> SmallVec<[(usize, usize); 8]> {
    // Each vertex's degree, and the xor of its edges' indices.
    let mut ties: SmallVec<[(u32, u32); 64]> = smallvec![(0, 0); vertices];
    let ties = &mut ties[..];
    ties[GROUND].0 = 3;
    for (edge, index) in edges.iter().zip(0..) {
        // No cut leaves an edge hanging alone if it has a copy.
        let degree = if edge.copies == 1 { 1 } else { 3 };
        for end in edge.ends() {
            ties[end] = (ties[end].0 + degree, ties[end].1 ^ index);
        }
    }
    let mut from = edges[index].ends()[0];
    while let (2, both) = ties[from] {
        index ^= both as usize;
        from = edges[index].other_end(from);
    }
    let mut chain = SmallVec::new();
    loop {
        chain.push((from, index));
        from = edges[index].other_end(from);
        match ties[from] {
            (2, both) => index ^= both as usize,
            _ => return chain,
        }
    }
}

/// The blocks from the top down, except that the *main line* comes last: the largest block that has
/// only bridges under it, and then those bridges.
pub fn main_line_last(blocks: &Groups, vertices: usize) -> SmallVec<[usize; 8]> {
    let mut order: SmallVec<[usize; 8]> = (0..blocks.len()).rev().collect();
    if order.len() < 2 {
        return order;
    }
    // The bridge under each vertex that stands on bridges alone.
    let mut under = vec![None; vertices];
    let mut main = None;
    for group in 0..blocks.len() {
        let (foot, block) = blocks.get(group);
        if foot != GROUND && under[foot].is_none() {
            continue;
        }
        if !is_bridge(block) {
            main = main.max(Some((block.len(), group)));
        } else if !block[0].is_loop() {
            under[block[0].other_end(foot)] = Some(group);
        }
    }
    let mut is_on_line = vec![false; blocks.len()];
    let below = |&group: &usize| under[blocks.get(group).0];
    for group in std::iter::successors(main.map(|it| it.1), below) {
        is_on_line[group] = true;
    }
    order.sort_by_key(|&group| is_on_line[group]);
    order
}
