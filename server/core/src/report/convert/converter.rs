//! Takes the input in pieces, and decides whether it is JSON or text.

use std::mem;
use std::path::{Path, PathBuf};

use super::buffer::TextBuffer;
use super::lines::{Line, LineDecoder};
use super::objects::{self, ObjectSplitter};
use super::output::{Converted, Target};
use super::writer::Writer;
use crate::base::text::DecodeError;
use crate::document::{FileKind, Search};
use crate::lint::Checker;

/// So many lines may stand before the first JSON object.
const MAX_UNDECIDED_LINES: usize = 8;

enum Input {
    /// Holds the lines that have not shown yet whether they are JSON.
    Unknown(Vec<Line>),
    Json(ObjectSplitter),
    Text,
}

pub struct Converter<'a> {
    lines: LineDecoder,
    input: Input,
    buffer: TextBuffer,
    writer: Writer<'a>,
}

impl<'a> Converter<'a> {
    /// Reads the input as the file at `path`, which is absolute and normal.
    pub fn new(checker: Checker<'a>, path: &Path, kind: FileKind, target: Target) -> Self {
        let context = checker.workspace.context(path).searching(Search::Sent);
        // `exclude` keeps a log out of reports. It must not let its faulty messages through.
        let path = if context.settings.excludes(path) {
            PathBuf::new()
        } else {
            path.into()
        };
        let input = match kind {
            FileKind::Json => Input::Json(ObjectSplitter::default()),
            FileKind::Messages(_) => Input::Text,
            FileKind::Markdown | FileKind::Snippet | FileKind::Answer | FileKind::Settings => {
                Input::Unknown(Vec::new())
            }
        };
        let buffer = TextBuffer::new(path, kind, context);
        let writer = Writer::new(checker, target, &buffer.parse(String::new()));
        Self {
            lines: LineDecoder::default(),
            input,
            buffer,
            writer,
        }
    }

    /// The messages that `bytes` complete. No bytes mean the end of the input.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<Converted>, DecodeError> {
        for line in self.lines.feed(bytes)? {
            self.push_line(line);
        }
        if bytes.is_empty() {
            self.finish();
        } else if matches!(self.input, Input::Text) && self.buffer.is_due() {
            self.writer.batch(&self.buffer.take_complete());
        }
        Ok(self.writer.take_output())
    }

    fn finish(&mut self) {
        self.decide(Input::Text);
        let Input::Json(objects) = &mut self.input else {
            return self.writer.batch(&self.buffer.take_all());
        };
        if let Some(object) = objects.close() {
            self.writer.object(object);
        }
    }

    fn push_line(&mut self, line: Line) {
        match &mut self.input {
            Input::Json(objects) => {
                for object in objects.feed(&line) {
                    self.writer.object(object);
                }
            }
            Input::Text => self.buffer.push(line),
            Input::Unknown(held) => {
                let input = input_shown_by(&line.text, held.len(), &self.buffer);
                held.push(line);
                if let Some(input) = input {
                    self.decide(input);
                }
            }
        }
    }

    /// Reads the lines that were held back as `input`, unless the input is known already.
    fn decide(&mut self, input: Input) {
        let Input::Unknown(held) = &mut self.input else {
            return;
        };
        let held = mem::take(held);
        self.input = input;
        for line in held {
            self.push_line(line);
        }
    }
}

fn input_shown_by(line: &str, lines_above: usize, buffer: &TextBuffer) -> Option<Input> {
    if objects::starts_json(line) {
        return Some(Input::Json(ObjectSplitter::default()));
    }
    let starts_markup = line
        .trim_start()
        .starts_with(['#', '`', '~', '-', '<', '>', '@']);
    let is_text = lines_above == MAX_UNDECIDED_LINES
        || starts_markup
        || !buffer.parse(line.to_owned()).facts.messages.is_empty();
    is_text.then_some(Input::Text)
}
