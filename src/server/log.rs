//! The log on standard error.

use std::io::{IsTerminal, stderr};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use crate::config::{Config, LogFormat};

/// Lines are written by a thread of their own and dropped past this backlog, so that a stalled
/// log collector cannot stall the server.
const BACKLOG_LINES: usize = 8192;

/// Starts logging. Dropping the guard writes out what is still queued.
pub fn start_log(config: &Config) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(BACKLOG_LINES)
        .finish(std::io::BufWriter::new(stderr()));
    let log = tracing_subscriber::fmt()
        .with_writer(writer)
        .with_max_level(config.log_level)
        .with_target(false);
    match config.log_format {
        LogFormat::Text => log.with_ansi(stderr().is_terminal()).init(),
        LogFormat::Json => log.json().flatten_event(true).with_span_list(false).init(),
    }
    // A panic's message may quote a request, so only its place is logged.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string);
        tracing::error!(place, "panic");
    }));
    guard
}
