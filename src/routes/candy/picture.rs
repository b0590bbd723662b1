//! `/candy/picture`.

use super::ring::RingFields;
use crate::api::{At, Context, Problem};
use crate::domain::candy::Rounds;
use crate::domain::picture::candy::{self, MOST_CHILDREN};

crate::fields! {
    pub struct PictureFields {
        /// For the ring: how many rounds have been played.
        round: u64 = 0,
        /// What to draw.
        show: CandyShow = CandyShow::Ring,
    }
}

crate::words! {
    /// The ring, or a plot of the least and greatest counts by round.
    enum CandyShow as "CandyShow" {
        Ring = "ring",
        Plot = "plot",
    }
}

pub fn picture(
    (ring, PictureFields { round, show }): (RingFields, PictureFields),
    context: &Context,
) -> Result<String, Problem> {
    let ring = ring.ring(context)?;
    let scene = match show {
        CandyShow::Plot => candy::plot(ring, &context.budget)?,
        CandyShow::Ring if ring.children() > MOST_CHILDREN => {
            let detail = format_args!(
                "the limit for a picture of a ring is {MOST_CHILDREN} children; send fewer, or \
                 show=plot"
            );
            return Err(Problem::limit_exceeded(detail).at("candies"));
        }
        CandyShow::Ring => {
            let (direction, mut rounds) = (ring.direction(), Rounds::new(ring));
            rounds.advance(round, &context.budget)?;
            candy::ring(rounds.candies(), direction, round)
        }
    };
    Ok(scene.svg())
}
