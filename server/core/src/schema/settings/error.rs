//! The mistakes that make a `liacl.toml` unusable, and their wording.

use std::fmt;

use super::file::{Word, span_of};
use crate::base::text::{ReadError, Span, quoted};
use crate::schema::suggest::nearest_name;

/// A mistake in `liacl.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigError {
    pub span: Span,
    pub kind: ConfigErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigErrorKind {
    Unreadable(ReadError),
    /// It is no TOML, or has a key or value that we do not take.
    Toml(Box<toml::de::Error>),
    /// `path` starts at the folder of the settings.
    MissingProtocol {
        path: String,
    },
    /// A path that `resolve` refuses.
    RefusedPath {
        written: String,
    },
    InvalidGlob {
        written: String,
        cause: globset::ErrorKind,
    },
    /// Each glob is valid, but they cannot be compiled together.
    InvalidGlobSet(globset::Error),
    UnknownRule {
        written: String,
        nearest: String,
    },
    UnknownMessageType {
        written: String,
        nearest: String,
    },
}

impl ConfigError {
    pub(super) fn at(word: &Word, kind: ConfigErrorKind) -> Self {
        let span = span_of(word);
        Self { span, kind }
    }
}

impl From<toml::de::Error> for ConfigError {
    fn from(error: toml::de::Error) -> Self {
        let range = error.span().unwrap_or_default();
        Self {
            span: Span::new(range.start, range.end),
            kind: ConfigErrorKind::Toml(Box::new(error)),
        }
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            ConfigErrorKind::Unreadable(cause) => write!(f, "cannot be read: {cause}"),
            ConfigErrorKind::Toml(error) => f.write_str(&reworded(error)),
            ConfigErrorKind::MissingProtocol { path } => {
                write!(f, "the protocol file {} does not exist", quoted(path))
            }
            ConfigErrorKind::RefusedPath { written } => write!(
                f,
                "{} is never opened: it is on another machine, or far too long",
                quoted(written)
            ),
            ConfigErrorKind::InvalidGlob { written, cause } => {
                write!(f, "{} is no glob: {cause}", quoted(written))
            }
            ConfigErrorKind::InvalidGlobSet(cause) => cause.fmt(f),
            ConfigErrorKind::UnknownRule { written, nearest } => {
                let written = quoted(written);
                write!(f, "unknown rule {written}; did you mean `{nearest}`?")
            }
            ConfigErrorKind::UnknownMessageType { written, nearest } => {
                let written = quoted(written);
                write!(
                    f,
                    "unknown message type {written}; did you mean `{nearest}`?"
                )
            }
        }
    }
}

impl std::error::Error for ConfigError {}

/// serde's message in the words of a settings file. serde gives us nothing but that text.
fn reworded(error: &toml::de::Error) -> String {
    let message = error
        .message()
        .trim()
        .replace("unknown field", "unknown key")
        .replace("unknown variant", "unknown value");
    with_suggestion(&message)
        .unwrap_or(message)
        .replace("expected usize", "expected a number of tokens")
        .replace("expected a sequence", "expected a list in [ ]")
}

/// Shortens "unknown key `a`, expected one of `b`, `c`" to the nearest of those names.
fn with_suggestion(message: &str) -> Option<String> {
    if !message.starts_with("unknown") {
        return None;
    }
    let mut names = message.split('`').skip(1).step_by(2);
    let written = names.next()?;
    let nearest = nearest_name(written, names)?;
    let problem = message.split(", expected").next()?;
    Some(format!("{problem}; did you mean `{nearest}`?"))
}
