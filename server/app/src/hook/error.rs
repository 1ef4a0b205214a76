//! Why the hook could not judge an event. None of these blocks the agent.

use std::path::PathBuf;
use std::{fmt, io};

use crate::cli::Failure;
use crate::disk;

#[derive(Debug)]
pub enum HookError {
    ReadEvent(io::Error),
    ParseEvent(serde_json::Error),
    /// The event's folder cannot be made absolute.
    Folder(io::Error),
    /// What would also fail a command: broken settings, an unreadable file or closed output.
    Failure(Failure),
    Record(RecordError),
}

/// Why the record of the texts that were sent back cannot be used.
#[derive(Debug)]
pub enum RecordError {
    NoHome,
    NotAFile(PathBuf),
    Locked,
    System(io::Error),
}

impl fmt::Display for HookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ReadEvent(cause) => write!(f, "cannot read the event: {}", disk::cause(cause)),
            Self::ParseEvent(cause) => write!(f, "cannot read the event: {cause}"),
            Self::Folder(cause) => f.write_str(&disk::cause(cause)),
            Self::Failure(failure) => failure.fmt(f),
            Self::Record(cause) => write!(f, "cannot remember what was sent back: {cause}"),
        }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoHome => f.write_str("there is no home folder"),
            Self::NotAFile(path) => write!(f, "{} is not a regular file", path.display()),
            Self::Locked => f.write_str("another run holds the lock"),
            Self::System(cause) => f.write_str(&disk::cause(cause)),
        }
    }
}

impl std::error::Error for HookError {}

impl From<Failure> for HookError {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

impl From<RecordError> for HookError {
    fn from(cause: RecordError) -> Self {
        Self::Record(cause)
    }
}

impl From<io::Error> for RecordError {
    fn from(cause: io::Error) -> Self {
        Self::System(cause)
    }
}
