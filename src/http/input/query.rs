//! A query as a list of named values.

use std::borrow::Cow;

use super::Value;
use crate::http::problem::excerpt;
use crate::http::{At, Code, Problem};

pub fn members(query: &str) -> impl Iterator<Item = Result<(Cow<'_, str>, Value), Problem>> {
    form_urlencoded::parse(query.as_bytes()).map(|(name, text)| match value(&text) {
        Ok(value) => Ok((name, value)),
        Err(problem) => Err(problem.at(excerpt(&name))),
    })
}

fn value(text: &str) -> Result<Value, Problem> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let detail = "the value is not percent-encoded UTF-8";
        return Err(Problem::new(Code::Malformed, detail));
    }
    let trimmed = text.trim();
    if trimmed.starts_with(['[', '{']) || trimmed == "null" {
        // The query stands for the outermost object, which is one level.
        Value::json(trimmed.into(), super::MAX_DEPTH - 1)
    } else {
        Ok(Value::query_text(text.into()))
    }
}
