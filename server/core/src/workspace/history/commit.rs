//! One step of a history. Its paths start at the repository's root, and have forward slashes.

use std::fmt;

/// Git's name for one text.
pub type BlobId = Box<str>;

const SHORT_ID_BYTES: usize = 7;

pub struct Commit {
    pub moment: Moment,
    /// Sorted by path. A rename is a removal and an addition. A merge has only what none of its parents had.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    Committed { id: Box<str>, date: Box<str> },
    Staged,
    Unstaged,
}

pub struct Change {
    pub path: Box<str>,
    /// The text in each parent that had the file.
    pub before: Vec<BlobId>,
    pub after: Option<BlobId>,
}

impl Commit {
    /// Those whose paths start with `start`.
    pub fn changes_from(&self, start: &str) -> &[Change] {
        let from = &self.changes[self.changes.partition_point(|it| *it.path < *start)..];
        &from[..from.partition_point(|it| it.path.starts_with(start))]
    }
}

impl Change {
    pub fn blobs(&self) -> impl Iterator<Item = &str> {
        self.after.iter().chain(&self.before).map(AsRef::as_ref)
    }
}

impl Moment {
    pub fn commit_id(&self) -> Option<&str> {
        match self {
            Self::Committed { id, .. } => Some(id),
            Self::Staged | Self::Unstaged => None,
        }
    }
}

/// The end of a sentence such as "it was removed".
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Committed { id, date } => {
                let short = id.get(..SHORT_ID_BYTES).unwrap_or(id);
                write!(f, "on {date} in commit {short}")
            }
            Self::Staged | Self::Unstaged => f.write_str("in a change that is not committed yet"),
        }
    }
}
