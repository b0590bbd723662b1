//! Coloured edges on numbered vertices, of which 0 is the ground.

mod cuts;
mod mountain;
mod shapes;
mod walk;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::Sum;

use smallvec::SmallVec;

pub(super) use self::mountain::{evident_winner, in_mountain, mountain_and_jungle};
pub(super) use self::shapes::{Extent, Remains, Shape, ShapePart, Shapes, Structure};
pub(super) use self::walk::{Groups, Walk};
use crate::domain::game::{Player, Strides};

pub(super) const GROUND: usize = 0;

const FEW_VERTICES: usize = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    Blue,
    Red,
    Green,
}

impl Colour {
    /// Every word for a colour.
    pub const WORDS: [(&str, Self); 8] = [
        ("blue", Self::Blue),
        ("red", Self::Red),
        ("green", Self::Green),
        ("B", Self::Blue),
        ("R", Self::Red),
        ("G", Self::Green),
        ("L", Self::Blue),
        ("E", Self::Green),
    ];

    pub fn named(word: &str) -> Option<Self> {
        let mut words = Self::WORDS.into_iter();
        words.find_map(|(name, colour)| name.eq_ignore_ascii_case(word).then_some(colour))
    }

    pub(super) fn of(player: Player) -> Self {
        [Self::Blue, Self::Red][player]
    }

    /// The only player who may cut it; green belongs to both.
    pub(super) fn owner(self) -> Option<Player> {
        match self {
            Self::Blue => Some(Player::Left),
            Self::Red => Some(Player::Right),
            Self::Green => None,
        }
    }

    pub(super) fn is_cut_by(self, player: Player) -> bool {
        self != Self::of(player.opponent())
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::WORDS[*self as usize].0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    /// The lower number first, so that ground edges sort first.
    ends: [u32; 2],
    pub colour: Colour,
    /// How many identical edges this stands for. Only [`compact`] makes it more than one.
    pub copies: u32,
}

/// One word for each edge, since the searches hash a great many.
impl Hash for Edge {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [a, b] = self.ends.map(u64::from);
        state.write_u64(a << 40 ^ b << 16 ^ u64::from(self.copies) << 2 ^ self.colour as u64);
    }
}

impl Edge {
    pub fn new([a, b]: [usize; 2], colour: Colour) -> Self {
        let ends = [a.min(b) as u32, a.max(b) as u32];
        Self {
            ends,
            colour,
            copies: 1,
        }
    }

    pub fn ends(self) -> [usize; 2] {
        self.ends.map(|end| end as usize)
    }

    pub fn other_end(self, end: usize) -> usize {
        (self.ends[0] ^ self.ends[1]) as usize ^ end
    }

