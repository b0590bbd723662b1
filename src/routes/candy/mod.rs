//! The `/candy` routes.

use crate::http::Api;

pub fn api() -> Api {
    Api::default().topic("candy", "Uniform candy distribution: in rounds, asynchronously, and with every interleaving checked.")
}
