//! Everything that ends a run with exit status 2, and the words for it.

use std::sync::Arc;
use std::{fmt, io};

use liacl_core::base::text::quoted;
use liacl_core::report::convert::OtherDialect;
use liacl_core::workspace::BrokenConfig;

use crate::disk::{self, ReadError};

/// A `name` is that of a file, as the user would write it.
#[derive(Debug)]
pub enum Failure {
    CurrentFolder(io::Error),
    Read {
        name: String,
        cause: ReadError,
    },
    Write {
        name: String,
        cause: io::Error,
    },
    /// Standard output cannot be written.
    Output(io::Error),
    /// A `liacl.toml` has a mistake.
    Settings {
        name: String,
        broken: Arc<BrokenConfig>,
    },
    /// `context` was given something else than a folder.
    NoFolder {
        name: String,
    },
    /// `compare` was given `-` twice.
    StdinTwice,
    /// `explain` knows no such code or rule.
    UnknownWord {
        word: String,
        guess: Option<String>,
    },
    /// `convert` was given `--level` without `--to talc`.
    LevelWithoutTalc,
    /// `convert` was asked to write one dialect as another.
    OtherDialect(OtherDialect),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CurrentFolder(cause) => {
                write!(f, "cannot read the current folder: {}", disk::cause(cause))
            }
            Self::Read { name, cause } => write!(f, "cannot read {name}: {cause}"),
            Self::Write { name, cause } => write!(f, "cannot write {name}: {}", disk::cause(cause)),
            Self::Output(cause) => write!(f, "cannot write the output: {}", disk::cause(cause)),
            Self::Settings { name, broken } => {
                write!(f, "{name}:{}: {}", broken.line, broken.error)
            }
            Self::NoFolder { name } => write!(
                f,
                "{name} is no folder; name the one that the agent is started in"
            ),
            Self::StdinTwice => {
                f.write_str("only one of the two texts can come from standard input")
            }
            Self::UnknownWord { word, guess } => {
                write!(f, "no code or rule is called {}", quoted(word))?;
                match guess {
                    Some(guess) => write!(f, "; did you mean `{guess}`?"),
                    None => Ok(()),
                }
            }
            Self::LevelWithoutTalc => {
                f.write_str("only TALC has levels; use --level with `--to talc`")
            }
            Self::OtherDialect(request) => request.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}
