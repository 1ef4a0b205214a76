//! Everything that ends a run with exit status 2, and the words for it.

use std::sync::Arc;
use std::{fmt, io};

use liacl_core::base::text::{list, quoted};
use liacl_core::report::convert::OtherDialect;
use liacl_core::workspace::BrokenConfig;
use liacl_core::workspace::history::Gap;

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
    /// `check --as` was given a folder, or no path at all.
    FolderAsMessage {
        name: String,
    },
    /// `check --as` knows no such format or agent.
    UnknownFormat {
        name: String,
        known: Vec<String>,
    },
    /// Git knows no commit by the name that `--since` was given.
    UnknownRef {
        name: String,
        is_shallow: bool,
    },
    /// The files of that commit cannot be read.
    Since {
        name: String,
        gap: Gap,
    },
    /// `audit` found nothing to read in this folder.
    NoTranscripts {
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
            Self::FolderAsMessage { name } => write!(
                f,
                "{name} is a folder; with --as, name the file that holds a message, or `-`"
            ),
            Self::UnknownFormat { name, known } => {
                write!(f, "no format is called {}; ", quoted(name))?;
                if known.is_empty() {
                    return f.write_str(
                        "put `<!-- liacl:format NAME -->` above its template, outside any fence, in the file \
                         of an agent, command or skill, or in one that `protocol` in liacl.toml names",
                    );
                }
                write!(f, "use {}", list(known.iter().map(|it| quoted(it)), "or"))
            }
            Self::UnknownRef { name, is_shallow } => {
                write!(f, "git knows no commit called {}", quoted(name))?;
                if *is_shallow {
                    write!(f, ": {}", Gap::Shallow)?;
                }
                Ok(())
            }
            Self::Since { name, gap } => write!(f, "cannot compare with {}: {gap}", quoted(name)),
            Self::NoTranscripts { name } => {
                write!(f, "there is no transcript of Claude Code in {name}")
            }
            Self::StdinTwice => f.write_str("only one of the texts can come from standard input"),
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
