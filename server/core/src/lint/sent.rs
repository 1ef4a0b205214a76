//! Judges a text that one agent sends to another. The hook and `audit` both ask here.

use std::path::Path;
use std::sync::Arc;

use super::checker::Checker;
use super::finding::Finding;
use crate::base::markdown::is_quoted;
use crate::base::text::{Span, Unit};
use crate::dialect::facts::FormatFault;
use crate::document::{Document, FileKind, Search};
use crate::schema::Format;

/// What a text is for, which decides where placeholders and `...` are excused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Everywhere, since a brief may show the form of the answer.
    Brief,
    /// Nowhere.
    Answer,
    /// A teammate may report or give a brief. A message that opens the text is what it sends, and
    /// any other may be a template.
    Teammate,
}

pub struct Judged {
    pub document: Document,
    pub errors: Vec<Finding>,
}

impl Checker<'_> {
    /// Reads `text` as if it stood at `path`. It has to be in one of the `due` formats, if there are any.
    pub fn judge(&self, text: &str, role: Role, due: &[Arc<Format>], path: &Path) -> Judged {
        let search = match role {
            _ if !due.is_empty() => Search::Due(due.into()),
            Role::Answer => Search::Sent,
            Role::Brief | Role::Teammate => Search::Described,
        };
        let kind = match role {
            Role::Answer => FileKind::Answer,
            Role::Brief | Role::Teammate => FileKind::Snippet,
        };
        let mut judged = self.read(text, kind, search, path);
        if role == Role::Teammate
            && let Some(first) = judged.opening_message()
        {
            let as_sent = self.read(text, FileKind::Answer, Search::Sent, path);
            judged.take_errors_in(first, as_sent.errors);
        }
        judged.remove_quoted();
        judged
    }

    fn read(&self, text: &str, kind: FileKind, search: Search, path: &Path) -> Judged {
        let context = self.workspace.context(path).searching(search);
        let document = Document::parse(path, kind, text.into(), context);
        let facts = &document.facts;
        let errors = if facts.messages.is_empty() && facts.format_faults.is_empty() {
            Vec::new()
        } else {
            self.errors(&document)
        };
        Judged { document, errors }
    }
}

impl Judged {
    /// The formats that it had to be in, if it has nothing of any.
    pub fn ignored_formats(&self) -> Option<&[Arc<Format>]> {
        let mut faults = self.document.facts.format_faults.iter();
        faults.find_map(|(_, fault)| match fault {
            FormatFault::Prose(formats) => Some(&formats[..]),
            _ => None,
        })
    }

    /// The formats whose templates would help to mend it.
    pub fn faulty_formats(&self) -> Vec<Arc<Format>> {
        if let Some(formats) = self.ignored_formats() {
            return formats.to_vec();
        }
        let document = &self.document;
        let mut formats: Vec<Arc<Format>> = Vec::new();
        for error in &self.errors {
            let message = document.message_at(error.span.start);
            let fields = message.and_then(|message| document.view(message).fields());
            if let Some(format) = fields.and_then(|fields| fields.format)
                && !formats.iter().any(|known| Arc::ptr_eq(known, format))
            {
                formats.push(Arc::clone(format));
            }
        }
        formats
    }

    /// The message that stands first, with nothing above it but a fence's marks.
    fn opening_message(&self) -> Option<Span> {
        let first = self.document.facts.messages.first()?;
        let mut above = self.document.text[..first.span.start]
            .lines()
            .map(str::trim);
        let is_blank_or_fence =
            |line: &str| line.is_empty() || line.starts_with("```") || line.starts_with("~~~");
        above.all(is_blank_or_fence).then_some(first.span)
    }

    fn take_errors_in(&mut self, message: Span, mut errors: Vec<Finding>) {
        errors.retain(|error| message.touches(error.span.start));
        self.errors
            .retain(|error| !message.touches(error.span.start));
        errors.append(&mut self.errors);
        self.errors = errors;
    }

    /// A block quote holds somebody else's words, and an agent may well be quoting a mistake.
    fn remove_quoted(&mut self) {
        if self.errors.is_empty() || self.ignored_formats().is_some() {
            return;
        }
        let document = &self.document;
        let lines = document.line_index(Unit::Byte);
        self.errors.retain(|error| {
            let line = lines.line(lines.line_of(error.span.start));
            !line.is_some_and(|line| is_quoted(document.slice(line)))
        });
    }
}
