//! The task that a row names by its family, level, seed and index.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::row::Row;
use crate::api::input::{Body, MAX_DEPTH, object};
use crate::api::{At, Problem, Request, Value};
use crate::engine::{Engine, Stream};

const TASKS: &str = "/tasks";
/// The keys that name a task. They have no defaults, since a wrong guess would mark another task.
const REQUIRED: [&str; 4] = ["family", "level", "seed", "index"];
/// The fields of `/tasks` that choose a series.
const SERIES_KEYS: [&str; 8] = [
    "family", "level", "seed", "split", "variant", "pegs", "rules", "play",
];

/// To draw a task of a split, all earlier ones must be drawn. So the tasks of recent splits are
/// cached, up to this index.
const MOST_KEPT: u64 = 20_000;
const MOST_SPLITS: usize = 64;

#[derive(Default)]
pub struct TaskFinder {
    splits: Mutex<HashMap<Vec<String>, Arc<Mutex<DrawnTasks>>>>,
}

#[derive(Default)]
struct DrawnTasks {
    stream: Option<Stream>,
    tasks: Vec<Value>,
}

impl TaskFinder {
    pub fn is_named_by(row: &Row) -> bool {
        REQUIRED.iter().all(|key| row.get(key).is_some())
    }

    pub fn task(&self, row: &Row, engine: &Engine) -> Result<Value, Problem> {
        let [_, _, _, index] = REQUIRED.map(|key| row.get(key));
        let Some(index) = index.filter(|_| Self::is_named_by(row)) else {
            let detail = "give the row a task, or all of family, level, seed and index";
            return Err(Problem::invalid(detail));
        };
        let index: u64 = index.read().at("index")?;
        let fields = row.members().filter(|(key, _)| SERIES_KEYS.contains(key));
        let fields: Vec<_> = fields
            .map(|(key, value)| (key.to_owned(), value.clone()))
            .collect();
        let open = |offset: u64, limit: u64| {
            let number = |number: u64| Value::query_text(number.to_string().into());
            let range = [
                ("offset".into(), number(offset)),
                ("limit".into(), number(limit)),
            ];
            let fields = fields.iter().cloned().chain(range);
            engine.open(TASKS, &Request::of_named(fields, Body::None))
        };
        if row.get("split").is_none() || index >= MOST_KEPT {
            return next_task(&mut open(index, 1)?);
        }

        let split = self.split(&fields);
        let DrawnTasks { stream, tasks } = &mut *split.lock();
        while tasks.len() as u64 <= index {
            let mut rest = stream
                .take()
                .map_or_else(|| open(tasks.len() as u64, MOST_KEPT), Ok)?;
            tasks.push(next_task(&mut rest)?);
            *stream = Some(rest);
        }
        Ok(tasks[index as usize].clone())
    }

    fn split(&self, fields: &[(String, Value)]) -> Arc<Mutex<DrawnTasks>> {
        let name = fields
            .iter()
            .flat_map(|(key, value)| [key.clone(), value.source().into()]);
        let (name, mut splits) = (name.collect(), self.splits.lock());
        if splits.len() == MOST_SPLITS && !splits.contains_key(&name) {
            splits.clear();
        }
        splits.entry(name).or_default().clone()
    }
}

fn next_task(stream: &mut Stream) -> Result<Value, Problem> {
    while let Some(line) = stream.next_line() {
        if let Some(task) = object(line?.to_vec().into(), MAX_DEPTH)?.member("task") {
            // A copy, since a part would keep the whole line.
            return Value::json(task.source().into(), MAX_DEPTH);
        }
    }
    Err(Problem::invalid("the series has no task with this index").at("index"))
}
