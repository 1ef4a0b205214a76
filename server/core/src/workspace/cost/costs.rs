//! The token counts of texts, messages and whole files.

use super::loaded::without_comments;
use crate::base::markdown::BlockKind;
use crate::base::text::Span;
use crate::base::tokens::{Counter, Tokenizer};
use crate::dialect::facts::Message;
use crate::document::Document;
use crate::document::kind::has_imports;
use crate::workspace::Workspace;

/// Counts with one tokenizer.
#[derive(Clone, Copy)]
pub struct Costs<'a> {
    pub workspace: &'a Workspace,
    pub counter: &'a Counter,
    pub tokenizer: Tokenizer,
}

impl Costs<'_> {
    pub fn text(&self, text: &str) -> usize {
        self.counter.count(self.tokenizer, text)
    }

    /// The text as saved, less a BOM.
    pub fn file(&self, document: &Document) -> usize {
        let text = &document.text;
        self.text(text.strip_prefix('\u{feff}').unwrap_or(text))
    }

    pub fn message(&self, document: &Document, message: &Message) -> usize {
        self.text(&message.source(&document.text))
    }

    /// What an agent pays: for a `CLAUDE.md` also its imports, and none of their block comments.
    pub fn loaded(&self, document: &Document) -> usize {
        self.loaded_otherwise(document)
            .unwrap_or_else(|| self.file(document))
    }

    /// "1 token", "≈1,200 tokens".
    pub fn label(&self, tokens: usize) -> String {
        let noun = if tokens == 1 { "token" } else { "tokens" };
        format!("{} {noun}", self.tokenizer.show(tokens))
    }

    /// `loaded`, or `None` for a file that loads as it is saved.
    pub(crate) fn loaded_otherwise(&self, document: &Document) -> Option<usize> {
        if !has_imports(&document.path) {
            return None;
        }
        let imports = self.workspace.imported(document);
        let mut blocks = document.outline.blocks.iter();
        if imports.is_empty() && !blocks.any(|block| block.kind == BlockKind::Comment) {
            return None;
        }
        let mut tokens = self.file_without_comments(document);
        for import in imports.iter() {
            tokens += self.file_without_comments(&import.document);
        }
        Some(tokens)
    }

    fn file_without_comments(&self, document: &Document) -> usize {
        let whole = Span::new(0, document.text.len());
        self.text(&without_comments(document, whole))
    }
}
