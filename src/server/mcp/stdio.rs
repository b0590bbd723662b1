//! `tripos mcp`: one client, on standard input and output.

use std::collections::HashSet;
use std::error::Error;
use std::io;
use std::sync::Arc;

use rmcp::model::{ClientNotification, ClientRequest, JsonRpcMessage, RequestId};
use rmcp::service::{RxJsonRpcMessage, ServerInitializeError, TxJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{RoleServer, ServiceExt};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, Stdout, stdin, stdout};
use tokio::sync::watch;

use super::handler::Handler;
use super::tools::Tools;
use crate::api::Api;
use crate::config::Config;
use crate::server::work::{Pool, Role};

/// Serves under the server's caps on searches and their memory.
pub fn serve_stdio(config: &Config, api: &Api) -> Result<(), Box<dyn Error>> {
    config.capacity.check(&config.request.limits())?;
    let pool = Arc::new(Pool::new(config, 0));
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(pool.threads)
        .enable_all()
        .build()?;
    let handler = Handler::new(Arc::new(Tools::new(api)), pool, Role::LocalCall);
    let outcome = runtime.block_on(serve(handler));
    // A read of standard input cannot be cancelled.
    runtime.shutdown_background();
    outcome
}

/// Serves until standard input has ended and every call is answered.
async fn serve(handler: Handler) -> Result<(), Box<dyn Error>> {
    let (admitted, for_sdk) = tokio::io::duplex(64 << 10);
    tokio::spawn(admit_messages(handler.clone(), admitted));
    let transport = Draining {
        inner: AsyncRwTransport::new_server(for_sdk, stdout()),
        unanswered: watch::Sender::default(),
    };
    match handler.serve(transport).await {
        Ok(service) => Ok(service.waiting().await.map(drop)?),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

async fn admit_messages(handler: Handler, mut sdk: DuplexStream) -> io::Result<()> {
    let mut lines = BufReader::new(stdin()).split(b'\n');
    while let Some(line) = lines.next_segment().await? {
        sdk.write_all(&handler.admit(line.into())).await?;
        sdk.write_all(b"\n").await?;
    }
    Ok(())
}

/// Reports the end of the input only once every call is answered. The SDK alone would wait just
/// five seconds for them.
struct Draining {
    inner: AsyncRwTransport<RoleServer, DuplexStream, Stdout>,
    unanswered: watch::Sender<HashSet<RequestId>>,
}

impl Transport<RoleServer> for Draining {
    type Error = io::Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let answered = match &message {
            JsonRpcMessage::Response(response) => Some(response.id.clone()),
            JsonRpcMessage::Error(error) => error.id.clone(),
            _ => None,
        };
        let (sending, unanswered) = (self.inner.send(message), self.unanswered.clone());
        async move {
            let sent = sending.await;
            // If the output is closed, no other call can be answered either.
            let is_awaited = |id: &RequestId| sent.is_ok() && Some(id) != answered.as_ref();
            unanswered.send_modify(|ids| ids.retain(is_awaited));
            sent
        }
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        let Some(message) = self.inner.receive().await else {
            let _ = self
                .unanswered
                .subscribe()
                .wait_for(HashSet::is_empty)
                .await;
            return None;
        };
        self.unanswered.send_modify(|ids| match &message {
            JsonRpcMessage::Request(asked) => {
                let is_call = matches!(asked.request, ClientRequest::CallToolRequest(_));
                ids.extend(is_call.then(|| asked.id.clone()));
            }
            JsonRpcMessage::Notification(told) => {
                if let ClientNotification::CancelledNotification(cancelled) = &told.notification {
                    ids.retain(|id| Some(id) != cancelled.params.request_id.as_ref());
                }
            }
            _ => {}
        });
        Some(message)
    }

    async fn close(&mut self) -> io::Result<()> {
        self.inner.close().await
    }
}
