//! What the SDK calls, whatever the transport.

use std::collections::HashMap;
use std::sync::Arc;

use bytes::Bytes;
use parking_lot::Mutex;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::call::{call, tool_error};
use super::tools::Tools;
use crate::api::input::object;
use crate::api::{Context, JsonKind, Problem, Request, Value, quoted};
use crate::domain::text::range_in;
use crate::server::work::{Job, Lease, Pool, Role, compute_as};

#[derive(Clone)]
pub struct Handler {
    tools: Arc<Tools>,
    pool: Arc<Pool>,
    role: Role,
    set_aside: Arc<Mutex<SetAside>>,
    /// Over HTTP, the result's lease is kept here until the response takes it over.
    pub result_memory: Arc<Mutex<Option<Lease>>>,
}

#[derive(Default)]
struct SetAside {
    tickets_given: u64,
    arguments: HashMap<u64, Bytes>,
}

impl Handler {
    pub fn new(tools: Arc<Tools>, pool: Arc<Pool>, role: Role) -> Self {
        Self {
            tools,
            pool,
            role,
            set_aside: Arc::default(),
            result_memory: Arc::default(),
        }
    }

    /// Replaces a call's arguments by a ticket, for which `redeem` returns them. The SDK would
    /// parse them into a JSON tree, which rounds large integers, drops a repeated field and takes
    /// many times the memory.
    pub fn admit(&self, message: Bytes) -> Bytes {
        let whole = object(message.clone(), usize::MAX).ok();
        let Some((arguments, whole)) = whole.as_ref().and_then(arguments_of).zip(whole) else {
            return message;
        };
        let (text, place) = (whole.source(), range_in(whole.source(), arguments.source()));
        let (before, after) = (&text[..place.start], &text[place.end..]);

        let mut set_aside = self.set_aside.lock();
        set_aside.tickets_given += 1;
        let ticket = set_aside.tickets_given;
        set_aside.arguments.insert(ticket, arguments.into_bytes());
        format!("{before}{{\"ticket\":{ticket}}}{after}").into()
    }

    fn redeem(&self, call: &CallToolRequestParams) -> Option<Bytes> {
        let Some(arguments) = &call.arguments else {
            return Some(Bytes::from_static(b"{}"));
        };
        let ticket = arguments.get("ticket")?.as_u64()?;
        self.set_aside.lock().arguments.remove(&ticket)
    }
}

fn arguments_of(message: &Value) -> Option<Value> {
    let is_call = message.member("method")?.as_text()? == "tools/call";
    let arguments = message.member("params")?.member("arguments")?;
    (is_call && arguments.kind() == JsonKind::Object).then_some(arguments)
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("tripos", env!("CARGO_PKG_VERSION")))
            .with_instructions(&self.tools.instructions)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.list()))
    }

    async fn call_tool(
        &self,
        asked: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let refuse = |why: String| ErrorData::invalid_params(why, None);
        let arguments = self.redeem(&asked);
        let request = arguments.map(Request::of_fields);
        let request = request.ok_or_else(|| refuse("give one object of arguments".into()))?;
        let operation = self.tools.find(&asked.name).cloned();
        let operation =
            operation.ok_or_else(|| refuse(format!("no tool {}", quoted(&asked.name))))?;

        let job = Job::new(&self.pool);
        let work = move |context: &Context| call(&operation, &request, context);
        let work = compute_as(&job, self.role.clone(), work);
        let outcome = context.ct.run_until_cancelled(work).await;
        match outcome.unwrap_or_else(|| Err(Problem::shutting_down())) {
            Ok((result, lease)) => {
                *self.result_memory.lock() = matches!(self.role, Role::NewRequest).then_some(lease);
                Ok(result.into())
            }
            Err(problem) => Ok(tool_error(&problem).into()),
        }
    }
}
