//! The language server. Only this folder knows LSP types.
//!
//! One loop on one thread takes frames in order, and every handler does its work before its first
//! `.await`. So an answer always fits the edits sent before its request, and nothing stale follows it.

mod backend;
mod buffer;
mod capabilities;
mod handlers;
mod lifetime;
mod overlay;
mod snapshot;
mod state;
mod tolerance;
mod transport;
mod uri;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::time::Duration;

use futures::stream::FuturesUnordered;
use futures::{FutureExt, SinkExt, StreamExt};
use tower_lsp_server::jsonrpc::{Error, Request, Response};
use tower_service::Service;

use backend::Backend;
use state::Shared;
use transport::{Incoming, send};

/// How often the files that open documents depend on are looked at. Not every editor reports changes on disk.
const POLL: Duration = Duration::from_millis(300);

pub fn run() -> ExitCode {
    match tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
    {
        Ok(runtime) => {
            let code = runtime.block_on(serve());
            runtime.shutdown_background();
            code.into()
        }
        Err(error) => {
            transport::log(&format!("cannot start: {error}"));
            ExitCode::FAILURE
        }
    }
}

async fn serve() -> u8 {
    let state = Shared::default();
    let (mut service, socket) = Backend::service(state.clone());
    let (mut to_client, mut from_client) = socket.split();
    let mut incoming = transport::listen();
    let mut running = FuturesUnordered::new();
    let mut poll = tokio::time::interval(POLL);
    poll.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            // In this order, a handler is polled before the next frame is taken, and diagnostics wait for a burst to end.
            biased;
            Some(request) = to_client.next() => send(&request),
            Some(reply) = running.next() => Option::iter(&reply).for_each(send::<Response>),
            frame = incoming.recv() => match frame {
                Some(Incoming::Request(request)) if request.method() != "exit" => {
                    // The service is always ready here: `initialize` ends in its first poll.
                    let _ = futures::future::poll_fn(|context| service.poll_ready(context)).now_or_never();
                    running.push(guarded(&mut service, request));
                }
                Some(Incoming::Response(response)) => drop(from_client.send(response).await),
                Some(Incoming::Refused(reply)) => send(&reply),
                _ => return lifetime::exit_code(),
            },
            () = state.work_is_due() => unless_panic(|| service.inner().do_next_job()),
            _ = poll.tick() => unless_panic(|| state.poll()),
        }
    }
}

/// Answers a request whose handler panics with an error, and keeps the server alive.
fn guarded<S>(service: &mut S, request: Request) -> impl Future<Output = Option<Response>> + use<S>
where
    S: Service<Request, Response = Option<Response>>,
{
    let (id, method) = (request.id().cloned(), request.method().to_owned());
    AssertUnwindSafe(service.call(request))
        .catch_unwind()
        .map(move |outcome| match outcome {
            // The router drops a request whose name starts with `$/`, as it rightly does such a notification.
            Ok(reply) => reply
                .ok()
                .flatten()
                .or_else(|| Some(Response::from_error(id?, Error::method_not_found()))),
            Err(_) => {
                let message = format!("internal error in {method}");
                transport::log(&message);
                id.map(|id| {
                    Response::from_error(
                        id,
                        Error {
                            message: message.into(),
                            ..Error::internal_error()
                        },
                    )
                })
            }
        })
}

fn unless_panic(job: impl FnOnce()) {
    if catch_unwind(AssertUnwindSafe(job)).is_err() {
        transport::log("internal error while checking");
    }
}
