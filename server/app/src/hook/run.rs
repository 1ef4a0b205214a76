//! `liacl hook`: from an event on standard input to an answer on standard output.

use std::ffi::OsString;
use std::io::{self, Read};
use std::panic;
use std::path::{self, Path};
use std::process::ExitCode;
use std::sync::Arc;

use liacl_core::base::text::{MAX_FILE_BYTES, normalize};
use liacl_core::lint::sent::Role;
use liacl_core::schema::Format;

use super::answer::{Answer, complaint, templates};
use super::error::HookError;
use super::event::{Event, Subject};
use super::findings;
use super::refusals;
use crate::cli::terminal::{self, escaped};
use crate::cli::{Failure, Session};
use crate::disk::{self, ReadError};
use crate::json;

/// An event may hold a file's old text, its new text and a patch.
const MAX_EVENT_BYTES: u64 = 4 * MAX_FILE_BYTES as u64;

const SEND_AGAIN: &str = "Nothing was sent. Send the whole text again, with these corrections";
const ANSWER_AGAIN: &str =
    "Your next answer replaces this one. Give the whole answer again, with these corrections";

#[derive(clap::Args)]
pub struct Arguments {
    /// Wrong usage would exit with 2, which Claude Code takes for a refusal.
    #[arg(hide = true, allow_hyphen_values = true)]
    ignored: Vec<OsString>,
}

/// Always succeeds, even after a panic, so that a problem of ours never stops an agent.
pub fn run() -> ExitCode {
    if let Ok(Err(error)) = panic::catch_unwind(answer_event) {
        warn(&format!("{error}; nothing was blocked"));
    }
    ExitCode::SUCCESS
}

fn warn(text: &str) {
    terminal::note(&format!("liacl hook: {}", escaped(text)));
}

fn answer_event() -> Result<(), HookError> {
    let event = read_event()?;
    if let Some(answer) = judge(&event)? {
        let line = json::compact(&answer) + "\n";
        terminal::write_bytes(line.as_bytes())?;
    }
    Ok(())
}

fn read_event() -> Result<Event, HookError> {
    let mut bytes = Vec::new();
    let mut input = io::stdin().lock().take(MAX_EVENT_BYTES);
    input
        .read_to_end(&mut bytes)
        .map_err(HookError::ReadEvent)?;
    Event::parse(&bytes).map_err(HookError::ParseEvent)
}

/// `None` lets the event pass.
fn judge(event: &Event) -> Result<Option<Answer>, HookError> {
    let Some(subject) = event.subject() else {
        return Ok(None);
    };
    let folder = path::absolute(event.folder()).map_err(HookError::Folder)?;
    let session = Session::in_folder(normalize(&folder));
    let send_back = |texts: &[&str], role| {
        let due = due_formats(&subject, event, &session);
        complain_of_texts(texts, role, &due, event, &session)
    };
    let answer = match &subject {
        Subject::Edited(path) => complain_of_file(path, &session)?.map(Answer::block),
        Subject::Brief(text) => send_back(&[text], Role::Brief)?.map(Answer::deny),
        Subject::Teammate(texts) => send_back(texts, Role::Teammate)?.map(Answer::deny),
        Subject::Handback(texts) => send_back(texts, Role::Answer)?.map(Answer::deny),
        Subject::Answer(text) => send_back(&[text], Role::Answer)?.map(Answer::block),
    };
    Ok(answer)
}

/// The complaint about a prompt or message file. The edit has happened, so this refuses nothing.
fn complain_of_file(given: &Path, session: &Session) -> Result<Option<String>, Failure> {
    let path = normalize(&session.folder.join(given));
    let Some(kind) = session.workspace.walked_kind(&path) else {
        return Ok(None);
    };
    verify(&path, session)?;
    let name = session.name_of(&path);
    let findings = match disk::read(&path) {
        Ok((text, _)) => {
            let document = session.workspace.document(&path, kind, text);
            findings::in_file(&document, session)
        }
        Err(ReadError::Decode(cause)) if session.workspace.is_for_agents(&path) => {
            vec![cause.to_string()]
        }
        Err(cause) => return Err(Failure::Read { name, cause }),
    };
    Ok(complaint(&format!("Correct {}", escaped(&name)), &findings))
}

/// The complaint about the messages in `texts`, unless this agent has had the same texts sent back.
/// They have to be in one of the `due` formats, if there are any.
fn complain_of_texts(
    texts: &[&str],
    role: Role,
    due: &[Arc<Format>],
    event: &Event,
    session: &Session,
) -> Result<Option<String>, HookError> {
    verify(&session.snippet_path(), session)?;
    let faults = findings::in_texts(texts, role, due, session);
    let request = match role {
        Role::Brief | Role::Teammate => SEND_AGAIN,
        Role::Answer => ANSWER_AGAIN,
    };
    let Some(complaint) = complaint(request, &faults.findings) else {
        return Ok(None);
    };
    // An agent that ignores its format would do so in other words each time.
    let is_new = match event.agent() {
        agent @ [_, Some(_)] if faults.is_prose && role == Role::Answer => {
            refusals::remember(&(agent, "prose"))?
        }
        agent if due.is_empty() => refusals::remember(&(agent, texts))?,
        agent => refusals::remember(&(agent, texts, event.sender(), event.receiver()))?,
    };
    Ok(is_new.then(|| complaint + &templates(&faults.formats)))
}

/// The formats of which the subject has to be in one.
fn due_formats(subject: &Subject, event: &Event, session: &Session) -> Vec<Arc<Format>> {
    let context = session.workspace.context(&session.snippet_path());
    let formats = &context.formats;
    let (agent, due) = match (subject, event.sender()) {
        (Subject::Brief(_), _) => (event.receiver(), formats.all.briefs_for(event.receiver())),
        (Subject::Handback(_) | Subject::Answer(_), Some(sender)) => {
            (sender, formats.all.answers_of(sender))
        }
        _ => return Vec::new(),
    };
    let own_name = agent.rsplit(':').next().unwrap_or(agent);
    for file in &formats.unread {
        if file.path.file_stem().is_some_and(|stem| stem == own_name) {
            let failure = session.cannot_read(file);
            warn(&format!("{failure}; a format in it was not checked"));
        }
    }
    due
}

/// Broken settings stop the check. An unreadable protocol file leaves out only the team's codes.
fn verify(path: &Path, session: &Session) -> Result<(), Failure> {
    for protocol in &session.workspace.context(path).unread_protocols {
        let failure = session.cannot_read(protocol);
        warn(&format!("{failure}; the team's codes were not checked"));
    }
    session.verify_settings(path)
}
