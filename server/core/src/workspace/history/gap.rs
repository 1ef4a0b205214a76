//! Why a history cannot be read.

use std::fmt;

use crate::schema::settings::Severity;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gap {
    NoGit,
    NoRepository,
    NoCommits,
    Shallow,
    /// The clone was made with a filter, and git would have to fetch.
    Partial,
    Untrusted,
    TooSlow {
        seconds: u64,
    },
    /// With git's own reason.
    Failed(String),
}

/// What a gap has left unchecked in one repository.
#[derive(Clone)]
pub struct Unchecked {
    pub gap: Gap,
    /// The highest that a finding could have had.
    pub severity: Severity,
}

impl fmt::Display for Unchecked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Stale references were not checked, for lack of history: {}.",
            self.gap
        )
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoGit => f.write_str("git is not installed, or is not on PATH"),
            Self::NoRepository => f.write_str("this is not a git repository"),
            Self::NoCommits => f.write_str("this repository has no commits yet"),
            Self::Shallow => f.write_str(
                "this is a shallow clone; run `git fetch --unshallow`, or check out with `fetch-depth: 0`",
            ),
            Self::Partial => {
                f.write_str("this clone lacks the old texts of its files; clone it without `--filter`")
            }
            Self::Untrusted => f.write_str("git is not run in a workspace that is not trusted"),
            Self::TooSlow { seconds } => {
                write!(f, "git was too slow, and was stopped after {seconds} seconds")
            }
            Self::Failed(reason) => write!(f, "git failed: {reason}"),
        }
    }
}
