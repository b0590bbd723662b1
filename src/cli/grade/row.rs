//! A row of a file of answers, and which of its values is the reply.

use crate::api::{JsonKind, Problem, Value, quoted};
use crate::domain::text::is_blank;

/// The usual keys for a model's reply. Beside one of these, `answer` tends to hold the right
/// answer.
const USUAL_KEYS: [&str; 4] = ["reply", "response", "completion", "output"];
const DEFAULT_KEY: &str = "answer";

/// The keys of an item of `/tasks`, and of its series. Its `answer` is the right answer.
const ITEM_KEYS: [&str; 10] = [
    "type", "index", "task", "id", "prompt", "answer", "solution", "level", "seed", "family",
];

pub enum FileEntry {
    Transcript(bytes::Bytes),
    /// A file that cannot be read is one row with its problem.
    Row(Result<Row, Problem>),
}

/// A row with its line, or with its place in a JSON list or a table.
pub type Numbered = (u64, Result<Row, Problem>);

/// Keys, as [`key_of`] spells them, with their values. A null or an empty cell is none.
pub struct Row(pub Vec<(String, Option<Value>)>);

/// A key or a heading, whatever its case and spacing.
pub fn key_of(written: &str) -> String {
    let words = written.split(is_blank).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

impl Row {
    pub fn of_object(object: &Value) -> Result<Self, Problem> {
        let member = |(key, value): (std::borrow::Cow<str>, Value)| {
            (
                key_of(&key),
                (value.kind() != JsonKind::Null).then_some(value),
            )
        };
        Ok(Self(object.members()?.map(member).collect()))
    }

    fn has_key(&self, key: &str) -> bool {
        self.0.iter().any(|(written, _)| written == key)
    }

    /// A key beside `answer` that may hold the reply: a usual one, or in an item of `/tasks` any
    /// whose value is more than a label such as a model's name.
    fn rival_key(&self) -> Option<&str> {
        let is_label = |value: &Value| match value.as_text() {
            Some(text) => text.starts_with(char::is_alphabetic) && !text.contains(is_blank),
            None => !matches!(value.kind(), JsonKind::List | JsonKind::Object),
        };
        let is_item = self.has_key("task") && self.has_key("prompt");
        let is_rival = |(key, value): &&(String, Option<Value>)| {
            let is_added = is_item && !ITEM_KEYS.contains(&key.as_str());
            USUAL_KEYS.contains(&key.as_str())
                || (is_added && !value.as_ref().is_some_and(is_label))
        };
        self.0.iter().find(is_rival).map(|(key, _)| key.as_str())
    }

    /// The values that it has, with their keys.
    pub fn members(&self) -> impl Iterator<Item = (&str, &Value)> {
        (self.0.iter()).filter_map(|(key, value)| Some((key.as_str(), value.as_ref()?)))
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        let (_, value) = self.members().find(|&(written, _)| written == key)?;
        Some(value)
    }
}

/// The key that holds the reply, if `--answer-key` gave one.
pub struct AnswerKey(Option<String>);

impl AnswerKey {
    pub fn new(given: Option<&String>) -> Self {
        Self(given.map(|key| key_of(key)))
    }

    pub fn name(&self) -> &str {
        self.0.as_deref().unwrap_or(DEFAULT_KEY)
    }

    /// The keys that suggest that a file holds rows of replies.
    pub fn telling(&self) -> impl Iterator<Item = &str> {
        [self.name(), DEFAULT_KEY].into_iter().chain(USUAL_KEYS)
    }

    /// The row's reply. A null or an empty cell is an empty reply.
    pub fn reply(&self, row: &Row) -> Result<Value, Problem> {
        let name = self.name();
        let count = row.0.iter().filter(|(key, _)| key == name).count();
        let why = match (count, row.rival_key().filter(|_| self.0.is_none())) {
            (1, None) => {
                return Ok(row
                    .get(name)
                    .map_or_else(|| Value::string(""), text_of_chat));
            }
            (0, _) => {
                let keys: Vec<_> = row.0.iter().take(30).map(|(key, _)| quoted(key)).collect();
                let (name, keys) = (quoted(name), keys.join(", "));
                format!("the row has no {name}; give --answer-key one of its keys: {keys}")
            }
            (1, Some(rival)) => format!(
                "the row has both \"answer\" and {}; say which is the reply with --answer-key",
                quoted(rival)
            ),
            _ => format!("the row has {} more than once", quoted(name)),
        };
        Err(Problem::invalid(why))
    }
}

/// The assistant's last message, if the reply is a chat or an API's response; otherwise the reply.
fn text_of_chat(reply: &Value) -> Value {
    // A cell is text even if it starts with a bracket.
    if let Some(text) = reply.as_text() {
        return Value::string(&text);
    }
    let text_of = |value: &Value, key| Some(value.member(key)?.as_text()?.into_owned());
    let first_choice = || {
        reply
            .member("choices")?
            .items()
            .ok()?
            .next()?
            .member("message")
    };
    let messages = reply.items().into_iter().flatten();
    let content = (messages.chain([reply.clone()]).chain(first_choice()))
        .filter(|message| text_of(message, "role").is_some_and(|role| role == "assistant"))
        .last()
        .and_then(|message| message.member("content"));
    let Some(content) = content else {
        return reply.clone();
    };
    // Content may come in parts, of which thinking and pictures have no `text`.
    let parts = content.items().into_iter().flatten();
    let text: Option<String> = parts
        .filter_map(|part| text_of(&part, "text"))
        .reduce(|all, part| all + &part);
    match (text, content.kind()) {
        (Some(text), _) => Value::string(&text),
        (None, JsonKind::Null) => Value::string(""),
        (None, _) => content,
    }
}
