//! Frames on standard input and output. tower-lsp-server's own transport ends at the first bad frame.

use std::io::{self, BufRead, Read, Write};

use liacl_core::base::text::MAX_FILE_BYTES;
use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::ls_types::notification::Notification;

use super::{lifetime, tolerance, uri};

/// Room for the largest file that is checked, with every byte escaped.
const MAX_FRAME_BYTES: u64 = 8 * MAX_FILE_BYTES as u64;
const MAX_HEADER_BYTES: u64 = 8192;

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
    // With no one left to read, there is nothing left to do.
    if out
        .write_all(frame.as_bytes())
        .and_then(|()| out.flush())
        .is_err()
    {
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
        let mut input = io::stdin().lock();
        'frames: while let Some(frame) = read_frame(&mut input) {
            for message in frame.map_or_else(
                |reason| vec![refusal(Id::Null, Error::parse_error(), reason)],
                |body| parse(&body),
            ) {
                let ends =
                    matches!(&message, Incoming::Request(request) if request.method() == "exit");
                if sender.send(message).is_err() || ends {
                    break 'frames;
                }
            }
        }
        drop(sender);
        lifetime::end_soon();
    });
    receiver
}

/// `None` at the end of the input.
fn read_frame(input: &mut impl BufRead) -> Option<Result<Vec<u8>, &'static str>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input
            .take(MAX_HEADER_BYTES)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|read| *read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() && has_header {
            break;
        }
        has_header |= !line.trim().is_empty();
        // After a frame with a wrong length, its remains stand before the next header.
        length = line
            .rsplit_once("content-length:")
            .map_or(length, |(_, digits)| digits.trim().parse::<u64>().ok());
    }
    let Some(length) = length else {
        return Some(Err("the frame has no valid Content-Length"));
    };
    if length > MAX_FRAME_BYTES {
        io::copy(&mut input.take(length), &mut io::sink()).ok()?;
        return Some(Err("the frame is larger than 128 MiB"));
    }
    let mut body = Vec::new();
    input
        .take(length)
        .read_to_end(&mut body)
        .ok()
        .filter(|read| *read as u64 == length)?;
    Some(Ok(body))
}

fn refusal(id: Id, error: Error, reason: &str) -> Incoming {
    log(reason);
    Incoming::Refused(Response::from_error(
        id,
        Error {
            message: reason.to_owned().into(),
            ..error
        },
    ))
}

fn id_of(message: &Value) -> Option<Id> {
    serde_json::from_value(message.get("id")?.clone()).ok()
}

fn parse(body: &[u8]) -> Vec<Incoming> {
    let error = match serde_json::from_slice(body) {
        Ok(message) => return vec![classify(message)],
        Err(error) => error,
    };
    let mended = serde_json::from_str::<Value>(&crate::json::mended(body)).ok();
    let id = mended
        .as_ref()
        .filter(|message| message.get("method").is_some())
        .and_then(id_of);
    let refused = refusal(
        id.clone().unwrap_or(Id::Null),
        Error::parse_error(),
        &format!("the frame is not valid JSON: {error}"),
    );
    // An edit is still made, with U+FFFD in place, or every later position would be wrong.
    std::iter::once(refused)
        .chain(mended.filter(|_| id.is_none()).map(classify))
        .collect()
}

fn classify(mut message: Value) -> Incoming {
    let id = id_of(&message).unwrap_or(Id::Null);
    let incoming = if message.get("method").is_some() {
        tolerance::mend(&mut message);
        serde_json::from_value(message).map(Incoming::Request)
    } else {
        serde_json::from_value(message).map(Incoming::Response)
    };
    incoming.unwrap_or_else(|error| {
        refusal(
            id,
            Error::invalid_request(),
            &format!("the frame is no JSON-RPC message: {error}"),
        )
    })
}
