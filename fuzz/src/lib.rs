//! Runs a route on a fuzzer's input with small limits, so that time goes to the parsers.

use std::sync::LazyLock;

use bytes::Bytes;
use serde_json::Value;
use tripos::api::input::Body;
use tripos::api::{Api, Context, Reply, Request};
use tripos::domain::budget::Budget;
use tripos::{Code, Limits, Problem};

static API: LazyLock<Api> = LazyLock::new(tripos::routes::api);

/// Splits an input such as `/hanoi {"disks":3}` into a route and the rest.
pub fn route_and_rest(input: &[u8]) -> Option<(&'static str, &[u8])> {
    let mut read_json = API.operations.iter().filter(|found| !found.takes_text());
    read_json.find_map(|operation| {
        let path = operation.route.path;
        let rest = input.strip_prefix(path.as_bytes())?.strip_prefix(b" ")?;
        Some((path, rest))
    })
}

/// The first line of the route's answer, having checked that it is JSON or an expected kind of
/// problem.
pub fn ask(path: &str, query: &str, body: Option<&[u8]>) -> Result<Value, Problem> {
    let body = body.map_or(Body::None, |body| Body::Raw(Bytes::copy_from_slice(body)));
    let request = Request::of_query(query, body);
    let mut limits = Limits::default();
    limits.max_disks = 70;
    let context = Context::untimed(&limits, Budget::fixed(1_000_000, 16 << 20));
    let first_line = |reply| match reply {
        Reply::Stream(mut stream) => {
            let mut items = Vec::new();
            while items.len() < 1 << 16 && stream.rest.write_next(&mut items)?.is_none() {}
            Ok(stream.start)
        }
        other => other.into_answer(&context),
    };
    let reply = API.find(path).unwrap().run(&request, &context);
    match reply.and_then(first_line) {
        Ok(json) => Ok(serde_json::from_slice(&json).unwrap()),
        Err(problem) => {
            assert_ne!(problem.code, Code::Internal);
            assert!(problem.detail.len() < 2000, "{problem:?}");
            Err(problem)
        }
    }
}
