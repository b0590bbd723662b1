//! The messages of OpenEnv, over the same tasks and turns as the routes.

use std::sync::Arc;

use bytestring::ByteString;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::draw::SeriesFields;
use super::mark::{AnyText, turn};
use super::puzzle::TaskPuzzle;
use super::task::{TaskFamily, TaskFields, TaskJson};
use crate::api::input::Members;
use crate::api::{At, Code, Context, Count, Fields, JsonKind, Problem, Value};
use crate::domain::tasks::{FAMILIES, Progress, Series};

crate::words! {
    /// What a client asks for.
    enum Type as "EnvMessageType" {
        Reset = "reset",
        Step = "step",
        State = "state",
        Close = "close",
    }
}

crate::fields! {
    struct Message {
        r#type: Type,
        #[schema(value_type = Object)]
        data: Option<Value>,
    }
}

crate::fields! {
    struct ResetFields {
        family: TaskFamily = TaskFamily(FAMILIES[0]),
        #[schema(value_type = u64)]
        index: Option<Count>,
        #[schema(value_type = Object)]
        task: Option<TaskFields>,
    }
}

crate::fields! {
    #[expect(dead_code, reason = "every OpenEnv action may have metadata")]
    struct StepFields {
        #[schema(value_type = String)]
        answer: AnyText,
        #[schema(value_type = Object)]
        metadata: Option<Value>,
    }
}

/// All that is kept of a client between its messages.
#[derive(Clone, Default)]
pub struct Session {
    /// As JSON.
    task: Option<ByteString>,
    episode_id: Option<String>,
    step_count: u64,
    /// The series of the last task that was drawn, and the index of the next.
    series: Option<(Arc<Series>, u64)>,
}

impl Session {
    /// The reply to a message, and the session after it; or none if the client is leaving.
    pub fn answer(
        &self,
        message: ByteString,
        context: &Context,
    ) -> Result<Option<(String, Self)>, Problem> {
        context.executor.start_clock(context.limits.budget);
        context.check_trial_budget(self.size() as u64)?;
        let Message { r#type, data } = read(message)?.fields()?;
        let data = data.map_or_else(|| read("{}".into()), Ok)?;
        Ok(Some(match r#type {
            Type::Reset => self.reset(&data, context)?,
            Type::Step => self.step(&data, context)?,
            Type::State => (self.state(), self.clone()),
            Type::Close => return Ok(None),
        }))
    }

    /// The memory that it keeps.
    pub fn size(&self) -> usize {
        let series = self.series.as_ref().map_or(0, |(series, _)| series.bytes());
        series
            + self.task.as_ref().map_or(0, |task| task.len())
            + self.episode_id.as_ref().map_or(0, String::len)
    }

    /// As OpenEnv's own server does, it passes over fields that it does not know.
    fn reset(&self, data: &Value, context: &Context) -> Result<(String, Self), Problem> {
        let names = <(ResetFields, SeriesFields)>::names();
        let known = data
            .members()?
            .filter(|(name, value)| names.contains(&&**name) && value.kind() != JsonKind::Null);
        let mut known = known.peekable();
        let is_bare = known.peek().is_none();
        let (reset, fields) =
            <(ResetFields, SeriesFields)>::read(&Members::new(known.map(Ok), &names)?)?;
        let mut session = Self {
            episode_id: data.member("episode_id").and_then(|id| id.read().ok()),
            series: self.series.clone(),
            ..Self::default()
        };
        let (task, prompt) = if let Some(own) = reset.task {
            let task = own.task(context).at("task")?;
            let puzzle = TaskPuzzle::after(&own.puzzle, &task.puzzle(), &Progress::None)?;
            let json = TaskJson {
                family: own.family,
                puzzle,
                episode: own.episode()?,
            };
            (json, task.prompt())
        } else {
            let (mut series, mut index) = match self.series.as_ref().filter(|_| is_bare) {
                Some((series, next)) => (Series::clone(series), *next),
                None => (
                    fields.series(reset.family, context)?,
                    reset.index.unwrap_or(fields.offset).0,
                ),
            };
            let mut task = series.task(index, &context.budget)?;
            // A split that has run out begins again.
            if task.is_none() && is_bare {
                (task, index) = (series.task(0, &context.budget)?, 0);
            }
            let task = task.ok_or_else(|| {
                Problem::invalid("this level has fewer puzzles in this split; give a lower index")
                    .at("index")
            })?;
            let drawn = TaskJson::drawn(TaskFamily(series.family()), &*task)?;
            session.series = Some((series.into(), index.wrapping_add(1)));
            (drawn, task.prompt())
        };
        session.task = Some(encode(&task)?);
        Ok((observation(&prompt, "", None, false), session))
    }

