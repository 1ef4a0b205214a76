//! Claude Code's hook events. The only answer is a complaint about an error: to let something pass, and
//! whenever anything goes wrong here, the hook prints nothing and exits with 0.

mod errors;
mod event;
mod refused;

use std::io::{self, Read};
use std::path::Path;

use liacl_core::base::text::MAX_FILE_BYTES;
use liacl_core::base::text::{normalize, relative};
use serde_json::{Value, json};

use crate::cli::session::Session;
use crate::cli::{Exit, terminal};
use crate::disk::{self, ReadError};
use errors::Reading;
use event::{Event, Subject};

/// An event may hold a file's old text, its new text and a patch.
const MAX_EVENT_BYTES: u64 = 4 * MAX_FILE_BYTES as u64;
/// The agent pays for every word of the answer.
const MAX_ERRORS: usize = 5;
const MAX_CHARS_IN_AN_ERROR: usize = 300;

const SEND_AGAIN: &str = "Nothing was sent. Send the whole text again, with these corrections";
const ANSWER_AGAIN: &str =
    "Your next answer replaces this one. Give the whole answer again, with these corrections";

#[derive(clap::Args)]
pub struct Arguments {
    /// Wrong usage would exit with 2, which Claude Code takes for a refusal.
    #[arg(hide = true, allow_hyphen_values = true)]
    ignored: Vec<std::ffi::OsString>,
}

pub fn run() -> Exit {
    let answered = || {
        answer()?.map_or(Ok(()), |answer| {
            terminal::write_bytes(format!("{answer}\n").as_bytes())
        })
    };
    if let Ok(Err(cause)) = std::panic::catch_unwind(answered) {
        terminal::note(&format!(
            "liacl hook: {}; nothing was blocked",
            terminal::escaped(&cause)
        ));
    }
    Exit::Clean
}

fn answer() -> Result<Option<Value>, String> {
    let mut bytes = Vec::new();
    let read = io::stdin()
        .lock()
        .take(MAX_EVENT_BYTES)
        .read_to_end(&mut bytes);
    read.map_err(|error| format!("cannot read the event: {}", disk::cause(&error)))?;
    let event = Event::parse(&bytes).map_err(|error| format!("cannot read the event: {error}"))?;
    let Some(subject) = event.subject() else {
        return Ok(None);
    };
    let folder = std::path::absolute(event.folder()).map_err(|error| disk::cause(&error))?;
    let session = Session::in_folder(normalize(&folder));
    let block = |reason| json!({ "decision": "block", "reason": reason });
    let deny = |reason| {
        let output = json!({ "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason });
        json!({ "hookSpecificOutput": output })
    };
    let send_back =
        |texts: &[&str], reading, request| sent_back(&session, &event, texts, reading, request);
    Ok(match subject {
        Subject::Edited(path) => edited(&session, path)?.map(block),
        Subject::Brief(text) => send_back(&[text], Reading::Brief, SEND_AGAIN)?.map(deny),
        Subject::Teammate(texts) => send_back(&texts, Reading::Teammate, SEND_AGAIN)?.map(deny),
        Subject::Handback(texts) => send_back(&texts, Reading::Answer, ANSWER_AGAIN)?.map(deny),
        Subject::Answer(text) => send_back(&[text], Reading::Answer, ANSWER_AGAIN)?.map(block),
    })
}

/// The errors of a prompt or message file. The edit has happened, so this refuses nothing.
fn edited(session: &Session, given: &Path) -> Result<Option<String>, String> {
    let path = normalize(&session.folder.join(given));
    let Some(kind) = session.workspace.walked_kind(&path) else {
        return Ok(None);
    };
    verify(session, &path)?;
    let name = relative(&path, &session.folder);
    let errors = match disk::read(&path) {
        Ok((text, _)) => errors::of_file(session, &session.workspace.document(&path, kind, text)),
        Err(ReadError::Decode(cause)) if session.workspace.is_for_agents(&path) => {
            vec![cause.to_string()]
        }
        Err(error) => return Err(format!("cannot read {name}: {error}")),
    };
    Ok(complaint(
        &format!("Correct {}", terminal::escaped(&name)),
        &errors,
    ))
}

/// The errors of the messages in `texts`, unless this agent has had the same text sent back.
fn sent_back(
    session: &Session,
    event: &Event,
    texts: &[&str],
    reading: Reading,
    request: &str,
) -> Result<Option<String>, String> {
    verify(session, &session.folder.join("-"))?;
    let errors: Vec<String> = texts
        .iter()
        .flat_map(|text| errors::of_text(session, text, reading))
        .collect();
    let Some(complaint) = complaint(request, &errors) else {
        return Ok(None);
    };
    let is_new = refused::remember(&(event.agent(), texts)).map_err(|error| {
        format!(
            "cannot remember what was sent back: {}",
            disk::cause(&error)
        )
    })?;
    Ok(is_new.then_some(complaint))
}

/// Without its settings nothing is checked. Without a protocol file, all but the team's codes still are.
fn verify(session: &Session, path: &Path) -> Result<(), String> {
    for protocol in &session.workspace.context(path).unread_protocols {
        let cause = session.cannot_read(protocol);
        terminal::note(&format!(
            "liacl hook: {}; the team's codes were not checked",
            terminal::escaped(&cause)
        ));
    }
    session.verify_settings(path)
}

fn complaint(request: &str, errors: &[String]) -> Option<String> {
    let mut text = format!("liacl: {request}.");
    for error in errors.iter().take(MAX_ERRORS) {
        let error = terminal::escaped(error);
        let cut = error
            .char_indices()
            .nth(MAX_CHARS_IN_AN_ERROR)
            .map(|(at, _)| format!("{}…", &error[..at]));
        text += &format!("\n{}", cut.as_deref().unwrap_or(&error));
    }
    if errors.len() > MAX_ERRORS {
        text += &format!("\nand {} more", errors.len() - MAX_ERRORS);
    }
    (!errors.is_empty()).then_some(text)
}
