//! Claude Code's hook events. The only answer is a complaint about an error: to let something pass, and
//! whenever anything goes wrong here, the hook prints nothing and exits with 0.

mod event;
mod refused;

use std::io::{self, Read};
use std::path::Path;

use liacl_core::config::Severity;
use liacl_core::document::{Document, FileKind};
use liacl_core::project::{normalize, relative};
use liacl_core::rules::{self, Finding};
use liacl_core::text::{MAX_FILE_BYTES, Unit};
use serde_json::{Value, json};

use super::session::Session;
use super::{Exit, terminal};
use crate::disk::{self, ReadError};
use event::{Event, Subject};

/// An event may hold a file's old text, its new text and a patch.
const MOST_EVENT_BYTES: u64 = 4 * MAX_FILE_BYTES as u64;
/// The agent pays for every word of the answer.
const MOST_ERRORS: usize = 5;
const MOST_CHARS_IN_AN_ERROR: usize = 300;

#[derive(clap::Args)]
pub struct Arguments {
    /// Wrong usage would exit with 2, which Claude Code takes for a refusal.
    #[arg(hide = true, allow_hyphen_values = true)]
    ignored: Vec<std::ffi::OsString>,
}

pub fn run() -> Exit {
    let answered = || answer()?.map_or(Ok(()), |answer| terminal::write_bytes(format!("{answer}\n").as_bytes()));
    if let Ok(Err(cause)) = std::panic::catch_unwind(answered) {
        terminal::note(&format!("liacl hook: {}; nothing was blocked", terminal::escaped(&cause)));
    }
    Exit::Clean
}

fn answer() -> Result<Option<Value>, String> {
    let mut bytes = Vec::new();
    let read = io::stdin().lock().take(MOST_EVENT_BYTES).read_to_end(&mut bytes);
    read.map_err(|error| format!("cannot read the event: {}", disk::cause(&error)))?;
    let event = Event::parse(&bytes).map_err(|error| format!("cannot read the event: {error}"))?;
    let Some(subject) = event.subject() else { return Ok(None) };
    let folder = std::path::absolute(event.folder()).map_err(|error| disk::cause(&error))?;
    let session = Session::in_folder(normalize(&folder));
    let block = |reason| json!({ "decision": "block", "reason": reason });
    let deny = |reason| {
        let output =
            json!({ "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason });
        json!({ "hookSpecificOutput": output })
    };
    Ok(match subject {
        Subject::Edited(path) => edited(&session, path)?.map(block),
        Subject::Outgoing(texts) => {
            sent_back(&session, &event, &texts, "Correct the message and send it again")?.map(deny)
        }
        Subject::Answer(text) => {
            sent_back(&session, &event, &[text], "Correct the message and answer again")?.map(block)
        }
    })
}

/// The errors of a prompt or message file. The edit has happened, so this refuses nothing.
fn edited(session: &Session, given: &Path) -> Result<Option<String>, String> {
    let path = normalize(&session.folder.join(given));
    let Some(kind) = session.project.walked_kind(&path) else { return Ok(None) };
    session.verify_settings(&path)?;
    let name = relative(&path, &session.folder);
    let errors = match disk::read(&path) {
        Ok((text, _)) => errors(session, &session.project.document(&path, kind, text)),
        Err(ReadError::Unreadable(cause)) if kind != FileKind::Markdown => vec![rules::unreadable(cause).message()],
        Err(error) => return Err(format!("cannot read {name}: {error}")),
    };
    Ok(complaint(&format!("Correct {}", terminal::escaped(&name)), &errors))
}

/// The errors of the messages in `texts`, unless the same text was already sent back.
fn sent_back(session: &Session, event: &Event, texts: &[&str], request: &str) -> Result<Option<String>, String> {
    let path = session.folder.join("-");
    session.verify_settings(&path)?;
    let documents = texts.iter().filter(|text| text.len() <= MAX_FILE_BYTES);
    let documents = documents.map(|&text| session.project.document(&path, FileKind::Snippet, text.into()));
    let with_messages = documents.filter(|document| !document.facts.messages.is_empty());
    let errors: Vec<String> = with_messages.flat_map(|document| errors(session, &document)).collect();
    let Some(complaint) = complaint(request, &errors) else { return Ok(None) };
    let is_new = refused::remember(&(event.session(), texts))
        .map_err(|error| format!("cannot remember what was sent back: {}", disk::cause(&error)))?;
    Ok(is_new.then_some(complaint))
}

fn errors(session: &Session, document: &Document) -> Vec<String> {
    let lines = document.line_index(Unit::Byte);
    let line = |finding: &Finding| format!("line {}: {}", lines.line_of(finding.span.start) + 1, finding.message());
    session.checker(false).check(document).iter().filter(|it| it.severity == Severity::Error).map(line).collect()
}

fn complaint(request: &str, errors: &[String]) -> Option<String> {
    let mut text = format!("liacl: {request}.");
    for error in errors.iter().take(MOST_ERRORS) {
        let error = terminal::escaped(error);
        let cut = error.char_indices().nth(MOST_CHARS_IN_AN_ERROR).map(|(at, _)| format!("{}…", &error[..at]));
        text += &format!("\n{}", cut.as_deref().unwrap_or(&error));
    }
    if errors.len() > MOST_ERRORS {
        text += &format!("\nand {} more", errors.len() - MOST_ERRORS);
    }
    (!errors.is_empty()).then_some(text)
}
