//! The settings that flags and variables give.

mod capacity;
mod request;
mod values;

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderValue, Uri};
use clap::builder::BoolishValueParser;
use clap::{Arg, Parser, ValueEnum};
use tracing::level_filters::LevelFilter;

pub use self::capacity::{Capacity, Timeouts, cores};
pub use self::request::LimitFlags;
use self::values::{address, origin};

#[derive(Debug, Clone, Parser)]
#[command(mut_args(with_variable))]
pub struct Config {
    /// Address to serve on, or to probe [default: 127.0.0.1:8080, or PORT for its port]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,

    /// The default address's host, which the image sets to 0.0.0.0 so that PORT still works
    #[arg(long, default_value = "127.0.0.1", value_name = "IP")]
    host: IpAddr,

    /// An origin that browsers may call from, such as https://example.org; repeat the flag or
    /// separate with commas [default: any, but only loopback for /mcp]
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub cors_origin: Vec<HeaderValue>,

    /// Do not serve MCP at /mcp
    #[arg(long, value_parser = BoolishValueParser::new())]
    pub no_mcp: bool,

    /// How the log on standard error is written
    #[arg(
        long,
        default_value = "text",
        value_name = "FORMAT",
        ignore_case = true
    )]
    pub log_format: LogFormat,

    /// off, error, warn, info (a line a request), debug or trace
    #[arg(long, default_value = "info", value_name = "LEVEL")]
    pub log_level: LevelFilter,

    #[command(flatten)]
    pub request: LimitFlags,

    #[command(flatten)]
    pub capacity: Capacity,

    #[command(flatten)]
    pub timeouts: Timeouts,
}

/// Every flag has a variable: `--max-body` is `TRIPOS_MAX_BODY`.
fn with_variable(flag: Arg) -> Arg {
    let name = format!("TRIPOS_{}", flag.get_id().as_str().to_uppercase());
    flag.env(name)
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Config {
    pub fn allows_any_origin(&self) -> bool {
        self.cors_origin.is_empty() || self.cors_origin.iter().any(|origin| origin == "*")
    }

    pub fn allows_origin(&self, origin: &HeaderValue) -> bool {
        self.allows_any_origin() || self.cors_origin.contains(origin)
    }

    /// MCP requires this, so that a web page cannot reach a local server by rebinding a name.
    pub fn allows_mcp_origin(&self, origin: &HeaderValue) -> bool {
        is_loopback(origin) || (!self.cors_origin.is_empty() && self.allows_origin(origin))
    }

    /// Where to listen, given the `PORT` that hosting platforms set.
    pub fn address(&self, port: Option<&str>) -> Result<SocketAddr, String> {
        if let Some(address) = self.listen {
            return Ok(address);
        }
        let port = port.map(str::trim).filter(|port| !port.is_empty());
        let port = port.unwrap_or("8080");
        port.parse()
            .map(|port| SocketAddr::new(self.host, port))
            .map_err(|_| format!("PORT is {port:?}; expected a number from 0 to 65535"))
    }
}

fn is_loopback(origin: &HeaderValue) -> bool {
    let origin = Uri::try_from(origin.as_bytes()).unwrap_or_default();
    let host = origin.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}
