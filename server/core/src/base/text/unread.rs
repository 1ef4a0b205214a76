//! Why a file gave no text.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::DecodeError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// The system refused, in these words.
    System(ErrorKind, String),
    /// The bytes are there, but are not text that we read.
    Decode(DecodeError),
}

/// A file or folder that is there, but could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnreadFile {
    pub path: PathBuf,
    pub cause: ReadError,
}

impl ReadError {
    /// No regular file has that name.
    pub fn is_missing(&self) -> bool {
        use ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
        matches!(
            self,
            Self::System(
                NotFound | NotADirectory | IsADirectory | InvalidFilename | InvalidInput,
                _
            )
        )
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::System(error.kind(), cause(&error))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::System(_, words) => f.write_str(words),
            Self::Decode(reason) => reason.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}

/// The system's words without their error number.
pub fn cause(error: &io::Error) -> String {
    let message = error.to_string();
    match message.split_once(" (os error") {
        Some((words, _)) => words.to_owned(),
        None => message,
    }
}
