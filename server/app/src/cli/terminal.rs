//! Writing for people: colour that follows `NO_COLOR`, a pipe that may close, and text that may be
//! hostile.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::failure::Failure;
use crate::json;

const STREAM_BUFFER_BYTES: usize = 64 << 10;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// Whether standard output takes colour.
pub fn is_colourful() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// A report on standard output. Its styles are dropped where they are not wanted.
pub fn print(report: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    ignore_closed_pipe(out.write_all(report.as_bytes()).and_then(|()| out.flush()))
}

pub fn print_json(report: &impl Serialize) -> Result<(), Failure> {
    let text = json::pretty(report) + "\n";
    write_bytes(text.as_bytes())
}

/// Data on standard output, byte for byte.
pub fn write_bytes(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    ignore_closed_pipe(out.write_all(bytes).and_then(|()| out.flush()))
}

/// A report too long to be held whole.
pub fn stream(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(STREAM_BUFFER_BYTES, out);
    ignore_closed_pipe(write(&mut out).and_then(|()| out.flush()))
}

/// A reader that has seen enough, as `head` has, is no failure.
fn ignore_closed_pipe(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(()),
    }
}

/// A line on standard error.
pub fn note(line: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// A line on standard error that starts with "error".
pub fn error(message: &str) {
    let style = RED.bold();
    note(&format!("{style}error{style:#}: {}", escaped(message)));
}

/// `text` with the characters that could steer a terminal written out.
pub fn escaped(text: &str) -> Cow<'_, str> {
    if !text.contains(can_steer) {
        return text.into();
    }
    let mut safe = String::new();
    for character in text.chars() {
        if can_steer(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe.into()
}

fn can_steer(character: char) -> bool {
    let changes_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    changes_direction || (character.is_control() && character != '\t')
}

/// The same, for several lines.
pub fn escaped_lines(text: &str) -> String {
    text.lines().map(|line| escaped(line) + "\n").collect()
}
