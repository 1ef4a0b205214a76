//! The tree of an AgentSpeak message. Its details are loose, so they stay a row of tokens, and the
//! parts that the grammar finds among them are indices into that row.

use std::ops::Range;

use super::lexer::{Is, Meaning, Token, Word};
use crate::dialect::{TextRange, facts, number};

#[derive(Debug)]
pub struct Tree {
    /// Its own, or the one that it stands under.
    pub route: Option<Route>,
    /// Text between the route and the head.
    pub preamble: Box<[TextRange]>,
    /// `None` after a route that no message follows.
    pub head: Option<Head>,
    /// All that follows the opening.
    pub tokens: Box<[Token]>,
    pub lists: Box<[List]>,
}

impl facts::Tree for Tree {}

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub sender: TextRange,
    pub receivers: TextRange,
}

#[derive(Clone, Copy, Debug)]
pub struct Head {
    /// `!!` or `..`
    pub urgency: Option<TextRange>,
    pub opening: Opening,
}

#[derive(Clone, Copy, Debug)]
pub enum Opening {
    Status(Status),
    /// `? coder:`, `! coder:` or `-> coder:`
    Address {
        sign: TextRange,
        agent: TextRange,
    },
    /// The details start here: `@coder [ … ]`, a lock, or `DONE`.
    Bare(TextRange),
}

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub word: TextRange,
    pub meaning: Meaning,
    /// Digits fused to it: the progress, or for a bug the severity.
    pub digits: Option<TextRange>,
    pub lead: LeadLengths,
}

/// How many tokens each part of the `Lead` has.
#[derive(Clone, Copy, Debug, Default)]
pub struct LeadLengths {
    pub qualifier: u32,
    pub tasks: u32,
    pub subjects: u32,
}

/// `[ item, item ]`
#[derive(Debug)]
pub struct List {
    pub open: usize,
    pub items: Box<[Range<usize>]>,
    pub is_closed: bool,
}

/// The tokens that follow a status in their fixed order, before the free details.
#[derive(Clone, Copy, Default)]
pub struct Lead<'t> {
    /// `BATCH`, `?`, `!retry` or `:partial`, fused to the status.
    pub qualifier: &'t [Token],
    /// Tasks, a severity and placeholders, with their commas.
    pub tasks: &'t [Token],
    /// Names, with the signs that join them.
    pub subjects: &'t [Token],
}

impl Tree {
    pub fn status(&self) -> Option<Status> {
        match self.head?.opening {
            Opening::Status(status) => Some(status),
            _ => None,
        }
    }

    pub fn lead(&self) -> Lead<'_> {
        let lengths = self.status().map(|status| status.lead);
        Lead::new(&self.tokens, lengths.unwrap_or_default())
    }

    pub fn details(&self) -> &[Token] {
        &self.tokens[self.lead().len()..]
    }
}

impl<'t> Lead<'t> {
    pub fn new(tokens: &'t [Token], lengths: LeadLengths) -> Self {
        let (qualifier, rest) = tokens.split_at(lengths.qualifier as usize);
        let (tasks, rest) = rest.split_at(lengths.tasks as usize);
        Self {
            qualifier,
            tasks,
            subjects: &rest[..lengths.subjects as usize],
        }
    }

    /// In tokens.
    pub fn len(&self) -> usize {
        self.qualifier.len() + self.tasks.len() + self.subjects.len()
    }

    /// The qualifier without its sign.
    pub fn qualifier_word<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(self.qualifier.last()?.range.slice(text))
    }

    /// Whether the qualifier is `BATCH`, `retry` or `fail`.
    pub fn is_batch_or_outcome(&self) -> bool {
        let word = self.qualifier.last().map(|word| word.kind.is);
        matches!(word, Some(Is::Word(Word::Batch | Word::Outcome)))
    }

    pub fn all(&self, is: Is) -> impl Iterator<Item = &'t Token> + use<'t> {
        self.tasks.iter().filter(move |token| token.kind.is == is)
    }

    pub fn task_ids(&self, text: &'t str) -> impl Iterator<Item = u64> + use<'t> {
        self.all(Is::Task).map(|task| task_id(task, text))
    }

    pub fn severity(&self) -> Option<&'t Token> {
        self.all(Is::Severity).next()
    }

    pub fn names(&self) -> impl Iterator<Item = TextRange> + use<'t> {
        self.subjects.iter().step_by(2).map(|name| name.range)
    }
}

pub fn task_id(task: &Token, text: &str) -> u64 {
    number(&task.range.slice(text)[1..])
}
