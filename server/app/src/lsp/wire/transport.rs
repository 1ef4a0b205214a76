//! Messages on standard input and output. tower-lsp-server's own transport ends at the first bad
//! frame.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::ls_types::notification::Notification;

use super::{frames, lenient_input, lifetime, uri};
use crate::json;

pub enum Incoming {
    /// Or a notification.
    Request(Request),
    Response(Response),
    /// The answer to a frame that cannot be used.
    Refused(Response),
}

pub fn log(line: &str) {
    let _ = writeln!(io::stderr(), "liacl: {line}");
}

pub fn send<T: Serialize>(message: &T) {
    let Ok(body) = serde_json::to_string(message).map(uri::restore) else {
        return;
    };
    // Standard output is flushed by lines. With a line end after the body, the editor wakes once and not twice.
    let frame = format!("Content-Length: {}\r\n\r\n{body}\n", body.len() + 1);
    let mut out = io::stdout().lock();
    let written = out.write_all(frame.as_bytes()).and_then(|()| out.flush());
    // With no one left to read, there is nothing left to do.
    if written.is_err() {
        std::process::exit(lifetime::exit_code().into());
    }
}

/// Written straight out, and not through the client's queue, where a later answer could overtake it.
pub fn notify<N: Notification>(params: N::Params) {
    #[derive(Serialize)]
    struct Frame<P> {
        jsonrpc: &'static str,
        method: &'static str,
        params: P,
    }
    send(&Frame {
        jsonrpc: "2.0",
        method: N::METHOD,
        params,
    });
}

/// Reads on a thread of its own, so that a client never blocks on writing while we do.
pub fn listen() -> mpsc::UnboundedReceiver<Incoming> {
    let (sender, receiver) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        forward_until_exit(sender);
        lifetime::end_soon();
    });
    receiver
}

fn forward_until_exit(sender: mpsc::UnboundedSender<Incoming>) {
    let mut input = io::stdin().lock();
    while let Some(frame) = frames::read(&mut input) {
        let messages = match frame {
            Ok(body) => parse(&body),
            Err(error) => vec![refusal(Id::Null, Error::parse_error(), error.to_string())],
        };
        for message in messages {
            let is_exit =
                matches!(&message, Incoming::Request(request) if request.method() == "exit");
            if sender.send(message).is_err() || is_exit {
                return;
            }
        }
    }
}

fn parse(body: &[u8]) -> Vec<Incoming> {
    let reason = match serde_json::from_slice(body) {
        Ok(message) => return vec![classify(message)],
        Err(error) => format!("the frame is not valid JSON: {error}"),
    };
    let refuse = |id| refusal(id, Error::parse_error(), reason);
    let Ok(mended) = serde_json::from_str::<Value>(&json::mended(body)) else {
        return vec![refuse(Id::Null)];
    };
    match id_of(&mended) {
        Some(id) if has_method(&mended) => vec![refuse(id)],
        // An edit is still made, with U+FFFD in place, or every later position would be wrong.
        _ => vec![refuse(Id::Null), classify(mended)],
    }
}

fn classify(mut message: Value) -> Incoming {
    let id = id_of(&message).unwrap_or(Id::Null);
    let incoming = if has_method(&message) {
        lenient_input::mend(&mut message);
        request(message).map(Incoming::Request)
    } else {
        serde_json::from_value(message).map(Incoming::Response)
    };
    incoming.unwrap_or_else(|error| {
        let reason = format!("the frame is no JSON-RPC message: {error}");
        refusal(id, Error::invalid_request(), reason)
    })
}

/// The parameters are moved over as they are. Deserializing them would build a copy.
fn request(mut message: Value) -> serde_json::Result<Request> {
    let params = message
        .as_object_mut()
        .and_then(|fields| fields.remove("params"));
    let (method, id, _) = serde_json::from_value::<Request>(message)?.into_parts();
    let mut request = Request::build(method);
    if let Some(id) = id {
        request = request.id(id);
    }
    if let Some(params) = params {
        request = request.params(params);
    }
    Ok(request.finish())
}

fn has_method(message: &Value) -> bool {
    message.get("method").is_some()
}

fn id_of(message: &Value) -> Option<Id> {
    serde_json::from_value(message.get("id")?.clone()).ok()
}

fn refusal(id: Id, mut error: Error, reason: String) -> Incoming {
    log(&reason);
    error.message = reason.into();
    Incoming::Refused(Response::from_error(id, error))
}
