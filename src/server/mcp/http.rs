//! `/mcp`. It keeps no sessions, so any replica can answer any message.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use http_body_util::BodyExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::handler::Handler;
use super::tools::Tools;
use crate::api::input::decoding_size;
use crate::api::{Api, Context, Problem};
use crate::config::Config;
use crate::server::body;
use crate::server::middleware::refuse_origin;
use crate::server::work::{Pool, Role, compute};

/// The limit on a message besides a call's arguments, since the SDK makes a JSON tree of that.
const ENVELOPE_BYTES: usize = 256 << 10;

pub fn routes(api: &Arc<Api>, pool: &Arc<Pool>, config: &Config) -> Router {
    if config.no_mcp {
        return Router::new();
    }
    let (api, pool, config) = (api.clone(), pool.clone(), Arc::new(config.clone()));
    let tools = Arc::new(LazyLock::new(move || Arc::new(Tools::new(&api))));
    let serve = async move |request: Request| {
        if let Some(refusal) = refuse_origin(&request, |origin| config.allows_mcp_origin(origin)) {
            return refusal;
        }
        let tools = Arc::clone(&**tools);
        serve(tools, pool, request).await.into_response()
    };
    Router::new().route("/mcp", post(serve))
}

async fn serve(tools: Arc<Tools>, pool: Arc<Pool>, request: Request) -> Result<Response, Problem> {
    let (head, message) = request.into_parts();
    let message = body::receive(&head.headers, message, &pool).await?;
    let handler = Handler::new(tools, pool.clone(), Role::NewRequest);
    let result_memory = handler.result_memory.clone();
    let (size, own) = (message.len(), handler.clone());
    let admit = move |context: &Context| {
        context.executor.hold(decoding_size(&message))?;
        Ok(own.admit(message.clone()))
    };
    let (message, _held) = compute(&pool, Role::NewRequest, size, admit).await?;

    // Behind a proxy, `Host` can be anything. The check of `Origin` prevents DNS rebinding.
    let settings = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(ENVELOPE_BYTES);
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(handler.clone()), sessions, settings);
    let request = Request::from_parts(head, Body::from(message));
    let (head, body) = service.handle(request).await.into_parts();
    let Ok(body) = body.collect().await;
    let lease = result_memory.lock().take();
    let lease = lease.unwrap_or_else(|| pool.work_memory.lease());
    let body = lease.attach(body.to_bytes().into());
    Ok(Response::from_parts(head, body.into()))
}
