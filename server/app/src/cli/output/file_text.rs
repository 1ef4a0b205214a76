//! A file that findings point into, and the lines and columns of their spans.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use liacl_core::base::text::{LineIndex, Span, Unit};
use liacl_core::document::Document;
use serde::Serialize;

pub struct FileText<'a> {
    /// As the user would write it.
    pub name: Cow<'a, str>,
    pub path: Arc<Path>,
    pub text: Cow<'a, str>,
    pub lines: LineIndex,
}

/// Lines and columns start at 1, columns count characters, and the end is exclusive.
#[derive(Clone, Copy, Serialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

/// A second place that explains a finding, in its own file or in another.
#[derive(Clone, Copy)]
pub struct RelatedPlace<'a> {
    pub file: &'a FileText<'a>,
    pub span: Span,
    pub note: &'a str,
}

impl<'a> FileText<'a> {
    pub fn new(name: String, path: &Path, text: String) -> Self {
        Self {
            name: name.into(),
            path: path.into(),
            lines: LineIndex::new(&text, Unit::Char),
            text: text.into(),
        }
    }

    pub fn of_document(name: &'a str, document: &'a Document) -> Self {
        Self {
            name: name.into(),
            path: Arc::clone(&document.path),
            text: document.text.as_str().into(),
            lines: document.line_index(Unit::Char),
        }
    }

    /// Whether `span` is within the text and splits no character.
    pub fn holds(&self, span: Span) -> bool {
        self.text.get(span.start..span.end).is_some()
    }

    pub fn place(&self, span: Span) -> Place {
        let start = self.lines.position(&self.text, span.start);
        let end = self.lines.position(&self.text, span.end);
        Place {
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}
