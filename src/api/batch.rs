//! Reads the lines of a batch and encodes its results, for both the server and the command line.

use std::sync::Arc;

use bytes::Bytes;
use utoipa::ToSchema;

use super::context::Context;
use super::input::{
    Body, MAX_DEPTH, Request, Value, is_utf16, lenient_text, object, utf8_copy_size,
};
use super::lines::{LimitField, Nothing, StreamEnd, line};
use super::operation::Operation;
use super::problem::{At, Problem};
use super::table::Api;
pub use super::table::BATCH_PATH;
use crate::domain::text;

struct BatchId;
crate::schema!(BatchId, {
    "type": ["array", "object", "string", "number", "boolean", "null"],
    "examples": ["run-17"],
});

crate::fields! {
    /// One line of a batch.
    pub(super) struct BatchRequest {
        /// Any JSON value, echoed in the result.
        #[schema(value_type = BatchId, required = false)]
        #[expect(dead_code, reason = "read first, so that it is echoed from a bad line too")]
        id: Option<Value>,
        /// Any route that takes JSON and is not a stream. It may have a query.
        #[schema(value_type = String, example = "/hanoi")]
        path: Value,
        /// The body that the route would be sent.
        #[schema(value_type = Option<HashMap<String, serde_json::Value>>, example = json!({"disks": 3}))]
        body: Option<Value>,
    }
}

/// The answer to one line of a batch.
#[derive(ToSchema)]
pub struct BatchResult {
    /// The line's number, from 1, counting blank lines too.
    #[schema(example = 1)]
    line: u64,
    /// The line's `id` as it was written, if it had one that could be read.
    #[schema(value_type = BatchId, required = false)]
    id: Option<String>,
    /// The status that the request would have had on its own.
    #[schema(example = 200)]
    status: u16,
    /// The route's answer, or a problem.
    #[schema(value_type = HashMap<String, serde_json::Value>, example = json!({"length": "7"}))]
    body: Bytes,
}

impl BatchResult {
    pub fn new(line: u64, id: Option<String>, outcome: Result<Bytes, Problem>) -> Self {
        let (status, body) = match outcome {
            Ok(answer) => (200, answer),
            Err(problem) => (problem.status, problem.to_json().into()),
        };
        Self {
            line,
            id,
            status,
            body,
        }
    }

    /// The result's line, in three pieces so that a long answer is not copied.
    pub fn encode(self) -> [Bytes; 3] {
        let Self { line, status, .. } = self;
        let id = (self.id).map_or(String::new(), |id| format!(r#""id":{id},"#));
        let head = format!(r#"{{"type":"result","line":{line},{id}"status":{status},"body":"#);
        [head.into(), self.body, Bytes::from_static(b"}\n")]
    }
}

/// A batch held in memory. It iterates over numbered lines, blank ones included.
#[derive(Clone)]
pub struct Batch {
    /// How many results are wanted.
    pub limit: u64,
    rest: Bytes,
    lines_taken: u64,
}

impl Batch {
    pub fn read(request: &Request, context: &Context) -> Result<Self, Problem> {
        let mut body = request.bytes().cloned().unwrap_or_default();
        // UTF-8 is checked later, line by line, so that a bad byte fails only its own line.
        if is_utf16(&body) {
            context.executor.hold(utf8_copy_size(&body))?;
            body = lenient_text(body).into_bytes();
        }
        Ok(Self {
            limit: request.query_fields::<LimitField>()?.items(),
            rest: body,
            lines_taken: 0,
        })
    }
}

impl Iterator for Batch {
    type Item = (u64, Bytes);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr(b'\n', &self.rest).map_or(self.rest.len(), |at| at + 1);
        let mut line = self.rest.split_to(end);
        line.truncate(line.trim_ascii_end().len());
        self.lines_taken += 1;
        Some((self.lines_taken, line))
    }
}

pub fn is_blank(line: &[u8]) -> bool {
    !line.starts_with(b"{")
        && str::from_utf8(line).is_ok_and(|line| line.chars().all(text::is_blank))
}

pub fn start_line() -> Vec<u8> {
    line("start", Nothing {})
}

pub fn end_line(count: u64, complete: bool) -> Vec<u8> {
    line("end", StreamEnd { count, complete })
}

/// The operation that a line names, and the request for it.
pub type Call = (Arc<Operation>, Request);

/// A line's `id` and its call. The `id` is echoed even if the rest of the line is invalid.
pub fn read_line(api: &Api, text: Bytes) -> (Option<String>, Result<Call, Problem>) {
    // The line wraps the body, so it may nest one level deeper.
    match object(text, MAX_DEPTH + 1) {
        Ok(line) => (id_of(&line), call_of(api, &line)),
        Err(mut problem) => {
            problem.detail += "; a batch takes one whole JSON object a line, ended by LF or CRLF";
            (None, Err(problem))
        }
    }
}

fn id_of(line: &Value) -> Option<String> {
    // JSON allows a carriage return between tokens, but a client may take it for a line end.
    Some(line.member("id")?.source().replace('\r', ""))
}

fn call_of(api: &Api, line: &Value) -> Result<Call, Problem> {
    let BatchRequest { path, body, .. } = line.fields()?;
    let target = (path.as_text()).ok_or_else(|| path.expected("a route's path").at("path"))?;
    let (path, query) = target.trim().split_once('?').unwrap_or((target.trim(), ""));
    let body = body.map_or(Body::None, |body| Body::Raw(body.into_bytes()));
    let request = Request::of_query(query, body);
    match api.find(path) {
        Ok(found) if !found.is_stream() && !found.takes_text() => Ok((found.clone(), request)),
        Err(not_found) if path != BATCH_PATH => Err(not_found),
        _ => Err(Problem::invalid(format_args!(
            "a batch takes routes that read JSON and are not streams; send {path} on its own"
        ))),
    }
    .at("path")
}
