//! A request before its fields are read, whether from HTTP, the command line, Python or MCP.

use std::borrow::Cow;

use bytes::Bytes;
use bytestring::ByteString;

use super::fields::{Fields, Members};
use super::json::{self, MAX_DEPTH};
use super::value::{JsonKind, Value};
use super::{encoding, query};
use crate::api::problem::{Code, Problem};
use crate::limits::{Limits, show_size};

/// Python, Rust and MCP have no request body, so they give a route's text in this field.
pub const TEXT_FIELD: &str = "text";

#[derive(Debug, Clone, Default)]
pub struct Request {
    pub query: ByteString,
    /// Fields that are already separated: flags, or the cells of a row in `tripos grade`.
    pub named: Vec<(String, Value)>,
    pub body: Body,
}

#[derive(Debug, Clone, Default)]
pub enum Body {
    #[default]
    None,
    /// An HTTP body or a file: a JSON object, or text if the route takes text.
    Raw(Bytes),
    /// Always a JSON object. For a route that takes text, that is the member [`TEXT_FIELD`].
    Fields(Bytes),
}

impl Request {
    /// A request that is all in one JSON object.
    pub fn of_fields(json: impl Into<Bytes>) -> Self {
        Self::of_named([], Body::Fields(json.into()))
    }

    pub fn of_named(named: impl IntoIterator<Item = (String, Value)>, body: Body) -> Self {
        Self {
            query: ByteString::new(),
            named: named.into_iter().collect(),
            body,
        }
    }

    pub fn of_query(query: &str, body: Body) -> Self {
        Self {
            query: query.into(),
            named: Vec::new(),
            body,
        }
    }

    pub fn bytes(&self) -> Option<&Bytes> {
        match &self.body {
            Body::None => None,
            Body::Raw(bytes) | Body::Fields(bytes) => Some(bytes),
        }
    }

    pub fn body_size(&self) -> usize {
        self.bytes().map_or(0, Bytes::len)
    }

    pub fn size(&self) -> usize {
        self.query.len() + self.body_size()
    }

    pub fn fields<T: Fields>(&self) -> Result<T, Problem> {
        T::read(&self.members(&T::names())?)
    }

    /// The members of the query and of a JSON body together, so that neither is silently ignored.
    fn members(&self, known: &[&'static str]) -> Result<Members, Problem> {
        let body = self.bytes().map(|body| object(body.clone(), MAX_DEPTH));
        let body = body.transpose()?;
        let in_body = body.as_ref().map(Value::members).transpose()?;
        let in_body = in_body.into_iter().flatten().map(Ok);
        Members::new(self.outside_body().chain(in_body), known)
    }

    fn outside_body(&self) -> impl Iterator<Item = Result<(Cow<'_, str>, Value), Problem>> {
        let named = (self.named.iter()).map(|(name, value)| Ok((name.into(), value.clone())));
        query::members(&self.query).chain(named)
    }

    pub fn query_fields<T: Fields>(&self) -> Result<T, Problem> {
        T::read(&Members::new(self.outside_body(), &T::names())?)
    }

    pub fn fields_and_text<T: Fields>(&self) -> Result<(T, ByteString), Problem> {
        let (fields, text) = if let Body::Fields(_) = self.body {
            let members = self.members(&[T::names(), vec![TEXT_FIELD]].concat())?;
            let fields = T::read(&members)?;
            (fields, members.field::<String>(TEXT_FIELD, None)?.into())
        } else {
            let fields = self.query_fields()?;
            let body = self.bytes().cloned().unwrap_or_default();
            (fields, encoding::lenient_text(body))
        };
        Ok((fields, unquoted(text)))
    }
}

/// Generated clients send text as one JSON string.
fn unquoted(text: ByteString) -> ByteString {
    if !json::is_string(text.trim()) {
        return text;
    }
    match json::unquote(text.trim()) {
        Cow::Borrowed(inside) => text.slice_ref(inside),
        Cow::Owned(inside) => inside.into(),
    }
}

pub fn check_body_size(bytes: usize, limits: &Limits) -> Result<(), Problem> {
    if bytes <= limits.max_body {
        return Ok(());
    }
    let limit = show_size(limits.max_body);
    let detail = format_args!("the body is past the limit of {limit}; send less at once");
    Err(Problem::new(Code::TooLarge, detail))
}

/// Checks that `bytes` are a JSON object.
pub fn object(bytes: Bytes, max_depth: usize) -> Result<Value, Problem> {
    let text = encoding::strict_text(bytes)?;
    let value = Value::json(text.clone(), max_depth)?;
    if value.kind() == JsonKind::Object {
        return Ok(value);
    }
    let start = text.len() - text.trim_start().len();
    let (line, column) = json::line_and_column(&text.as_bytes()[..start]);
    let wrong_type = value.expected("a JSON object").detail;
    let detail = format_args!("{wrong_type} at line {line} column {column}");
    Err(Problem::new(Code::Malformed, detail))
}
