//! Every limit, with its flag, its variable and its default.

use std::num::NonZero;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use clap::{Args, Command, FromArgMatches};

const REQUEST: &str = "Limits on one request";
const SERVER: &str = "Limits on the whole server";
const TIMEOUTS: &str = "Timeouts";

#[derive(Debug, Clone, Args)]
pub struct Limits {
    /// Size of a request's body
    #[arg(long, env = "TRIPOS_MAX_BODY", default_value = "128MiB")]
    #[arg(help_heading = REQUEST, value_name = "SIZE", value_parser = size)]
    pub max_body: usize,

    /// Size of a response that is not a stream
    #[arg(long, env = "TRIPOS_MAX_RESPONSE", default_value = "64MiB")]
    #[arg(help_heading = REQUEST, value_name = "SIZE", value_parser = size)]
    pub max_response: usize,

    /// Hanoi disks, up to 20000 (past that a step would not fit in 10,000 digits)
    #[arg(long, env = "TRIPOS_MAX_DISKS", default_value = "10000")]
    #[arg(help_heading = REQUEST, value_name = "N", value_parser = between(1, 20_000))]
    pub max_disks: usize,

    /// Hanoi pegs, from 3 to 16
    #[arg(long, env = "TRIPOS_MAX_PEGS", default_value = "16")]
    #[arg(help_heading = REQUEST, value_name = "N", value_parser = between(3, 16))]
    pub max_pegs: usize,

    /// Hackenbush edges
    #[arg(long, env = "TRIPOS_MAX_EDGES", default_value = "100000")]
    #[arg(help_heading = REQUEST, value_name = "N", value_parser = between(1, 10_000_000))]
    pub max_edges: usize,

    /// Children in a candy ring
    #[arg(long, env = "TRIPOS_MAX_CHILDREN", default_value = "1000000")]
    #[arg(help_heading = REQUEST, value_name = "N", value_parser = between(1, 100_000_000))]
    pub max_children: usize,

    /// Candies that one child holds, up to 10^15
    #[arg(long, env = "TRIPOS_MAX_CANDIES", default_value = "1000000000000000")]
    #[arg(help_heading = REQUEST, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000_000))]
    pub max_candies: u64,

    /// Computing time for an answer, or for a stream's next line
    #[arg(long, env = "TRIPOS_BUDGET", default_value = "10s")]
    #[arg(help_heading = REQUEST, value_name = "TIME", value_parser = time)]
    pub budget: Duration,

    /// Memory for one search
    #[arg(long, env = "TRIPOS_SEARCH_MEMORY", default_value = "512MiB")]
    #[arg(help_heading = REQUEST, value_name = "SIZE", value_parser = size)]
    pub search_memory: usize,

    /// Long computations at once [default: the cores, at least 2]
    #[arg(long, env = "TRIPOS_MAX_SEARCHES")]
    #[arg(help_heading = SERVER, value_name = "N", value_parser = between(1, 4096))]
    max_searches: Option<usize>,

    /// Requests that may wait for a turn at a long computation [default: 4 x max-searches]
    #[arg(long, env = "TRIPOS_MAX_WAITING")]
    #[arg(help_heading = SERVER, value_name = "N", value_parser = between(0, 16_384))]
    max_waiting: Option<usize>,

    /// Open streams
    #[arg(long, env = "TRIPOS_MAX_STREAMS", default_value = "256")]
    #[arg(help_heading = SERVER, value_name = "N", value_parser = between(1, 65_536))]
    pub max_streams: usize,

    /// Open connections
    #[arg(long, env = "TRIPOS_MAX_CONNECTIONS", default_value = "1024")]
    #[arg(help_heading = SERVER, value_name = "N", value_parser = between(1, 1_000_000))]
    pub max_connections: usize,

    /// Request bodies held at once [default: 2 x max-body]
    #[arg(long, env = "TRIPOS_BODY_MEMORY")]
    #[arg(help_heading = SERVER, value_name = "SIZE", value_parser = size)]
    body_memory: Option<usize>,

