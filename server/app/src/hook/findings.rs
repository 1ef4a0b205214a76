//! The findings of error severity in what an agent wrote, each as a line of the complaint.

use liacl_core::base::markdown::is_quoted;
use liacl_core::base::text::{MAX_FILE_BYTES, Span, Unit};
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::Finding;

use crate::cli::Session;

/// What a text is for, which decides where placeholders and `...` are excused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Everywhere, since a brief may show the form of the answer.
    Brief,
    /// Nowhere.
    Answer,
    /// A teammate may report or give a brief. A message that opens the text is what it sends, and
    /// any other may be a template.
    Teammate,
}

pub fn in_file(document: &Document, session: &Session) -> Vec<String> {
    as_lines(document, &session.checker().errors(document))
}

pub fn in_text(text: &str, role: Role, session: &Session) -> Vec<String> {
    if text.len() > MAX_FILE_BYTES {
        return Vec::new();
    }
    let kind = match role {
        Role::Answer => FileKind::Answer,
        Role::Brief | Role::Teammate => FileKind::Snippet,
    };
    let document = parse(text, kind, session);
    let Some(first) = document.facts.messages.first() else {
        return Vec::new();
    };
    let mut findings = session.checker().errors(&document);
    if role == Role::Teammate && is_blank_or_fence(&text[..first.span.start]) {
        findings = with_first_as_sent(text, first.span, findings, session);
    }
    remove_quoted(&document, &mut findings);
    as_lines(&document, &findings)
}

fn parse(text: &str, kind: FileKind, session: &Session) -> Document {
    let path = session.snippet_path();
    session.workspace.document(&path, kind, text.into())
}

fn is_blank_or_fence(text: &str) -> bool {
    text.lines()
        .map(str::trim)
        .all(|line| line.is_empty() || line.starts_with("```") || line.starts_with("~~~"))
}

/// Judges the message at `first` again, this time as one that is really sent.
fn with_first_as_sent(
    text: &str,
    first: Span,
    mut as_template: Vec<Finding>,
    session: &Session,
) -> Vec<Finding> {
    let answer = parse(text, FileKind::Answer, session);
    let mut findings = session.checker().errors(&answer);
    findings.retain(|finding| first.touches(finding.span.start));
    as_template.retain(|finding| !first.touches(finding.span.start));
    findings.extend(as_template);
    findings
}

/// A block quote holds somebody else's words, and an agent may well be quoting a mistake.
fn remove_quoted(document: &Document, findings: &mut Vec<Finding>) {
    let lines = document.line_index(Unit::Byte);
    findings.retain(|finding| {
        let line = lines.line(lines.line_of(finding.span.start));
        !line.is_some_and(|line| is_quoted(document.slice(line)))
    });
}

fn as_lines(document: &Document, findings: &[Finding]) -> Vec<String> {
    let lines = document.line_index(Unit::Byte);
    let as_line = |finding: &Finding| {
        let number = lines.line_of(finding.span.start) + 1;
        format!("line {number}: {}", finding.message())
    };
    findings.iter().map(as_line).collect()
}
