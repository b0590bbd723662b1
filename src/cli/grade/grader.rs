//! Asks the engine for the mark of a transcript or a row.

use serde::de::DeserializeOwned;

use super::marks::{Assessment, Score, VerifyAnswer};
use super::row::{AnswerKey, FileEntry, Row};
use super::series::TaskFinder;
use crate::api::input::{Body, MAX_DEPTH, object};
use crate::api::{At, JsonKind, Problem, Request, Value};
use crate::engine::Engine;

pub const VERIFY_TEXT: &str = "/hanoi/verify/text";
const VERIFY: &str = "/hanoi/verify";
const SCORE: &str = "/tasks/score";

/// Any of these makes a Hanoi puzzle.
const PUZZLE_KEYS: [&str; 3] = ["disks", "start", "goal"];

pub struct Grader {
    pub engine: Engine,
    pub key: AnswerKey,
    /// Every field of a Hanoi puzzle that a flag or a row may give.
    pub fields: Vec<String>,
    pub flags: Vec<(String, Value)>,
    pub series: TaskFinder,
}

impl Grader {
    pub fn mark(&self, answer: FileEntry) -> Assessment {
        let mark = match answer {
            FileEntry::Transcript(text) => self.verify_text(text).map(Assessment::Hanoi),
            FileEntry::Row(row) => row.and_then(|row| self.mark_row(&row)),
        };
        mark.unwrap_or_else(Assessment::NotGraded)
    }

    pub fn verify_text(&self, text: bytes::Bytes) -> Result<VerifyAnswer, Problem> {
        let request = Request::of_named(self.flags.clone(), Body::Raw(text));
        ask(&self.engine, VERIFY_TEXT, &request)
    }

    fn mark_row(&self, row: &Row) -> Result<Assessment, Problem> {
        let reply = self.key.reply(row)?;
        let Some(task) = self.task(row)? else {
            return self.verify(row, reply).map(Assessment::Hanoi);
        };
        let family = task.member("family");
        let family = family.as_ref().and_then(Value::as_text).unwrap_or_default();
        Ok(Assessment::Task {
            family: family.trim().to_lowercase(),
            level: row.get("level").and_then(|level| level.read().ok()),
            score: score(&self.engine, task, reply)?,
        })
    }

    /// The task that a row contains or names. In a row that has a Hanoi puzzle, `task` and `family`
    /// may be mere labels.
    fn task(&self, row: &Row) -> Result<Option<Value>, Problem> {
        match row.get("task").map(|task| (task, task.as_text())) {
            Some((task, None)) if task.kind() == JsonKind::Object => return Ok(Some(task.clone())),
            Some((_, Some(text))) if text.trim_start().starts_with('{') => {
                let task = object(text.into_owned().into(), MAX_DEPTH);
                return task.at("task").map(Some);
            }
            _ => {}
        }
        let has_puzzle = PUZZLE_KEYS
            .iter()
            .any(|key| row.get(key).is_some() || self.flags.iter().any(|(flag, _)| flag == key));
        let names_task =
            row.get("family").is_some() && (!has_puzzle || TaskFinder::is_named_by(row));
        (names_task.then(|| self.series.task(row, &self.engine))).transpose()
    }

    /// A row's fields win over flags. Its other keys, such as a model's name, are passed over.
    fn verify(&self, row: &Row, moves: Value) -> Result<VerifyAnswer, Problem> {
        let is_field = |key: &str| self.fields.iter().any(|field| field == key);
        let own = (row.members().filter(|(key, _)| is_field(key)))
            .map(|(key, value)| (key.to_owned(), value.clone()));
        let flags = self
            .flags
            .iter()
            .filter(|(flag, _)| row.get(flag).is_none());
        let members = own.chain(flags.cloned()).chain([("moves".into(), moves)]);
        let request = Request::of_named(members, Body::None);
        ask(&self.engine, VERIFY, &request)
    }
}

pub fn score(engine: &Engine, task: Value, answer: Value) -> Result<Score, Problem> {
    let members = [("task".into(), task), ("answer".into(), answer)];
    ask(engine, SCORE, &Request::of_named(members, Body::None))
}

/// How many moves the grader reads, legal or not, in a JSON list or string.
pub fn moves_in(json: &str, engine: &Engine) -> usize {
    let fields = format!(r#"{{"disks":1,"moves":{json}}}"#);
    let verdict = ask(engine, VERIFY, &Request::of_fields(fields));
    verdict.map_or(0, |verdict: VerifyAnswer| verdict.submitted)
}

pub fn ask<T: DeserializeOwned>(
    engine: &Engine,
    path: &str,
    request: &Request,
) -> Result<T, Problem> {
    serde_json::from_slice(&engine.answer(path, request)?).map_err(|_| Problem::internal())
}
