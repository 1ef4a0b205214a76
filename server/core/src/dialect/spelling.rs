//! The parts of a message as `fmt` would spell them, without formatting and parsing it again.

use std::borrow::Cow;

use super::facts::RewriteReason;
use super::{MessageView, TextRange};
use crate::base::text::{Edit, Span};

pub struct Spelling<'a> {
    text: &'a str,
    /// In the order of the text.
    edits: Vec<&'a Edit>,
}

impl<'a> Spelling<'a> {
    pub fn as_written(view: MessageView<'a>) -> Self {
        Self {
            text: view.text(),
            edits: Vec::new(),
        }
    }

    /// Codes and times in standard spelling, and no dress.
    pub fn standard(view: MessageView<'a>) -> Self {
        let (message, rewrites) = (view.message.span, &view.facts.rewrites);
        let first = rewrites.partition_point(|rewrite| rewrite.span.start < message.start);
        let mut edits = Vec::new();
        for rewrite in &rewrites[first..] {
            if rewrite.span.start >= message.end {
                break;
            }
            if rewrite.reason.as_ref().is_some_and(RewriteReason::respells) {
                edits.extend(rewrite.edits.iter().filter(|edit| !edit.span.is_empty()));
            }
        }
        edits.sort_by_key(|edit| edit.span);
        Self {
            text: view.text(),
            edits,
        }
    }

    pub(super) fn of(&self, part: TextRange) -> Cow<'a, str> {
        self.between(part.span())
    }

    pub(super) fn between(&self, part: Span) -> Cow<'a, str> {
        let first = self
            .edits
            .partition_point(|edit| edit.span.start < part.start);
        let mut spelled = String::new();
        let mut done = part.start;
        for edit in &self.edits[first..] {
            if edit.span.end > part.end {
                break;
            }
            if edit.span.start < done {
                continue;
            }
            spelled += Span::new(done, edit.span.start).slice(self.text);
            spelled += &edit.text;
            done = edit.span.end;
        }
        let rest = Span::new(done, part.end).slice(self.text);
        if done == part.start {
            return Cow::Borrowed(rest);
        }
        Cow::Owned(spelled + rest)
    }
}
