//! `/game/picture`.

use super::expression::{Evaluated, ExpressionFields};
use crate::api::{At, Context, Problem};
use crate::domain::hackenbush::Play;
use crate::domain::picture::thermograph;
use crate::domain::picture::tree::{self, MOST_NODES};

crate::fields! {
    pub struct ShowField {
        /// What to draw.
        show: GameShow = GameShow::Thermograph,
    }
}

crate::words! {
    /// The thermograph, or the tree: the canonical form's, or in misère play the literal form's.
    enum GameShow as "GameShow" {
        Thermograph = "thermograph",
        Tree = "tree",
    }
}

pub fn picture(
    (fields, ShowField { show }): (ExpressionFields, ShowField),
    context: &Context,
) -> Result<String, Problem> {
    if fields.play == Play::Misere && show == GameShow::Thermograph {
        let detail = "a thermograph is for normal play; send play=normal or show=tree";
        return Err(Problem::unsupported(detail).at("show"));
    }
    let scene = fields.evaluate(context, |evaluated| match evaluated {
        Evaluated::Form(forms, form) => tree::literal(forms, form),
        Evaluated::Value(games, game) if show == GameShow::Tree => tree::canonical(games, game),
        Evaluated::Value(games, game) => thermograph::draw(games, game).map(Some),
    })?;
    let detail =
        format!("the limit for a picture of a tree is {MOST_NODES} nodes; send a simpler game");
    Ok(scene
        .ok_or(Problem::limit_exceeded(detail))
        .at("game")?
        .svg())
}
