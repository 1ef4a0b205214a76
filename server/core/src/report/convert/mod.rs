//! Messages as English or JSON, and that JSON as messages, in constant memory.
//!
//! Bytes become `lines`. Those are gathered into JSON `objects` or a `window` of text, and each message
//! found there goes to the `writer`.

mod json;
mod lines;
mod objects;
mod reader;
mod window;
mod writer;

use std::path::{Path, PathBuf};

pub use reader::{Reader, source};

use crate::base::text::DecodeError;
use crate::document::FileKind;
use crate::lint::Checker;
use crate::schema::Dialect;
use lines::{Line, Lines};
use objects::Objects;
use window::Window;
use writer::Writer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    English,
    Json,
    /// The message's own dialect. A level is for TALC only.
    Dialect(Dialect, Option<Level>),
}

/// How a TALC message writes its status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "serde_json::Value", into = "u8")]
pub enum Level {
    Readable = 0,
    Compact = 1,
}

impl TryFrom<serde_json::Value> for Level {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
        let is_meant = |level: &Self| number == Some(u8::from(*level).into());
        [Self::Readable, Self::Compact]
            .into_iter()
            .find(is_meant)
            .ok_or("the level is 0 or 1")
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level as Self
    }
}

/// Why a message was not converted. Lines and columns start at 1.
#[derive(Debug)]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub cause: String,
    /// The message is sound, and the request is at fault.
    pub other_dialect: bool,
}

impl Fault {
    fn at(line: usize, column: usize, cause: String) -> Self {
        Self {
            line,
            column,
            cause,
            other_dialect: false,
        }
    }
}

/// A message with its line ends, or the reason why there is none.
pub type Converted = Result<String, Fault>;

pub fn other_dialect(own: Dialect, wanted: Dialect) -> String {
    format!(
        "{} is not converted to {}: each says things that the other has no place for; use `--to {}`, `json` or `english`",
        own.name(),
        wanted.name(),
        own.id()
    )
}

enum Input {
    /// Holds the lines that have not shown yet whether they are JSON.
    Unknown(Vec<Line>),
    Json(Objects),
    Text,
}

/// So many lines may stand before the first JSON object.
const MAX_UNDECIDED_LINES: usize = 8;

pub struct Converter<'a> {
    lines: Lines,
    input: Input,
    window: Window,
    writer: Writer<'a>,
}

impl<'a> Converter<'a> {
    /// Reads the input as the file at `path`, which is absolute and normal.
    pub fn new(checker: Checker<'a>, path: &Path, kind: FileKind, target: Target) -> Self {
        let context = checker.workspace.context(path);
        // `exclude` keeps a log out of reports. It must not let its faulty messages through.
        let path = if context.settings.excludes(path) {
            PathBuf::new()
        } else {
            path.into()
        };
        let input = match kind {
            FileKind::Json => Input::Json(Objects::default()),
            FileKind::Messages(_) => Input::Text,
            FileKind::Markdown | FileKind::Snippet | FileKind::Answer | FileKind::Settings => {
                Input::Unknown(Vec::new())
            }
        };
        let window = Window::new(path, kind, context);
        let writer = Writer::new(checker, target, &window.parse(String::new()));
        Self {
            lines: Lines::default(),
            input,
            window,
            writer,
        }
    }

    /// The messages that `bytes` complete. No bytes mean the end of the input.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<Converted>, DecodeError> {
        let is_last = bytes.is_empty();
        self.lines
            .feed(bytes)?
            .into_iter()
            .for_each(|line| self.line(line));
        if is_last {
            self.decide(Input::Text);
        }
        match &mut self.input {
            Input::Json(objects) if is_last => objects
                .finish()
                .into_iter()
                .for_each(|it| self.writer.object(it)),
            Input::Text if is_last || self.window.is_due() => {
                self.writer.batch(&self.window.take(is_last))
            }
            _ => {}
        }
        Ok(std::mem::take(&mut self.writer.output))
    }

    fn line(&mut self, line: Line) {
        match &mut self.input {
            Input::Json(objects) => objects
                .feed(&line)
                .into_iter()
                .for_each(|object| self.writer.object(object)),
            Input::Text => self.window.push(line),
            Input::Unknown(lines) => {
                let is_json = objects::starts_json(&line.text);
                let is_text = lines.len() == MAX_UNDECIDED_LINES
                    || line
                        .text
                        .trim_start()
                        .starts_with(['#', '`', '~', '-', '<', '>', '@'])
                    || !self
                        .window
                        .parse(line.text.clone())
                        .facts
                        .messages
                        .is_empty();
                lines.push(line);
                if is_json || is_text {
                    self.decide(if is_json {
                        Input::Json(Objects::default())
                    } else {
                        Input::Text
                    });
                }
            }
        }
    }

    fn decide(&mut self, input: Input) {
        if let Input::Unknown(lines) = &mut self.input {
            let lines = std::mem::take(lines);
            self.input = input;
            lines.into_iter().for_each(|line| self.line(line));
        }
    }
}
