//! The `/hanoi` routes.

use crate::http::Api;

pub fn api() -> Api {
    Api::default().topic(
        "hanoi",
        "The Towers of Hanoi: shortest solutions, any step of one, and a grader.",
    )
}
