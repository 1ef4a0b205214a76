//! Messages taken out of their document, and read alone with the codes that they saw there.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use crate::base::text::Span;
use crate::dialect::facts::Message;
use crate::dialect::{Lowering, agentspeak, grammar};
use crate::document::{Context, Document, FileKind, Protocol};
use crate::lint;
use crate::schema::{Dialect, Dictionary, Scope};

/// The path of text that has no file. No setting matches it.
const NOWHERE: &str = "";

pub struct Reader {
    context: Arc<Context>,
    pub(super) scope: Scope,
}

impl Reader {
    pub fn of(document: &Document) -> Self {
        Self {
            context: with_codes(&document.context, &document.definitions, false),
            scope: document.scope.clone(),
        }
    }

    pub fn english(&self, dialect: Dialect, source: &str) -> String {
        grammar(dialect).english(source, &self.scope)
    }

    fn parse(&self, kind: FileKind, text: String) -> Document {
        Document::parse(Path::new(NOWHERE), kind, text, Arc::clone(&self.context))
    }

    /// The message as `fmt` would write it.
    pub(super) fn standard<'a>(&self, dialect: Dialect, source: &'a str) -> Cow<'a, str> {
        if Lowering::alone(dialect, source, &self.scope)
            .rewrites
            .is_empty()
        {
            return source.into();
        }
        let formatted = lint::format(&self.parse(FileKind::Messages(dialect), source.into()));
        formatted.map_or(source.into(), |formatted| formatted.document.text.into())
    }

    /// `text` as a document, if all of it is one message and no reader could find another in it.
    pub(super) fn only_message(&self, dialect: Dialect, text: String) -> Option<Document> {
        let document = self.parse(FileKind::Messages(dialect), text);
        let [message] = document.facts.messages.as_slice() else {
            return None;
        };
        let hides_another = dialect == Dialect::AgentSpeak
            && message.lines.len() > 1
            && self
                .parse(FileKind::Snippet, document.text.clone())
                .facts
                .messages
                .iter()
                .any(|it| it.dialect != dialect);
        (source(&document, message) == document.text && !hides_another).then_some(document)
    }

    /// Whether `text` is still a message of its own, with its own sender, when it is written after `before`.
    pub(super) fn stands_after(&self, dialect: Dialect, before: &str, text: &str) -> bool {
        let document = self.parse(FileKind::Messages(dialect), format!("{before}{text}"));
        matches!(document.facts.messages.as_slice(), [_, second] if source(&document, second) == text)
    }
}

/// `context` with `codes` as its nearest, and with AgentSpeak in force if that is asked for.
pub(super) fn with_codes(
    context: &Context,
    codes: &Arc<Dictionary>,
    names_agentspeak: bool,
) -> Arc<Context> {
    let path: Arc<Path> = Path::new("-").into();
    let nearest = Protocol {
        identity: Arc::clone(&path),
        path,
        definitions: Arc::clone(codes),
        names_agentspeak,
    };
    let protocols = std::iter::once(nearest)
        .chain(context.protocols.iter().cloned())
        .collect();
    Arc::new(Context {
        protocols,
        ..context.clone()
    })
}

/// The text of a message with all that it needs to stand alone.
pub fn source(document: &Document, message: &Message) -> String {
    let (before, after) = (
        &document.text[..message.span.start],
        &document.text[message.span.end..],
    );
    let source = message.source(&document.text);
    match message.dialect {
        Dialect::Liacl => unindented(&source, before),
        Dialect::AgentSpeak => {
            inherited_route(document, message).unwrap_or_default() + &commented(document, message)
        }
        Dialect::Talc => {
            let escapes = (source.len() - source.trim_end_matches('\\').len()) % 2 == 1;
            source.into_owned()
                + if escapes && after.starts_with(' ') {
                    " "
                } else {
                    ""
                }
        }
    }
}

/// The route that a message stands under, if it has none of its own.
pub(super) fn inherited_route(document: &Document, message: &Message) -> Option<String> {
    let sender = message
        .sender
        .filter(|sender| sender.start < message.span.start)?;
    agentspeak::route_at(&document.text[sender.start..message.span.start])
}

/// The first line has lost its indentation, so the others lose as much.
fn unindented(source: &str, before: &str) -> String {
    let margin = &before[before.trim_end_matches([' ', '\t']).len()..];
    let starts_line = !before[..before.len() - margin.len()].ends_with(|c| c != '\n' && c != '\r');
    let is_shared = source
        .lines()
        .skip(1)
        .all(|line| line.starts_with(margin) || line.trim().is_empty());
    if starts_line && is_shared {
        source.replace(&format!("\n{margin}"), "\n")
    } else {
        source.into()
    }
}

/// An AgentSpeak message's lines, each with the comment that ends it.
fn commented(document: &Document, message: &Message) -> String {
    let line = |line: &Span| {
        let after = &document.text[line.end..];
        let rest = after.trim_start_matches(|c: char| c.is_whitespace() && c != '\n' && c != '\r');
        let has_comment = rest.starts_with('#') && rest.len() < after.len();
        let comment = if has_comment {
            after
                .split(['\n', '\r'])
                .next()
                .unwrap_or_default()
                .trim_end()
        } else {
            ""
        };
        document.slice(Span::new(line.start, line.end + comment.len()))
    };
    message
        .lines
        .iter()
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}
