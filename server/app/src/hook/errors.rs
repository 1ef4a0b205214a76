//! The errors in what an agent wrote, each as a line of the complaint.

use liacl_core::base::markdown::is_quoted;
use liacl_core::base::text::{MAX_FILE_BYTES, Unit};
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::Finding;

use crate::cli::session::Session;

/// How far placeholders and `...` are excused in a text.
#[derive(Clone, Copy)]
pub enum Reading {
    /// Everywhere.
    Brief,
    /// Nowhere.
    Answer,
    /// A teammate may report or give a brief. A message that opens the text is what it sends, and any other may
    /// be a template.
    Teammate,
}

pub fn of_file(session: &Session, document: &Document) -> Vec<String> {
    lines(document, &session.checker(false).errors(document))
}

pub fn of_text(session: &Session, text: &str, reading: Reading) -> Vec<String> {
    if text.len() > MAX_FILE_BYTES {
        return Vec::new();
    }
    let parse = |kind| {
        session
            .workspace
            .document(&session.folder.join("-"), kind, text.into())
    };
    let document = parse(if matches!(reading, Reading::Answer) {
        FileKind::Answer
    } else {
        FileKind::Snippet
    });
    let Some(first) = document.facts.messages.first() else {
        return Vec::new();
    };
    let mut errors = session.checker(false).errors(&document);
    if matches!(reading, Reading::Teammate) && is_blank_or_fence(&text[..first.span.start]) {
        let is_in_first = |error: &Finding| first.span.touches(error.span.start);
        errors.retain(|error| !is_in_first(error));
        errors.splice(
            ..0,
            session
                .checker(false)
                .errors(&parse(FileKind::Answer))
                .into_iter()
                .filter(is_in_first),
        );
    }
    lines(&document, &outside_quotes(&document, errors))
}

fn is_blank_or_fence(text: &str) -> bool {
    text.lines()
        .map(str::trim)
        .all(|line| line.is_empty() || line.starts_with("```") || line.starts_with("~~~"))
}

/// A block quote holds somebody else's words, and an agent may well be quoting a mistake.
fn outside_quotes(document: &Document, mut errors: Vec<Finding>) -> Vec<Finding> {
    let lines = document.line_index(Unit::Byte);
    errors.retain(|error| {
        let line = lines.line(lines.line_of(error.span.start));
        !line.is_some_and(|line| is_quoted(document.slice(line)))
    });
    errors
}

fn lines(document: &Document, errors: &[Finding]) -> Vec<String> {
    let lines = document.line_index(Unit::Byte);
    errors
        .iter()
        .map(|error| {
            format!(
                "line {}: {}",
                lines.line_of(error.span.start) + 1,
                error.message()
            )
        })
        .collect()
}
