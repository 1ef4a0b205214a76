//! One loop on one thread takes frames in order. Each handler applies its edit or takes its snapshot
//! before its first `.await`, so an answer always fits the edits that were sent before its request.

use std::panic::AssertUnwindSafe;
use std::process::ExitCode;
use std::task::Poll;
use std::time::Duration;

use futures::future::{self, LocalBoxFuture};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, SinkExt, StreamExt};
use tokio::time::MissedTickBehavior;
use tower_lsp_server::LspService;
use tower_lsp_server::jsonrpc::{Error, Request, Response};
use tower_service::Service;

use super::publisher::Publisher;
use super::router::Router;
use super::session::{Job, SharedSession};
use super::wire::lifetime;
use super::wire::transport::{self, Incoming, send};

/// How often the files that open documents depend on are looked at.
const POLL: Duration = Duration::from_millis(300);

pub fn run() -> ExitCode {
    match tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
    {
        Ok(runtime) => {
            runtime.block_on(serve());
            runtime.shutdown_background();
            lifetime::exit_code().into()
        }
        Err(error) => {
            transport::log(&format!("cannot start: {error}"));
            ExitCode::FAILURE
        }
    }
}

async fn serve() {
    let session = SharedSession::default();
    let (mut service, socket) = Router::service(session.clone());
    let (mut to_client, mut from_client) = socket.split();
    let publisher = Publisher::new(session.clone(), service.inner().client.clone());
    let mut incoming = transport::listen();
    let mut running: FuturesUnordered<LocalBoxFuture<()>> = FuturesUnordered::new();
    let mut poll = tokio::time::interval(POLL);
    poll.set_missed_tick_behavior(MissedTickBehavior::Delay);

    loop {
        // In this order, a handler starts before the next frame is taken, and diagnostics wait for a
        // burst of edits to end.
        tokio::select! {
            biased;
            Some(request) = to_client.next() => send(&request),
            Some(()) = running.next() => {}
            frame = incoming.recv() => match frame {
                Some(Incoming::Request(request)) if request.method() != "exit" => {
                    running.push(answer(&mut service, request).boxed_local());
                }
                Some(Incoming::Response(response)) => drop(from_client.send(response).await),
                Some(Incoming::Refused(reply)) => send(&reply),
                Some(Incoming::Request(_)) | None => break,
            },
            job = future::poll_fn(|_| next_job(&session)) => {
                running.push(unless_panic(publisher.do_job(job)).boxed_local());
            }
            _ = poll.tick() => running.push(unless_panic(publisher.poll()).boxed_local()),
        }
    }
    // The requests that were read still get their answers, for as long as `lifetime` allows.
    while service.inner().scheduler.is_busy() && running.next().await.is_some() {}
}

/// It needs no waker: only what runs in the loop queues a job, and then the loop looks here again.
fn next_job(session: &SharedSession) -> Poll<Job> {
    session
        .lock()
        .checks
        .next_job()
        .map_or(Poll::Pending, Poll::Ready)
}

/// A request whose handler panics is answered with an error, and the server stays alive.
fn answer(service: &mut LspService<Router>, request: Request) -> impl Future<Output = ()> + use<> {
    let id = request.id().cloned();
    let method = request.method().to_owned();
    // The service is always ready here: `initialize` ends in its first poll.
    let _ = future::poll_fn(|context| service.poll_ready(context)).now_or_never();
    let call = AssertUnwindSafe(service.call(request)).catch_unwind();
    async move {
        let error = match call.await {
            Ok(Ok(Some(reply))) => return send(&reply),
            // The router drops a request whose name starts with `$/`, as it rightly does such a
            // notification.
            Ok(_) => Error::method_not_found(),
            Err(_) => {
                let message = format!("internal error in {method}");
                transport::log(&message);
                Error {
                    message: message.into(),
                    ..Error::internal_error()
                }
            }
        };
        if let Some(id) = id {
            send(&Response::from_error(id, error));
        }
    }
}

async fn unless_panic(job: impl Future<Output = ()>) {
    if AssertUnwindSafe(job).catch_unwind().await.is_err() {
        transport::log("internal error while checking");
    }
}
