//! Values, counts, links and punctuation in a message.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::time::{Time, TimeError};
use crate::base::text::Span;
use crate::schema::Entry;

/// A value with a form of its own, which can be wrong and can be explained.
#[derive(Clone, Debug)]
pub struct Value {
    pub span: Span,
    pub kind: ValueKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ValueKind {
    Time(Result<Time, TimeError>),
    Percent(f64),
    Lines {
        from: u64,
        to: u64,
    },
    Attempt {
        number: u64,
        of: u64,
    },
    /// A memory rank, and whether the index above has it.
    Rank {
        listed: bool,
    },
    /// `name=value`, and whether it has its `=`.
    Pair {
        complete: bool,
    },
    Task(u64),
    /// A placeholder in a live answer, where a value has to stand.
    Unfilled,
}

/// A stated number of items beside the number listed.
#[derive(Clone, Copy, Debug)]
pub struct StatedCount {
    pub span: Span,
    pub stated: u64,
    pub listed: usize,
    pub noun: &'static str,
}

/// A list of memories, which later messages fetch from by rank.
pub struct MemoryIndex {
    /// By rank: each entry's line, and the size that it claims.
    pub entries: BTreeMap<u64, (Span, Option<u64>)>,
    /// No entry is left out, so any other rank is wrong.
    pub complete: bool,
}

/// Punctuation that leaves a message unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    StrayEnd,
    UnclosedBrace,
    UnclosedBracket,
    UnclosedTag,
    PartWithoutColon,
    NoVersion,
}

/// Text that leads somewhere.
#[derive(Clone, Debug)]
pub struct Link {
    pub span: Span,
    pub target: Target,
}

#[derive(Clone, Debug)]
pub enum Target {
    /// `mem:notes.md`. `planned` marks a destination, which need not exist yet.
    Pointer {
        prefix: Arc<Entry>,
        path: Span,
        planned: bool,
    },
    /// A place in the same document: a memory entry, or the message replied to.
    Here(Span),
    /// A line of the file that the code or name at `file` stands for.
    Line {
        file: Span,
        line: u64,
    },
    /// The id of a message, and a reply to one. Replies may cross files.
    Id,
    Reply,
}
