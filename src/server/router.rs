//! Serves the table of operations over HTTP.

use std::sync::Arc;

use axum::Router;
use axum::body::HttpBody;
use axum::extract::Request as HttpRequest;
use axum::http::{HeaderValue, Method, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;

use super::work::{Job, Pool, Role, compute, compute_as};
use super::{batch, body, caching, chunks, ndjson};
use crate::api::batch::BATCH_PATH;
use crate::api::input::Body;
use crate::api::{Api, Code, Context, Document, HTML, Operation, Problem, Reply, Request};

/// A picture or a page holds users' text, so it may run nothing and fetch nothing.
const DOCUMENT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/// Every operation and `/batch` beside the `other` routes, with problems for 404 and 405.
pub fn router(api: &Arc<Api>, pool: &Arc<Pool>, other: Router) -> Router {
    let mut router = other;
    for operation in &api.operations {
        let (served, pool) = (operation.clone(), pool.clone());
        let serve = move |request| serve(served, pool, request);
        let mut methods = post(serve.clone());
        if operation.route.takes_get {
            methods = methods.get(serve);
        }
        router = router.route(operation.route.path, methods);
    }
    let (table, pool) = (api.clone(), pool.clone());
    let batch = async move |request| {
        let request = receive(request, &pool).await?;
        batch::serve(table, pool, request).await
    };
    let api = api.clone();
    router
        .route(BATCH_PATH, post(batch))
        .method_not_allowed_fallback(async || {
            let detail =
                "this route does not take that method; the Allow header lists those it takes";
            Problem::new(Code::MethodNotAllowed, detail)
        })
        .fallback(async move |uri: Uri| api.not_found(uri.path()))
}

async fn receive(request: HttpRequest, pool: &Pool) -> Result<Request, Problem> {
    if pool.draining.is_cancelled() {
        return Err(Problem::shutting_down());
    }
    let (head, body) = request.into_parts();
    // A GET seldom has a body, but one that it has must not be ignored.
    let is_post = head.method == Method::POST;
    let body = if is_post || !body.is_end_stream() {
        Some(body::receive(&head.headers, body, pool).await?)
    } else {
        None
    };
    let query = head.uri.query().unwrap_or_default();
    // A POST with no body and no query has probably lost its body. Keeping the empty body makes the
    // problem say so.
    let body = body.filter(|body| !body.is_empty() || (is_post && query.is_empty()));
    Ok(Request::of_query(query, body.map_or(Body::None, Body::Raw)))
}

async fn serve(
    operation: Arc<Operation>,
    pool: Arc<Pool>,
    request: HttpRequest,
) -> Result<Response, Problem> {
    let is_post = request.method() == Method::POST;
    let request = receive(request, &pool).await?;
    if operation.is_stream() {
        let (place, job) = (pool.open_stream()?, Job::new(&pool));
        let open = move |context: &Context| operation.run(&request, context)?.into_stream();
        let (stream, _) = compute_as(&job, Role::NewRequest, open).await?;
        return Ok(ndjson::response(chunks::chunks(stream, job), place));
    }
    let size = request.size();
    // Caches key on the URL alone, so an answer that depends on a body must not be cached.
    let may_keep = !is_post && request.bytes().is_none();
    let work = move |context: &Context| {
        let (document_type, answer) = match operation.run(&request, context)? {
            Reply::Document(Document {
                media_type,
                content,
            }) => (Some(media_type), content.into_bytes()),
            other => (None, other.into_answer(context)?),
        };
        let may_keep = may_keep && !context.budget.ran_out();
        let keep = may_keep.then(|| caching::keep(&answer, caching::FOR_AN_HOUR));
        Ok((document_type, answer, keep.flatten()))
    };
    let ((document_type, answer, keep), lease) =
        compute(&pool, Role::NewRequest, size, work).await?;
    let content_type = HeaderValue::from_static(match document_type {
        Some(HTML) => "text/html; charset=utf-8",
        other => other.unwrap_or("application/json"),
    });
    let policy = document_type.map(|_| [(header::CONTENT_SECURITY_POLICY, DOCUMENT_POLICY)]);
    let content_type = [(header::CONTENT_TYPE, content_type)];
    Ok((content_type, policy, keep, lease.attach(answer)).into_response())
}
