//! The one error type. As JSON, it is an RFC 9457 problem.

use std::fmt::Display;
use std::ops::Range;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::domain::budget::Exhausted;
use crate::domain::text::excerpt;

pub const PROBLEM_JSON: &str = "application/problem+json";

/// The kind of error, for programs to branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ProblemCode, example = "invalid")]
#[non_exhaustive]
pub enum Code {
    /// Not JSON, not an object, or nested too deeply.
    Malformed,
    /// No such route.
    NotFound,
    /// Over HTTP, the route does not take that method.
    MethodNotAllowed,
    /// Over HTTP, the request arrived too slowly.
    Timeout,
    /// The request is past its limit in bytes.
    TooLarge,
    /// Over HTTP, the body is compressed with something other than gzip.
    UnsupportedEncoding,
    /// A wrong type, an unknown field or an impossible position.
    Invalid,
    /// Past a limit, which is named.
    LimitExceeded,
    /// No known method answers this.
    Unsupported,
    /// Out of time or memory.
    BudgetExceeded,
    /// A fault in Tripos.
    Internal,
    /// A server has no room just now.
    Busy,
    /// A server is stopping.
    ShuttingDown,
}

impl Code {
    fn status_and_title(self) -> (u16, &'static str) {
        match self {
            Self::Malformed => (400, "Malformed request"),
            Self::NotFound => (404, "Not found"),
            Self::MethodNotAllowed => (405, "Method not allowed"),
            Self::Timeout => (408, "Request timeout"),
            Self::TooLarge => (413, "Request too large"),
            Self::UnsupportedEncoding => (415, "Unsupported encoding"),
            Self::Invalid => (422, "Invalid request"),
            Self::LimitExceeded => (422, "Limit exceeded"),
            Self::Unsupported => (422, "Unsupported request"),
            Self::BudgetExceeded => (422, "Budget exceeded"),
            Self::Internal => (500, "Internal error"),
            Self::Busy => (503, "Busy"),
            Self::ShuttingDown => (503, "Shutting down"),
        }
    }
}

/// Why a request has no answer (RFC 9457).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema, thiserror::Error)]
#[error("{detail}{}{pointer}", if pointer.is_empty() { "" } else { ", at " })]
#[non_exhaustive]
pub struct Problem {
    /// The `code` as a URI, which names it and leads nowhere.
    #[serde(rename = "type", serialize_with = "as_uri")]
    #[schema(value_type = String, example = "urn:tripos:problem:invalid")]
    pub(crate) kind: Code,
    /// A short name for the `code`.
    #[schema(example = "Invalid request")]
    pub title: &'static str,
    /// The HTTP status.
    #[schema(example = 422)]
    pub status: u16,
    /// The kind of error.
    pub code: Code,
    /// What is wrong and what to change.
    #[schema(example = "expected an integer, found 5.5")]
    pub detail: String,
    /// Where `detail` advises about fields or routes, the part before that advice, for a frontend
    /// that has its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false, example = "out of time")]
    pub(crate) cause: Option<Box<str>>,
    /// A JSON Pointer to the field at fault, also for a query. Absent when no one field is.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schema(example = "/disks")]
    pub pointer: String,
    /// Where `pointer` names text, the part of it that is at fault, if one is: its start and its
    /// end, in characters from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, min_items = 2, max_items = 2, example = json!([4, 7]))]
    pub(crate) span: Option<[usize; 2]>,
}

fn as_uri<S: Serializer>(code: &Code, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("urn:tripos:problem:{}", <&str>::from(code)))
}

#[doc(hidden)]
impl Problem {
    pub fn new(code: Code, detail: impl Display) -> Self {
        let (status, title) = code.status_and_title();
        Self {
            kind: code,
            title,
            status,
            code,
            detail: detail.to_string(),
            cause: None,
            pointer: String::new(),
            span: None,
        }
    }

    /// Adds advice that names fields or routes.
    #[must_use]
    pub fn advise(self, advice: impl Display) -> Self {
        Self {
            detail: format!("{}; {advice}", self.detail),
            cause: self.cause.or(Some(self.detail.into())),
            ..self
        }
    }

    /// Blames some bytes of a field's text.
    #[must_use]
    pub fn within(self, text: &str, bytes: Range<usize>) -> Self {
        let characters = |end| text.char_indices().take_while(|&(at, _)| at < end).count();
        let span = Some([bytes.start, bytes.end].map(characters));
        Self { span, ..self }
    }

    pub fn invalid(detail: impl Display) -> Self {
        Self::new(Code::Invalid, detail)
    }

    /// `detail` should name the limit and its size.
    pub fn limit_exceeded(detail: impl Display) -> Self {
        Self::new(Code::LimitExceeded, detail)
    }

    /// `detail` should say what would work.
    pub fn unsupported(detail: impl Display) -> Self {
        Self::new(Code::Unsupported, detail)
    }

    /// `advice` should say what is cheaper.
    pub fn budget_exceeded(of: Exhausted, advice: impl Display) -> Self {
        Self::new(Code::BudgetExceeded, of).advise(advice)
    }

    pub fn unsupported_encoding() -> Self {
        let detail = "send the body as it is, or with Content-Encoding: gzip";
        Self::new(Code::UnsupportedEncoding, detail)
    }

    pub fn busy(with: &str) -> Self {
        let detail = format_args!("the server has no room for more {with}; try again shortly");
        Self::new(Code::Busy, detail)
    }

    pub fn shutting_down() -> Self {
        let detail = "the server is shutting down; ask again, or resume a stream by its offset";
        Self::new(Code::ShuttingDown, detail)
    }

    pub fn internal() -> Self {
        let detail = "a fault in Tripos ended this request; please report it";
        Self::new(Code::Internal, detail)
    }

    pub fn to_json(&self) -> Vec<u8> {
        // Strings and integers always serialise.
        serde_json::to_vec(self).unwrap_or_default()
    }
}

#[doc(hidden)]
impl From<Exhausted> for Problem {
    fn from(of: Exhausted) -> Self {
        let advice = match of {
            Exhausted::Time => "send a smaller puzzle, or allow a larger budget_ms",
            Exhausted::Memory | Exhausted::Range => "send a smaller puzzle",
        };
        Self::budget_exceeded(of, advice)
    }
}

/// Builds a problem's pointer from the inside out: `.at(1).at("candies")` is `/candies/1`.
pub trait At {
    #[must_use]
    fn at(self, field_or_index: impl Display) -> Self;
}

impl At for Problem {
    fn at(mut self, field_or_index: impl Display) -> Self {
        let token = field_or_index.to_string();
        let token = token.replace('~', "~0").replace('/', "~1");
        self.pointer = format!("/{token}{}", self.pointer);
        self
    }
}

impl<T> At for Result<T, Problem> {
    fn at(self, field_or_index: impl Display) -> Self {
        self.map_err(|problem| problem.at(field_or_index))
    }
}

/// A user's text as a message shows it: in quotes, and cut short.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}

/// The candidate most like what a user wrote, if over half of their letters agree.
pub(crate) fn nearest<'a>(written: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let written = excerpt(written).to_lowercase();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&written, name);
    let near = candidates
        .iter()
        .copied()
        .filter(|name| likeness(name) > 0.5);
    near.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