    fn step(&self, action: &Value, context: &Context) -> Result<(String, Self), Problem> {
        let StepFields { answer, .. } = action.fields()?;
        let task = self
            .task
            .clone()
            .ok_or_else(|| Problem::invalid("send reset before the first step"))?;
        let turn = turn(&read(task)?.fields()?, &answer, context)?;
        let session = Self {
            task: Some(encode(&turn.task)?),
            step_count: self.step_count + 1,
            ..self.clone()
        };
        Ok((
            observation(&turn.prompt, &turn.feedback, Some(turn.reward), turn.done),
            session,
        ))
    }

    fn state(&self) -> String {
        let (id, task) = (
            json!(self.episode_id),
            self.task.as_deref().unwrap_or("null"),
        );
        format!(
            r#"{{"type":"state","data":{{"episode_id":{id},"step_count":{},"task":{task}}}}}"#,
            self.step_count
        )
    }
}

fn read(json: ByteString) -> Result<Value, Problem> {
    Value::json(json, crate::api::input::MAX_DEPTH)
}

fn encode(task: &impl Serialize) -> Result<ByteString, Problem> {
    Ok(serde_json::to_string(task)
        .map_err(|_| Problem::internal())?
        .into())
}

fn observation(prompt: &str, feedback: &str, reward: Option<f64>, done: bool) -> String {
    let data = json!({"observation": {"prompt": prompt, "feedback": feedback}, "reward": reward, "done": done});
    json!({"type": "observation", "data": data}).to_string()
}

/// A problem as OpenEnv reports an error. It leaves the session as it was.
pub fn error(problem: &Problem) -> String {
    let code = match problem.code {
        Code::Malformed => "INVALID_JSON",
        Code::Busy | Code::ShuttingDown => "CAPACITY_REACHED",
        Code::BudgetExceeded => "EXECUTION_ERROR",
        _ if problem.pointer == "/type" => "UNKNOWN_TYPE",
        _ => "VALIDATION_ERROR",
    };
    json!({"type": "error", "data": {"message": problem.detail, "code": code, "problem": problem}})
        .to_string()
}

pub fn schema() -> Json {
    let text = |description| json!({"type": "string", "description": description});
    json!({
        "action": {"type": "object", "required": ["answer"], "properties": {"answer": text("The reply, as it was written.")}},
        "observation": {"type": "object", "required": ["prompt", "feedback"], "properties": {
            "prompt": text("The rules, the puzzle as it stands and the form of an answer."),
            "feedback": text("What the last answer did."),
        }},
        "state": {"type": "object", "properties": {
            "episode_id": {"type": ["string", "null"]},
            "step_count": {"type": "integer"},
            "task": {"type": ["object", "null"], "description": "The task, as /tasks/step takes it."},
        }},
    })
}

pub fn metadata() -> Json {
    json!({
        "name": "tripos",
        "description": "Seeded tasks with exact rewards: the Towers of Hanoi, Hackenbush and candy distribution.",
        "version": env!("CARGO_PKG_VERSION"),
    })
}

/// The paths under `/env`. With no `/reset` among them, OpenEnv takes episodes to be on `/ws` alone.
pub fn openapi() -> Json {
    let path = |method: &str, status: &str, what| json!({method: {"summary": what, "responses": {status: {"description": what}}}});
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Tripos as an OpenEnv environment", "version": env!("CARGO_PKG_VERSION")},
        "paths": {
            "/ws": path("get", "101", "A session, as a WebSocket"),
            "/schema": path("get", "200", "The schemas of an action, an observation and a state"),
            "/metadata": path("get", "200", "The environment's name and description"),
            "/health": path("get", "200", "That it is running"),
            "/mcp": path("post", "200", "The agent's tools, by JSON-RPC"),
        },
    })
}

/// The answer to a JSON-RPC request about the agent's tools. It has none, since any of the engine's
/// would give the answers away.
pub fn tools(request: &[u8]) -> Json {
    let request = serde_json::from_slice::<Json>(request);
    let id = request
        .as_ref()
        .map_or(&Json::Null, |request| &request["id"]);
    let (code, message) = match request.as_ref().map(|request| request["method"].as_str()) {
        Ok(Some("tools/list")) => {
            return json!({"jsonrpc": "2.0", "id": id, "result": {"tools": []}});
        }
        Ok(Some(_)) => (-32601, "this environment has no tools"),
        Ok(None) => (-32600, "a request needs a method"),
        Err(_) => (-32700, "the request is not JSON, or is too long"),
    };
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}
