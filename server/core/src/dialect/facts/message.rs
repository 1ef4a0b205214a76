//! A message, in terms that every dialect shares.

use std::borrow::Cow;

use crate::base::text::Span;
use crate::schema::Dialect;

/// Where a message stands, which decides how much is taken for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A message file or a fence labelled with the dialect: all of it is that dialect.
    Dedicated,
    /// A fence with no label or a plain one, unnamed standard input, or a hook's text.
    Plain,
    Prose,
    /// The `data` string of an `application/talc` part.
    Json,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub dialect: Dialect,
    pub place: Place,
    /// From its first character to its last.
    pub span: Span,
    /// Its lines, without a list's or quote's prefixes. Never empty.
    pub lines: Vec<Span>,
    /// The part that stands for the whole: hovering it reads the message out.
    pub head: Span,
    /// In AgentSpeak, the sender in its own route or in the one that it stands under.
    pub sender: Option<Span>,
    /// Its text, where that differs from the file's because of JSON escapes.
    pub decoded: Option<String>,
    /// The parts written in ordinary words. Each lies within one line.
    pub free_text: Vec<Span>,
    /// Its keys, in a dialect that has them. `None` in a template.
    pub fields: Option<Box<Fields>>,
    /// It lacks its closing line.
    pub unclosed: bool,
    /// For a memory fetch: the sum of the sizes that the index claims for its entries.
    pub fetches: Option<u64>,
}

impl Message {
    pub fn new(dialect: Dialect, place: Place, lines: Vec<Span>) -> Self {
        let head = lines.first().copied().unwrap_or_default();
        let span = head.to(lines.last().copied().unwrap_or(head));
        Self {
            dialect,
            place,
            span,
            lines,
            head,
            sender: None,
            decoded: None,
            free_text: Vec::new(),
            fields: None,
            unclosed: false,
            fetches: None,
        }
    }

    pub fn first_line(&self) -> Span {
        self.lines.first().copied().unwrap_or(self.span)
    }

    /// The message as an agent would receive it: `\n` line ends and no prefixes.
    pub fn source<'a>(&'a self, text: &'a str) -> Cow<'a, str> {
        if let Some(decoded) = &self.decoded {
            return Cow::Borrowed(decoded);
        }
        if let [line] = self.lines.as_slice() {
            return Cow::Borrowed(line.slice(text));
        }
        let lines: Vec<&str> = self.lines.iter().map(|line| line.slice(text)).collect();
        Cow::Owned(lines.join("\n"))
    }
}

/// The keys of a message. What its type asks for is in `schema::Form`.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// Where a finding about the whole stands: the type, or the first word if there is none.
    pub anchor: Span,
    /// The type in standard spelling, if it is known.
    pub message_type: Option<String>,
    /// Parts of the first line that are absent, by name.
    pub absent: Vec<&'static str>,
    /// False for a message that has no keys by its nature, such as a memory fetch.
    pub has_form: bool,
    pub given: Vec<Field>,
    /// The codes in its state field.
    pub states: Vec<(Span, String)>,
    /// Lines are left out on purpose, so nothing is missing.
    pub excerpt: bool,
    /// Where a new header key and a new body key go.
    pub insert_at: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: Span,
    /// The key in standard spelling.
    pub name: Cow<'static, str>,
    pub empty: bool,
    /// It may stand only once.
    pub single: bool,
    /// The template branch that it stands in; 0 outside any.
    pub branch: usize,
}

/// What an incomplete message leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingPart {
    Status,
    Severity,
    Blocker,
}
