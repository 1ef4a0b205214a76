//! One reference, as it is written.

use std::sync::Arc;

use crate::base::text::Span;

#[derive(Clone, Debug)]
pub struct Reference {
    pub kind: ReferenceKind,
    /// The bare path or name, with no variable before it and no line number or anchor after it.
    pub span: Span,
    pub line: Span,
    /// The same path again, or its last part, in the text of its link.
    pub label: Option<Span>,
    /// Where a `cd` before it has led.
    pub folder: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReferenceKind {
    /// In a code span or a command. It may start at any folder above the file.
    Path,
    /// The target of a Markdown link.
    Link,
    Name(Named),
}

/// The things that some file defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    Script,
    MakeTarget,
    JustRecipe,
    Agent,
    Skill,
    Command,
}

impl Reference {
    /// Such a path also breaks when its prompt moves.
    pub fn starts_at_prompt(&self, text: &str) -> bool {
        self.kind == ReferenceKind::Link || self.span.slice(text).starts_with("../")
    }
}

impl Named {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Script => "script",
            Self::MakeTarget => "make target",
            Self::JustRecipe => "just recipe",
            Self::Agent => "agent",
            Self::Skill => "skill",
            Self::Command => "command",
        }
    }

    /// Whether it is a prompt with a file of its own, and not one task among those of a build file.
    pub fn is_prompt(self) -> bool {
        matches!(self, Self::Agent | Self::Skill | Self::Command)
    }
}

/// The references of one line, as they are found.
pub(super) struct Found<'a> {
    pub text: &'a str,
    pub line: Span,
    pub references: &'a mut Vec<Reference>,
}

impl Found<'_> {
    /// `written` is a part of the line.
    pub fn add(&mut self, kind: ReferenceKind, written: &str) {
        self.add_in(None, kind, written);
    }

    pub fn add_in(&mut self, folder: Option<&Arc<str>>, kind: ReferenceKind, written: &str) {
        self.references.push(Reference {
            kind,
            span: Span::of(self.text, written),
            line: self.line,
            label: None,
            folder: folder.cloned(),
        });
    }
}
