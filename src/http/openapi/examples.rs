//! Example answers come from the handlers themselves, so they cannot go stale.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value as Json;

use super::schema::query_text;
use crate::domain::budget::Budget;
use crate::http::input::Request;
use crate::http::operation::{Handler, Operation};
use crate::http::pool::{Job, Pool};
use crate::http::{Context, Problem, Route};

/// What the operation says to its own example. For a stream, that is the list of its lines.
pub fn answer(operation: &Operation, pool: &Arc<Pool>) -> Json {
    let request = request(&operation.route);
    let context = Context::with_budget(pool, Budget::unlimited());
    let parse = |json: &[u8]| serde_json::from_slice(json).unwrap_or_default();
    let answer = || -> Result<Json, Problem> {
        match &operation.handler {
            Handler::Answer { handle, .. } => Ok(parse(&handle(&request, &context)?)),
            Handler::Stream { open, .. } => {
                let mut source = open(&request, &context)?;
                let end = source.fill(&Job::new(pool), Duration::MAX)?;
                let text = [source.outbox().lock().clone(), end.unwrap_or_default()].concat();
                Ok(text
                    .split_inclusive(|&byte| byte == b'\n')
                    .map(parse)
                    .collect())
            }
        }
    };
    answer().unwrap_or_else(|problem| parse(&problem.to_json()))
}

fn request(route: &Route) -> Request {
    let Some(text) = route.text_example else {
        return Request {
            body: Some(route.example.to_string().into()),
            ..Request::default()
        };
    };
    let fields = route.example.as_object().into_iter().flatten();
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(fields.map(|(name, value)| (name, query_text(value))))
        .finish();
    Request {
        query: query.into(),
        body: Some(text.into()),
    }
}
