//! Why a message was not converted, and the words for it.

use std::fmt;

use crate::base::text::{self, Encoding, MAX_FILE_BYTES, quoted};
use crate::schema::Dialect;

/// serde_json repeats a key or value that it refuses, however long.
const MAX_JSON_ERROR_BYTES: usize = 400;

/// Displays as `line:column: cause`.
#[derive(Debug)]
pub struct ConvertError {
    pub location: Location,
    pub cause: Cause,
}

/// A place in the input. Lines and columns start at 1.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub line: usize,
    pub column: usize,
}

impl Location {
    pub(super) fn error(self, cause: Cause) -> ConvertError {
        ConvertError {
            location: self,
            cause,
        }
    }
}

#[derive(Debug)]
pub enum Cause {
    Damaged(Damage),
    NotAnObject,
    Json(serde_json::Error),
    NoDialect,
    /// The message is sound, and the request is wrong.
    OtherDialect(OtherDialect),
    /// A finding that blocks conversion.
    Finding {
        rule: &'static str,
        message: String,
    },
    Unwritable {
        dialect: Dialect,
        subject: Subject,
        reason: Unwritable,
    },
    JoinsPrevious,
    /// Text in a message file that is no message. It is left out, which is no failure.
    Unread(String),
}

/// Why a part of the input was not read in full.
#[derive(Clone, Copy, Debug)]
pub enum Damage {
    Nul,
    Malformed(Encoding),
    LineTooLarge,
    MessageTooLarge,
    ObjectTooLarge,
}

/// A request to turn one dialect into another.
#[derive(Clone, Copy, Debug)]
pub struct OtherDialect {
    pub own: Dialect,
    pub wanted: Dialect,
}

/// The part of a JSON object that cannot be written as a message.
#[derive(Debug)]
pub enum Subject {
    Object,
    /// The name of some key.
    Key,
    /// The value at a path such as `body.OUT[1]`.
    Value(String),
}

/// Why a subject cannot be written. `added` is the path of a value that would be read, though it was not given.
#[derive(Debug)]
pub enum Unwritable {
    CarriageReturn,
    Nul,
    Changed {
        /// As JSON.
        read_back: String,
        added: Option<String>,
    },
    Lost {
        added: Option<String>,
    },
    Added,
    NotOneMessage,
}

impl fmt::Display for ConvertError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { line, column } = self.location;
        write!(f, "{line}:{column}: {}", self.cause)
    }
}

impl std::error::Error for ConvertError {}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged(damage) => damage.fmt(f),
            Self::NotAnObject => f.write_str("expected a JSON object, which starts with `{`"),
            Self::Json(error) if error.is_data() => f.write_str(&in_our_words(error)),
            Self::Json(error) => write!(f, "this is not valid JSON: {}", in_our_words(error)),
            Self::NoDialect => {
                let ids = text::list(Dialect::ALL.map(|dialect| quoted(dialect.id())), "or");
                write!(f, "this object lacks `dialect`, which is {ids}")
            }
            Self::OtherDialect(request) => request.fmt(f),
            Self::Finding { rule, message } => write!(f, "{message} [{rule}]"),
            Self::Unread(problem) => write!(f, "left out, because {problem}"),
            Self::Unwritable {
                dialect,
                subject,
                reason,
            } => {
                write!(
                    f,
                    "{subject} cannot be written in {}: {reason}",
                    dialect.name()
                )
            }
            Self::JoinsPrevious => f.write_str(
                "this message would be read as part of the one before it; give it `from` and `to`",
            ),
        }
    }
}

/// serde_json gives its cause only as text, with a position that counts from the object and not from the file.
fn in_our_words(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let mut cause = text
        .strip_suffix(&position)
        .unwrap_or(&text)
        .replacen("unknown field", "unknown key", 1)
        .replacen("unknown variant", "unknown value", 1);
    cause.truncate(cause.floor_char_boundary(MAX_JSON_ERROR_BYTES));
    cause
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nul => f.write_str("this line holds a NUL byte, which is not text"),
            Self::Malformed(encoding) => {
                let name = if encoding.is_utf16() {
                    "UTF-16"
                } else {
                    "UTF-8"
                };
                write!(f, "this line is not valid {name}; save the file as UTF-8")
            }
            Self::LineTooLarge => write_too_large(f, "line"),
            Self::MessageTooLarge => write_too_large(f, "message"),
            Self::ObjectTooLarge => write_too_large(f, "object"),
        }
    }
}

fn write_too_large(f: &mut fmt::Formatter<'_>, what: &str) -> fmt::Result {
    let limit = MAX_FILE_BYTES >> 20;
    write!(
        f,
        "this {what} is larger than the limit of {limit} MiB for one message"
    )
}

impl fmt::Display for OtherDialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.own == Dialect::Team {
            let wanted = self.wanted.name();
            return write!(
                f,
                "a team's format is not converted to {wanted}; use `--to json` or `english`"
            );
        }
        write!(
            f,
            "{} is not converted to {}: each says things that the other has no place for; \
             use `--to {}`, `json` or `english`",
            self.own.name(),
            self.wanted.name(),
            self.own.id()
        )
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object => f.write_str("this object"),
            Self::Key => f.write_str("a key"),
            Self::Value(path) => f.write_str(&quoted(path)),
        }
    }
}

impl fmt::Display for Unwritable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CarriageReturn => {
                f.write_str("a carriage return would end the line; use `\\n` alone")
            }
            Self::Nul => f.write_str("text cannot hold NUL"),
            Self::Changed { read_back, added } => {
                write!(f, "it would be read back as {}", quoted(read_back))?;
                write_added(f, added.as_deref())
            }
            Self::Lost { added } => {
                f.write_str("it would not be read back")?;
                write_added(f, added.as_deref())
            }
            Self::Added => f.write_str("it is not given, but would be read from another value"),
            Self::NotOneMessage => f.write_str("its text would not be read as exactly one message"),
        }
    }
}

fn write_added(f: &mut fmt::Formatter<'_>, added: Option<&str>) -> fmt::Result {
    match added {
        Some(path) => write!(f, ", and {} would appear", quoted(path)),
        None => Ok(()),
    }
}
