//! Messages taken out of their document, and read alone with the codes that they saw there.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use crate::dialect::facts::Message;
use crate::dialect::{self, grammar};
use crate::document::{Context, Document, FileKind, Protocol};
use crate::lint;
use crate::schema::{Dialect, Dictionary, Scope};

/// The path of text that has no file. No setting matches it.
pub(super) const NOWHERE: &str = "";

/// Gives the messages of one document in other forms. The methods for JSON are in `json`.
pub struct Translator {
    context: Arc<Context>,
    pub(super) scope: Scope,
}

impl Translator {
    pub fn of(document: &Document) -> Self {
        let nearest = unnamed_protocol(&document.definitions);
        Self {
            context: with_nearest(&document.context, nearest),
            scope: document.scope.clone(),
        }
    }

    pub fn to_english(&self, dialect: Dialect, source: &str) -> String {
        grammar(dialect).english(source, &self.scope)
    }

    fn parse(&self, kind: FileKind, text: String) -> Document {
        Document::parse(Path::new(NOWHERE), kind, text, Arc::clone(&self.context))
    }

    /// The message as `fmt` would write it.
    pub(super) fn standard<'a>(&self, dialect: Dialect, source: &'a str) -> Cow<'a, str> {
        let facts = dialect::facts_of(dialect, source, &self.scope);
        if facts.rewrites.is_empty() {
            return source.into();
        }
        let document = self.parse(FileKind::Messages(dialect), source.into());
        match lint::format(&document) {
            Some(formatted) => formatted.document.text.into(),
            None => source.into(),
        }
    }

    /// `text` as a document, if all of it is one message and no reader could find another in it.
    pub(super) fn only_message(&self, dialect: Dialect, text: String) -> Option<Document> {
        let document = self.parse(FileKind::Messages(dialect), text);
        let [message] = document.facts.messages.as_slice() else {
            return None;
        };
        if standalone(&document, message) != document.text || self.hides_another(&document, message)
        {
            return None;
        }
        Some(document)
    }

    /// A message that runs on may hold a line that, in text with no name, is a message of another dialect.
    fn hides_another(&self, document: &Document, message: &Message) -> bool {
        if !grammar(message.dialect).detection().runs_on || message.lines.len() == 1 {
            return false;
        }
        let unnamed = self.parse(FileKind::Snippet, document.text.clone());
        let found = unnamed.facts.messages;
        found.iter().any(|other| other.dialect != message.dialect)
    }

    /// Whether `text` is still a message of its own, with its own sender, when it is written after `before`.
    pub(super) fn stands_after(&self, dialect: Dialect, before: &str, text: &str) -> bool {
        let document = self.parse(FileKind::Messages(dialect), format!("{before}{text}"));
        let [_, second] = document.facts.messages.as_slice() else {
            return false;
        };
        standalone(&document, second) == text
    }
}

/// The text of a message with all that it needs to stand alone.
pub fn standalone(document: &Document, message: &Message) -> String {
    grammar(message.dialect).standalone(&document.text, message)
}

/// Codes that come from no file, in the form that a context takes them in.
pub(super) fn unnamed_protocol(codes: &Arc<Dictionary>) -> Protocol {
    let path: Arc<Path> = Path::new("-").into();
    Protocol {
        identity: Arc::clone(&path),
        path,
        definitions: Arc::clone(codes),
        names_agentspeak: false,
    }
}

pub(super) fn with_nearest(context: &Context, nearest: Protocol) -> Arc<Context> {
    let mut context = context.clone();
    context.protocols.insert(0, nearest);
    Arc::new(context)
}
