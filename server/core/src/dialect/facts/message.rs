//! A message, in terms that every dialect shares.

use std::any::Any;
use std::borrow::Cow;
use std::fmt::Debug;
use std::slice;

use crate::base::text::Span;
use crate::dialect::TextRange;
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

/// What a dialect's grammar made of a message. Only that dialect reads it.
pub trait Tree: Any + Debug + Send + Sync {}

/// A log has millions of these, so they are kept small.
#[derive(Debug)]
pub struct Message {
    pub dialect: Dialect,
    pub place: Place,
    /// From its first character to its last.
    pub span: Span,
    pub(in crate::dialect) head: TextRange,
    /// Empty for a message of one line.
    pub(in crate::dialect) lines: Box<[Span]>,
    /// The parts written in ordinary words. Each lies within one line.
    pub free_text: Box<[Span]>,
    pub decoded: Option<Box<Decoded>>,
    /// It lacks its closing line.
    pub unclosed: bool,
    /// Where this is false, no key stands twice.
    pub may_repeat_key: bool,
    pub tree: Box<dyn Tree>,
}

impl Message {
    /// The part that stands for the whole: hovering it reads the message out.
    pub fn head(&self) -> Span {
        self.head.span()
    }

    /// Its lines, without a list's or quote's prefixes. Never empty.
    pub fn lines(&self) -> &[Span] {
        if self.lines.is_empty() {
            slice::from_ref(&self.span)
        } else {
            &self.lines
        }
    }

    pub fn first_line(&self) -> Span {
        self.lines.first().copied().unwrap_or(self.span)
    }

    /// The message as an agent would receive it: `\n` line ends and no prefixes.
    pub fn source<'a>(&'a self, text: &'a str) -> Cow<'a, str> {
        if let Some(decoded) = &self.decoded {
            return Cow::Borrowed(decoded.in_text(self.span).slice(&decoded.text));
        }
        if self.lines.is_empty() {
            return Cow::Borrowed(self.span.slice(text));
        }
        let mut source = String::with_capacity(self.span.len());
        for line in &self.lines {
            source += line.slice(text);
            source.push('\n');
        }
        source.pop();
        Cow::Owned(source)
    }

    pub(in crate::dialect) fn tree<T: Tree>(&self) -> &T {
        let tree: &dyn Any = self.tree.as_ref();
        tree.downcast_ref()
            .expect("a message is only given to its own dialect")
    }
}

/// The line of a JSON string that holds a message. The spans in the message's tree refer to it.
#[derive(Debug)]
pub struct Decoded {
    pub text: Box<str>,
    /// Where each byte of `text`, and its end, stands in the document.
    pub offsets: Box<[usize]>,
}

impl Decoded {
    pub fn in_document(&self, span: Span) -> Span {
        Span::new(self.offsets[span.start], self.offsets[span.end])
    }

    pub fn in_text(&self, span: Span) -> Span {
        let index = |offset| self.offsets.partition_point(|&other| other < offset);
        Span::new(index(span.start), index(span.end))
    }
}

/// What an incomplete message leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingPart {
    Status,
    Severity,
    Blocker,
}
