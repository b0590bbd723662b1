//! Values of shapes under their loads: the part of the pipeline that searches.

use smallvec::SmallVec;

use super::number::Number;
use super::pieces::{Change, Loads, Piece};
use super::threshold::Threshold;
use super::{Value, Valuer};
use crate::domain::budget::{Exhausted, Recursive};
use crate::domain::game::{Game, Options};
use crate::domain::hackenbush::graph::{Extent, GROUND, Remains, Shape, ShapePart, Structure};

impl Valuer {
    pub fn piece_value(&mut self, piece: Piece) -> Result<Value, Exhausted> {
        self.shape_value(self.pieces.shape(piece), &mut self.pieces.loads(piece))
    }

    /// The pieces on the ground that a change to one of them leaves.
    pub fn pieces_after(&mut self, piece: Piece, change: Change) -> Result<Vec<Piece>, Exhausted> {
        let (shape, mut loads) = (self.pieces.shape(piece), self.pieces.loads(piece));
        let Remains { arms, core } = match change {
            Change::Reload { vertex, value } => {
                loads[vertex as usize] = value;
                return Ok(vec![self.pieces.intern(shape, &loads)?]);
            }
            Change::Remove { .. } if self.pieces.as_stem(piece).is_some() => return Ok(Vec::new()),
            Change::Remove { index } => self.pieces.shapes.cut(shape, index as usize)?,
        };
        let mut pieces = Vec::new();
        for place in [arms[0], arms[1], core]
            .into_iter()
            .flat_map(Extent::places)
        {
            let shapes = &self.pieces.shapes;
            match shapes.part(place) {
                ShapePart::Bridge { foot, top, colour } if foot as usize == GROUND => {
                    pieces.push(self.pieces.stem(colour, loads[top as usize])?);
                }
                ShapePart::Block { shape, vertices }
                    if shapes.vertices(vertices)[0] as usize == GROUND =>
                {
                    let loads = loads_at(shapes.vertices(vertices), &loads);
                    pieces.push(self.pieces.intern(shape, &loads)?);
                }
                part => self.fold_part(part, &mut loads)?,
            }
        }
        Ok(pieces)
    }

    /// The nimber of a green block that carries only nimbers. Fusing its vertices makes each edge
    /// a loop, worth `*`.
    pub fn fused(&self, block: Piece) -> Option<u32> {
        let mut edges = self.pieces.edges(block).iter();
        let parity = edges.try_fold(0, |sum, it| it.is_green().then_some(sum ^ it.copies & 1))?;
        let add = |sum, &load| Some(sum ^ self.values.as_nimber(load)?);
        self.pieces.loads(block).iter().try_fold(parity, add)
    }

    pub(super) fn threshold(&mut self) -> Threshold<'_> {
        Threshold {
            shapes: &mut self.pieces.shapes,
            numbers: &mut self.values.numbers,
            merit: &mut self.merit,
            memory: &mut self.threshold_memory,
        }
    }

    /// The value of a shape and all its loads, which it uses up.
    pub(super) fn shape_value(
        &mut self,
        shape: Shape,
        loads: &mut Loads,
    ) -> Result<Value, Exhausted> {
        let value = match self.pieces.shapes.structure(shape)? {
            Structure::Compound(parts) | Structure::Mixed(parts) => {
                self.descend(0, |valuer| valuer.fold_parts(parts, loads))?;
                Value::ZERO
            }
            Structure::RedBlue => self.mountain_value(shape, loads)?,
            Structure::Jungle => {
                let piece = self.pieces.intern(shape, loads)?;
                let game = self.jungle_value(piece)?;
                self.values.of(Number::ZERO, game)?
            }
        };
        self.values.add(loads[GROUND], value)
    }

    #[inline]
    fn fold_parts(&mut self, parts: Extent, loads: &mut [Value]) -> Result<(), Exhausted> {
        (parts.places()).try_for_each(|at| self.fold_part(self.pieces.shapes.part(at), loads))
    }

    /// Adds the value of one block to the load at its foot.
    #[inline]
    fn fold_part(&mut self, part: ShapePart, loads: &mut [Value]) -> Result<(), Exhausted> {
        match part {
            ShapePart::Bridge { foot, top, colour } => {
                let load = if top == foot {
                    Value::ZERO
                } else {
                    loads[top as usize]
                };
                let raised = self.values.raise(colour, load)?;
                loads[foot as usize] = self.values.add(loads[foot as usize], raised)?;
            }
            ShapePart::Block { shape, vertices } => {
                let vertices = self.pieces.shapes.vertices(vertices);
                let (foot, mut own) = (vertices[0] as usize, loads_at(vertices, loads));
                loads[foot] = self.shape_value(shape, &mut own)?;
            }
        }
        Ok(())
    }

    /// A red and blue block passes the all-small parts of its loads down.
    fn mountain_value(&mut self, block: Shape, loads: &[Value]) -> Result<Value, Exhausted> {
        let (mut numbers, mut smalls) = (SmallVec::<[Number; 32]>::new(), Options::new());
        numbers.push(Number::ZERO);
        for &load in &loads[GROUND + 1..] {
            let (number, small) = self.values.parts(load);
            numbers.push(number);
            smalls.extend((small != Game::ZERO).then_some(small));
        }
        let number = self.threshold().value(block, &numbers)?;
        let small = self.values.games.sum(&smalls)?;
        self.values.of(number, small)
    }
}

fn loads_at(vertices: &[u32], loads: &[Value]) -> Loads {
    vertices.iter().map(|&at| loads[at as usize]).collect()
}
