//! The forms that a position's fields take, for the OpenAPI document. `position` reads them.

#![expect(dead_code, reason = "these types only describe")]

use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::schema::{ArrayBuilder, ArrayItems};
use utoipa::openapi::{Ref, RefOr, Schema};

/// A list of edges, or text with edges between spaces, commas or lines: `0-1B 1-2R`, or
/// `0-a:blue a-b:red` with names.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(example = "0-1B 1-2R")]
pub enum HackenbushEdges {
    List(Vec<HackenbushEdge>),
    Text(String),
}

/// `[from, to, color]`, an object, or text such as `0-1B`. Loops and parallel edges are fine.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(example = json!([0, 1, "blue"]))]
pub enum HackenbushEdge {
    Triple(#[schema(inline)] Triple),
    Object {
        /// One end.
        from: HackenbushVertex,
        /// The other end.
        to: HackenbushVertex,
        /// Who may cut it. `colour` is accepted.
        color: HackenbushColor,
    },
    Text(String),
}

/// `[from, to, color]`.
#[derive(Serialize)]
pub struct Triple;

impl ToSchema for Triple {}

impl utoipa::PartialSchema for Triple {
    fn schema() -> RefOr<Schema> {
        let vertex = Ref::from_schema_name(HackenbushVertex::name());
        let colour = Ref::from_schema_name(HackenbushColor::name());
        let parts = [vertex.clone(), vertex, colour];
        let parts = parts.map(|part| utoipa::openapi::AllOfBuilder::new().item(part).build());
        let array = ArrayBuilder::new().prefix_items(parts.map(Schema::AllOf));
        array.items(ArrayItems::False).min_items(Some(3)).into()
    }
}

/// An integer or a case-sensitive name. `1` and `"1"` are one vertex.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(example = 0)]
pub enum HackenbushVertex {
    Number(i64),
    Name(String),
}

/// Left cuts blue (`B`, `L`), Right cuts red (`R`), and either cuts green (`G`, `E`).
#[derive(Serialize, ToSchema)]
#[schema(example = "blue")]
pub enum HackenbushColor {
    #[serde(rename = "blue")]
    Blue,
    #[serde(rename = "red")]
    Red,
    #[serde(rename = "green")]
    Green,
    B,
    R,
    G,
    L,
    E,
}

/// One vertex, or several that count as one.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(example = 0)]
pub enum HackenbushGround {
    One(HackenbushVertex),
    Several(Vec<HackenbushVertex>),
}

/// A list of stalks, or text with stalks between spaces, commas or lines.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(example = "BRB RR")]
pub enum HackenbushStalks {
    List(Vec<String>),
    Text(String),
}

/// A position that is not a sum: `edges`, perhaps with `ground`, or `stalks`.
#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"stalks": "BRB RR"}))]
pub struct HackenbushSummand {
    /// The edges.
    edges: Option<HackenbushEdges>,
    /// The ground, for `edges`. By default, vertex 0.
    ground: Option<HackenbushGround>,
    /// Each stalk's colours, from the ground up.
    stalks: Option<HackenbushStalks>,
}

/// One of `edges` (perhaps with `ground`), `stalks` and `sum`.
#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"stalks": "BRB RR"}))]
pub struct HackenbushPosition {
    /// The edges.
    edges: Option<HackenbushEdges>,
    /// The ground, for `edges`. By default, vertex 0.
    ground: Option<HackenbushGround>,
    /// Each stalk's colours, from the ground up.
    stalks: Option<HackenbushStalks>,
    /// Positions played side by side.
    sum: Option<Vec<HackenbushSummand>>,
}
