//! The flags for what a whole server takes on, and for how long it waits.

use std::num::NonZero;
use std::time::Duration;

use clap::Args;

use super::values::{between, size, time};
use crate::limits::Limits;

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Limits on the whole server")]
pub struct Capacity {
    /// Long computations at once [default: the cores, at least 2]
    #[arg(long, value_name = "N", value_parser = between(1, 4096))]
    max_searches: Option<usize>,

    /// Requests that may wait for a long computation, or for body memory [default: max-connections]
    #[arg(long, value_name = "N", value_parser = between(0, 16_384))]
    max_waiting: Option<usize>,

    /// Open streams
    #[arg(long, default_value = "256", value_name = "N", value_parser = between(1, 65_536))]
    pub max_streams: usize,

    /// Open connections, or as many as the limit on open files allows
    #[arg(long, default_value = "1024", value_name = "N", value_parser = between(1, 1_000_000))]
    pub max_connections: usize,

    /// Request bodies held at once [default: 2 x max-body]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    body_memory: Option<usize>,

    /// Memory for all searches, decoded bodies and unsent answers [default: 2 x (search-memory + max-response), at least 8 x max-body]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    work_memory: Option<usize>,
}

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Timeouts")]
pub struct Timeouts {
    /// Time for a request's headers to arrive
    #[arg(long, default_value = "10s", value_name = "TIME", value_parser = time)]
    pub header_timeout: Duration,

    /// Time for which a connection may stay idle between requests
    #[arg(long, default_value = "75s", value_name = "TIME", value_parser = time)]
    pub idle_timeout: Duration,

    /// Time by which a body may fall behind 64 KiB a second
    #[arg(long, default_value = "10s", value_name = "TIME", value_parser = time)]
    pub body_timeout: Duration,

    /// Time for which a client may leave its response unread
    #[arg(long, default_value = "60s", value_name = "TIME", value_parser = time)]
    pub stall_timeout: Duration,

    /// Time from SIGTERM or Ctrl-C to exit
    #[arg(long, default_value = "5s", value_name = "TIME", value_parser = time)]
    pub drain_timeout: Duration,
}

impl Capacity {
    pub fn max_searches(&self) -> usize {
        self.max_searches.unwrap_or_else(|| cores().max(2))
    }

    pub fn max_waiting(&self) -> usize {
        self.max_waiting.unwrap_or(self.max_connections)
    }

    pub fn body_memory(&self, limits: &Limits) -> usize {
        self.body_memory
            .unwrap_or(limits.max_body.saturating_mul(2))
    }

    pub fn work_memory(&self, limits: &Limits) -> usize {
        let of_searches = memory_of_one_request(limits).saturating_mul(2);
        // A body can take six times its size to decode.
        (self.work_memory).unwrap_or(of_searches.max(limits.max_body.saturating_mul(8)))
    }

    /// Refuses settings under which an allowed request could never fit, and would always get
    /// `busy`.
    pub fn check(&self, limits: &Limits) -> Result<(), &'static str> {
        if self.body_memory(limits) < limits.max_body {
            Err("--body-memory is less than --max-body; raise the one or lower the other")
        } else if self.work_memory(limits) < memory_of_one_request(limits) {
            Err(
                "--work-memory is less than --search-memory plus --max-response; raise it or lower them",
            )
        } else {
            Ok(())
        }
    }
}

fn memory_of_one_request(limits: &Limits) -> usize {
    limits.search_memory.saturating_add(limits.max_response)
}

/// The cores that this process may use, which heeds a container's quota.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