    /// Memory for all searches and unsent answers [default: 2 x (search-memory + max-response)]
    #[arg(long, env = "TRIPOS_WORK_MEMORY")]
    #[arg(help_heading = SERVER, value_name = "SIZE", value_parser = size)]
    work_memory: Option<usize>,

    /// Time for a request's headers to arrive, and for a connection to stay idle
    #[arg(long, env = "TRIPOS_HEADER_TIMEOUT", default_value = "10s")]
    #[arg(help_heading = TIMEOUTS, value_name = "TIME", value_parser = time)]
    pub header_timeout: Duration,

    /// Time by which a body may fall behind 64 KiB a second
    #[arg(long, env = "TRIPOS_BODY_TIMEOUT", default_value = "10s")]
    #[arg(help_heading = TIMEOUTS, value_name = "TIME", value_parser = time)]
    pub body_timeout: Duration,

    /// Time for which a client may leave its response unread
    #[arg(long, env = "TRIPOS_STALL_TIMEOUT", default_value = "60s")]
    #[arg(help_heading = TIMEOUTS, value_name = "TIME", value_parser = time)]
    pub stall_timeout: Duration,

    /// Time from SIGTERM or Ctrl-C to exit
    #[arg(long, env = "TRIPOS_DRAIN_TIMEOUT", default_value = "5s")]
    #[arg(help_heading = TIMEOUTS, value_name = "TIME", value_parser = time)]
    pub drain_timeout: Duration,
}

impl Default for Limits {
    /// The flags' own defaults, whatever the environment says.
    #[allow(
        clippy::expect_used,
        reason = "constant input, which every test parses"
    )]
    fn default() -> Self {
        let flags = Self::augment_args(Command::new("limits")).mut_args(|flag| flag.env(None));
        Self::from_arg_matches(&flags.get_matches_from(["limits"])).expect("valid defaults")
    }
}

impl Limits {
    pub fn max_searches(&self) -> usize {
        self.max_searches.unwrap_or_else(|| cores().max(2))
    }

    pub fn max_waiting(&self) -> usize {
        self.max_waiting.unwrap_or_else(|| 4 * self.max_searches())
    }

    pub fn body_memory(&self) -> usize {
        self.body_memory.unwrap_or(self.max_body.saturating_mul(2))
    }

    pub fn work_memory(&self) -> usize {
        (self.work_memory).unwrap_or(self.memory_of_one_request().saturating_mul(2))
    }

    fn memory_of_one_request(&self) -> usize {
        self.search_memory.saturating_add(self.max_response)
    }

    /// Refuses settings under which a request within its own limits would be `busy` for ever.
    pub fn check(&self) -> Result<(), &'static str> {
        if self.body_memory() < self.max_body {
            Err("--body-memory is less than --max-body; raise the one or lower the other")
        } else if self.work_memory() < self.memory_of_one_request() {
            Err(
                "--work-memory is less than --search-memory plus --max-response; raise it or lower them",
            )
        } else {
            Ok(())
        }
    }
}

/// The cores that this process may use, which heeds a container's quota.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// A size as messages show it, such as `64.0 MiB`.
pub fn show_size(bytes: usize) -> String {
    ByteSize(bytes as u64).display().iec().to_string()
}

fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    (least..=most).into()
}

fn size(text: &str) -> Result<usize, &'static str> {
    (text.trim().parse::<ByteSize>().ok())
        .and_then(|size| usize::try_from(size.as_u64()).ok())
        .filter(|&bytes| bytes > 0)
        .ok_or("expected a size above zero, such as 65536, 512KiB or 128MiB")
}

fn time(text: &str) -> Result<Duration, &'static str> {
    (humantime::parse_duration(text.trim()).ok())
        .filter(|time| !time.is_zero() && time.as_secs() <= 24 * 60 * 60)
        .ok_or("expected a time above zero and at most a day, with its unit, such as 500ms or 10s")
}
