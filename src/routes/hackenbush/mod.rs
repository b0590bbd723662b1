//! The `/hackenbush` routes.

use crate::http::Api;

pub fn api() -> Api {
    Api::default().topic(
        "hackenbush",
        "Hackenbush, standard and Uproot, normal and misère: winners, values and moves.",
    )
}
