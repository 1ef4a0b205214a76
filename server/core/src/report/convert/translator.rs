//! Messages taken out of their document, and read alone with the codes that they saw there.

use std::path::Path;
use std::sync::Arc;

use crate::dialect::facts::Message;
use crate::dialect::language;
use crate::document::{Context, Document, FileKind, Protocol, Search};
use crate::schema::{Dialect, Dictionary};

/// The path of text that has no file. No setting matches it.
pub(super) const NOWHERE: &str = "";

/// Reads text that is about to be written. The methods for JSON are in `json`.
pub struct Translator {
    context: Arc<Context>,
}

impl Translator {
    pub fn of(document: &Document) -> Self {
        let nearest = unnamed_protocol(&document.definitions);
        Self {
            context: with_nearest(&document.context.searching(Search::Examples), nearest),
        }
    }

    pub(super) fn read(&self, dialect: Dialect, text: String) -> Document {
        self.parse(FileKind::Messages(dialect), text)
    }

    fn parse(&self, kind: FileKind, text: String) -> Document {
        Document::parse(Path::new(NOWHERE), kind, text, Arc::clone(&self.context))
    }

    /// Whether all of it is one message, and no reader could find another in it.
    pub(super) fn is_only_message(&self, document: &Document) -> bool {
        let [message] = document.facts.messages.as_slice() else {
            return false;
        };
        document.view(message).standalone() == document.text
            && !self.hides_another(document, message)
    }

    /// A message that runs on may hold a line that, in text with no name, is a message of another dialect.
    fn hides_another(&self, document: &Document, message: &Message) -> bool {
        if !language(message.dialect).detection().runs_on || message.lines().len() == 1 {
            return false;
        }
        let unnamed = self.parse(FileKind::Snippet, document.text.clone());
        let found = unnamed.facts.messages;
        found.iter().any(|other| other.dialect != message.dialect)
    }

    /// Whether `text` is still a message of its own, with its own sender, when it is written after `before`.
    pub(super) fn stands_after(&self, dialect: Dialect, before: &str, text: &str) -> bool {
        let document = self.read(dialect, format!("{before}{text}"));
        let [_, second] = document.facts.messages.as_slice() else {
            return false;
        };
        document.view(second).standalone() == text
    }
}

/// Codes that come from no file, in the form that a context takes them in.
pub(super) fn unnamed_protocol(codes: &Arc<Dictionary>) -> Protocol {
    let path: Arc<Path> = Path::new("-").into();
    Protocol {
        identity: Arc::clone(&path),
        path,
        definitions: Arc::clone(codes),
        formats: Vec::new(),
        names_agentspeak: false,
    }
}

pub(super) fn with_nearest(context: &Context, nearest: Protocol) -> Arc<Context> {
    let mut context = context.clone();
    context.protocols.insert(0, nearest);
    Arc::new(context)
}
