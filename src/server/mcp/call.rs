//! One call of a tool.

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Value as Json, json};

use crate::api::input::check_body_size;
use crate::api::{Context, Operation, Problem, Reply, Request};
use crate::limits::Limits;

pub const MOST_ITEMS: u64 = 1000;
/// The default size of a stream's result. Assistants refuse one past 25,000 tokens. The lines are
/// sent twice, as text and as structured content, and a token is at least two bytes.
const DEFAULT_BYTES: usize = 20_000;

/// The SDK takes a result as a JSON tree, and no model could read a longer one.
const MOST_BYTES: usize = 4 << 20;
/// The memory that a JSON tree takes for each byte of text, in the worst case: a list of digits.
const TREE_BYTES_A_BYTE: usize = 40;

/// A stream is one computation here, so all its lines share one budget.
pub fn call(
    operation: &Operation,
    request: &Request,
    context: &Context,
) -> Result<CallToolResult, Problem> {
    check_body_size(request.body_size(), context.limits)?;
    let limits = Limits {
        max_response: context.limits.max_response.min(MOST_BYTES),
        ..context.limits.clone()
    };
    let context = Context {
        limits: &limits,
        budget: context.budget.clone(),
        executor: context.executor,
    };
    let mut reply = operation.run(request, &context)?;
    if let Reply::Stream(stream) = &mut reply {
        stream.rest.lower_limit(MOST_ITEMS);
        stream.rest.shorten_by_default(DEFAULT_BYTES);
    }
    let text = reply.whole(&context)?;
    context.executor.hold(TREE_BYTES_A_BYTE * text.len())?;
    let values = serde_json::Deserializer::from_slice(&text).into_iter();
    let mut values = (values.collect::<Result<Vec<Json>, _>>()).map_err(|_| Problem::internal())?;
    if !operation.is_stream() {
        return Ok(CallToolResult::structured(values.pop().unwrap_or_default()));
    }

    let failure = values.last().and_then(|last| last["problem"].get("detail"));
    let failure = failure.and_then(Json::as_str).map(ContentBlock::text);
    let lines = Json::from_iter([("lines", values)]);
    let Some(detail) = failure else {
        return Ok(CallToolResult::structured(lines));
    };
    let mut result = CallToolResult::structured_error(lines);
    result.content.insert(0, detail);
    Ok(result)
}

pub fn tool_error(problem: &Problem) -> CallToolResult {
    let mut result = CallToolResult::structured_error(json!(problem));
    result.content = vec![ContentBlock::text(problem.to_string())];
    result
}