    pub fn is_loop(self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub fn is_green(self) -> bool {
        self.colour == Colour::Green
    }

    pub fn touches_ground(self) -> bool {
        self.ends()[0] == GROUND
    }

    pub fn renamed(self, name: impl FnMut(usize) -> usize) -> Self {
        Self {
            copies: self.copies,
            ..Self::new(self.ends().map(name), self.colour)
        }
    }
}

/// One more than the highest vertex.
pub(super) fn vertex_count(edges: &[Edge]) -> usize {
    let highest = edges.iter().map(|edge| edge.ends()[1]).max();
    highest.unwrap_or(GROUND) + 1
}

/// The edges in sorted order with their copies counted, on vertices numbered from `root` as the
/// ground and without gaps, and each vertex's former number. Order is kept, so any way of reaching
/// a subgraph gives one result.
pub(super) fn compact(root: usize, edges: &[Edge]) -> (Vec<Edge>, Vec<usize>) {
    let mut former = Vec::with_capacity(2 * edges.len() + 1);
    former.push(root);
    let ends = edges.iter().flat_map(|edge| edge.ends());
    let ends = ends.filter(|&end| end != root);
    let renamed = |name: &dyn Fn(usize) -> usize| edges.iter().map(|it| it.renamed(name)).collect();
    // A table of every vertex is quickest, unless this is a small part of a large graph.
    let mut edges: Vec<Edge> = match vertex_count(edges) {
        vertices @ ..=FEW_VERTICES => {
            let mut names = [0_u8; FEW_VERTICES];
            ends.for_each(|end| names[end] = 1);
            for (vertex, name) in names[..vertices]
                .iter_mut()
                .enumerate()
                .filter(|it| *it.1 != 0)
            {
                *name = former.len() as u8;
                former.push(vertex);
            }
            renamed(&|end| names[end].into())
        }
        _ => {
            former.extend(ends);
            former[1..].sort_unstable();
            former.dedup();
            renamed(&|end| former[1..].binary_search(&end).map_or(GROUND, |at| at + 1))
        }
    };
    edges.sort_unstable();
    edges.dedup_by(|later, first| {
        let same = (later.ends, later.colour) == (first.ends, first.colour);
        first.copies += if same { later.copies } else { 0 };
        same
    });
    (edges, former)
}

/// Removes one copy of an edge.
pub(super) fn remove_one(edges: &mut Vec<Edge>, index: usize) {
    edges[index].copies -= 1;
    if edges[index].copies == 0 {
        edges.remove(index);
    }
}

/// The edges at each vertex, by index.
#[derive(Debug)]
pub(super) struct Incidence {
    starts: Vec<u32>,
    edges: Vec<u32>,
}

impl Incidence {
    pub fn new(edges: &[Edge]) -> Self {
        let mut starts = vec![0; vertex_count(edges) + 1];
        for end in edges.iter().flat_map(|edge| edge.ends()) {
            starts[end] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut indices = vec![0; 2 * edges.len()];
        for (index, edge) in edges.iter().enumerate().rev() {
            for end in edge.ends() {
                starts[end] -= 1;
                indices[starts[end] as usize] = index as u32;
            }
        }
        Self {
            starts,
            edges: indices,
        }
    }

    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// A loop is listed twice.
    pub fn at(&self, vertex: usize) -> &[u32] {
        &self.edges[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}

/// Which vertices can be reached from the ground along the edges whose indices are `usable`.
pub(super) fn grounded(edges: &[Edge], usable: impl Fn(usize) -> bool) -> Vec<bool> {
    // Union-find, in which a vertex points to a lower one, so that the ground stays a root.
    let mut lower: SmallVec<[u32; 64]> = (0..vertex_count(edges) as u32).collect();
    let lower = &mut lower[..];
    for index in (0..edges.len()).filter(|&index| usable(index)) {
        let [a, b] = edges[index].ends().map(|mut end| {
            while lower[end] as usize != end {
                lower[end] = lower[lower[end] as usize];
                end = lower[end] as usize;
            }
            end
        });
        lower[a.max(b)] = a.min(b) as u32;
    }
    let mut reached = vec![true; lower.len()];
    for vertex in GROUND + 1..lower.len() {
        reached[vertex] = lower[vertex] as usize != vertex && reached[lower[vertex] as usize];
    }
    reached
}

/// How many edges of each colour touch the ground.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GroundEdges([u32; 3]);

impl GroundEdges {
    pub(super) fn among(edges: &[Edge]) -> Self {
        let mut counts = Self::default();
        for edge in edges.iter().filter(|edge| edge.touches_ground()) {
            counts.0[edge.colour as usize] += edge.copies;
        }
        counts
    }

    pub fn count(self, colour: Colour) -> u32 {
        self.0[colour as usize]
    }

    pub(super) fn total(self) -> u32 {
        self.0.iter().sum()
    }

    pub(super) fn are_green(self) -> bool {
        self.total() == self.count(Colour::Green)
    }

    pub(super) fn times(self, copies: u32) -> Self {
        Self(self.0.map(|count| count * copies))
    }

    /// The counts once `edge`, wherever it stood, is gone. No other ground edge can fall with it.
    pub(super) fn without(mut self, edge: Edge) -> Self {
        self.0[edge.colour as usize] -= u32::from(edge.touches_ground());
        self
    }

    /// Whether Uproot's proviso holds and there is a blue or red edge to use it on.
    pub(super) fn allow_uprooting(self) -> bool {
        self.total() >= 2 && !self.are_green()
    }

    /// With no green on the ground, each player's stride is their number of ground edges.
    pub(super) fn strides(self) -> Option<Strides> {
        let [blue, red, green] = self.0;
        (green == 0).then_some(Strides([blue, red]))
    }
}

impl Sum for GroundEdges {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| {
            Self(std::array::from_fn(|colour| sum.0[colour] + part.0[colour]))
        })
    }
}

/// Removes edges that end in a leaf until none is left, and returns the rest. Each goes to `prune`
/// with its lower end, after all that stood on it.
pub(super) fn prune_leaves<E>(
    edges: &[Edge],
    mut prune: impl FnMut(usize, Edge) -> Result<(), E>,
) -> Result<Vec<Edge>, E> {
    // A vertex's degree, and the XOR of its edges' indices, which at a leaf is its one edge.
    let mut ties = vec![(0_u32, 0_u32); vertex_count(edges)];
    for (index, edge) in edges.iter().enumerate() {
        for end in edge.ends() {
            ties[end] = (ties[end].0 + 1, ties[end].1 ^ index as u32);
        }
    }
    for latest in (GROUND + 1..ties.len()).rev() {
        let mut leaf = latest;
        // An earlier vertex waits for its own turn, so that the memory is read in order.
        while leaf >= latest
            && let (1, index) = ties[leaf]
        {
            let twig = edges[index as usize];
            let foot = twig.other_end(leaf);
            prune(foot, twig)?;
            ties[leaf].0 = 0;
            ties[foot] = (ties[foot].0 - 1, ties[foot].1 ^ index);
            leaf = foot;
        }
    }
    let stands = |edge: &&Edge| edge.ends().iter().all(|&end| ties[end].0 > 0);
    Ok(edges.iter().filter(stands).copied().collect())
}
