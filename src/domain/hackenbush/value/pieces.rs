//! Pieces: shapes with a value hanging from each vertex, numbered for use in memos.

use smallvec::SmallVec;

use super::values::{Value, Values};
use crate::domain::budget::{Budget, Exhausted, Id, Interner};
use crate::domain::game::Player;
use crate::domain::hackenbush::graph::{Colour, Edge, GROUND, GroundEdges, Shape, Shapes};

/// A value for each vertex of a shape.
pub type Loads = SmallVec<[Value; 32]>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(pub(super) Id);

/// What a move does to a piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Change {
    Remove { index: u32 },
    Reload { vertex: u32, value: Value },
}

/// A move in a piece, and the edge it removes. A move in a load is like cutting a loop there.
#[derive(Debug, Clone, Copy)]
pub struct PieceMove {
    pub change: Change,
    pub edge: Edge,
}

#[derive(Debug)]
pub struct Pieces {
    pub shapes: Shapes,
    /// Each piece's loads. The ground has none, so its slot holds the shape's number.
    lists: Interner<Value>,
}

impl Pieces {
    pub fn new(budget: &Budget) -> Self {
        Self {
            shapes: Shapes::new(budget),
            lists: Interner::new(budget),
        }
    }

    /// The piece with these loads off the ground.
    #[inline]
    pub fn intern(&mut self, shape: Shape, loads: &[Value]) -> Result<Piece, Exhausted> {
        let mut list = Loads::from_slice(loads);
        list[GROUND] = Value(shape.0);
        self.lists.intern(&list).map(Piece)
    }

    /// One ground edge under a load.
    pub fn stem(&mut self, colour: Colour, load: Value) -> Result<Piece, Exhausted> {
        let shape = self.shapes.intern(&[Edge::new([GROUND, 1], colour)])?;
        self.intern(shape, &[Value::ZERO, load])
    }

    /// The colour and the load of a [`Pieces::stem`].
    pub fn as_stem(&self, piece: Piece) -> Option<(Colour, Value)> {
        match (self.edges(piece), self.lists.get(piece.0)) {
            (&[edge], &[_, load]) if edge.copies == 1 => Some((edge.colour, load)),
            _ => None,
        }
    }

    pub fn shape(&self, piece: Piece) -> Shape {
        Shape(self.lists.get(piece.0)[GROUND].0)
    }

    pub fn edges(&self, piece: Piece) -> &[Edge] {
        self.shapes.edges(self.shape(piece))
    }

    pub fn loads(&self, piece: Piece) -> Loads {
        let mut loads = Loads::from_slice(self.lists.get(piece.0));
        loads[GROUND] = Value::ZERO;
        loads
    }

    pub fn ground_edges(&self, piece: Piece) -> GroundEdges {
        let edges = self.edges(piece);
        GroundEdges::among(&edges[..edges.partition_point(|edge| edge.touches_ground())])
    }

    /// Both players' moves, ground edges first. Of identical edges only one is listed.
    pub fn moves(&self, piece: Piece, values: &mut Values) -> Result<Vec<PieceMove>, Exhausted> {
        let removal = |(&edge, index)| PieceMove {
            change: Change::Remove { index },
            edge,
        };
        let mut moves = Vec::with_capacity(2 * self.edges(piece).len());
        moves.extend(self.edges(piece).iter().zip(0..).map(removal));
        let loads = self.lists.get(piece.0).iter().zip(0..).skip(GROUND + 1);
        for (&load, vertex) in loads.filter(|&(&load, _)| load != Value::ZERO) {
            for player in Player::BOTH {
                let edge = Edge::new([vertex as usize; 2], Colour::of(player));
                let options = values.options(load, player)?.into_iter();
                let changes = options.map(|value| Change::Reload { vertex, value });
                moves.extend(changes.map(|change| PieceMove { change, edge }));
            }
        }
        Ok(moves)
    }
}
