//! One message, with what it takes to read its tree.

use std::sync::Arc;

use super::TextRange;
use super::facts::{Facts, Message, Occurrence, Tree, Usage};
use crate::base::text::Span;
use crate::schema::{Kind, Scope, Vocabulary};

#[derive(Clone, Copy)]
pub struct MessageView<'a> {
    pub message: &'a Message,
    /// The text of its document.
    pub document: &'a str,
    pub facts: &'a Facts,
    pub scope: &'a Scope,
    /// The text was really sent, so a placeholder or `...` excuses nothing.
    pub is_live: bool,
}

impl<'a> MessageView<'a> {
    pub(super) fn tree<T: Tree>(self) -> &'a T {
        self.message.tree()
    }

    /// The text that the spans in the tree refer to.
    pub(super) fn text(self) -> &'a str {
        match &self.message.decoded {
            Some(decoded) => &decoded.text,
            None => self.document,
        }
    }

    pub(super) fn slice(self, range: TextRange) -> &'a str {
        range.slice(self.text())
    }

    /// A word of the tree as a built-in code, if it is one.
    pub(super) fn builtin(self, word: TextRange, kind: Kind) -> Option<Occurrence> {
        let dialect = self.message.dialect;
        let entry = Vocabulary::of(dialect)
            .codes
            .exact(kind, self.slice(word))?;
        Some(Occurrence {
            span: self.in_document(word.span()),
            dialect: Some(dialect),
            kind,
            entry: Some(Arc::clone(entry)),
            usage: Usage::Mention,
        })
    }

    /// Where a span of the tree stands in the document.
    pub(super) fn in_document(self, span: Span) -> Span {
        match &self.message.decoded {
            Some(decoded) => decoded.in_document(span),
            None => span,
        }
    }

    /// The reverse of `in_document`.
    pub(super) fn in_tree(self, span: Span) -> Span {
        match &self.message.decoded {
            Some(decoded) => decoded.in_text(span),
            None => span,
        }
    }
}
