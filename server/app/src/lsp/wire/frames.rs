//! Splits the input into frames: a header with a length, a blank line, and a body.

use std::fmt;
use std::io::{self, BufRead, Read};

use liacl_core::base::text::MAX_FILE_BYTES;

/// Room for the largest file that is checked, with every byte escaped.
const MAX_FRAME_BYTES: u64 = 8 * MAX_FILE_BYTES as u64;
const MAX_HEADER_BYTES: u64 = 8192;

/// A frame that has been passed over. The next one can still be read.
pub enum FrameError {
    NoLength,
    TooLarge,
}

/// The next body, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Vec<u8>, FrameError>> {
    let length = match read_header(input)? {
        Ok(length) => length,
        Err(error) => return Some(Err(error)),
    };
    if length > MAX_FRAME_BYTES {
        io::copy(&mut input.take(length), &mut io::sink()).ok()?;
        return Some(Err(FrameError::TooLarge));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    (body.len() as u64 == length).then_some(Ok(body))
}

fn read_header(input: &mut impl BufRead) -> Option<Result<u64, FrameError>> {
    let mut line = read_line(input)?;
    while line.trim().is_empty() {
        line = read_line(input)?;
    }
    let mut length = None;
    while !line.trim().is_empty() {
        // After a frame with a wrong length, its remains stand before the next header.
        if let Some((_, digits)) = line.rsplit_once("content-length:") {
            length = digits.trim().parse().ok();
        }
        line = read_line(input)?;
    }
    Some(length.ok_or(FrameError::NoLength))
}

/// In lower case.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    let length = input
        .take(MAX_HEADER_BYTES)
        .read_until(b'\n', &mut line)
        .ok()?;
    (length > 0).then(|| String::from_utf8_lossy(&line).to_ascii_lowercase())
}

impl fmt::Display for FrameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoLength => f.write_str("the frame has no valid Content-Length"),
            Self::TooLarge => write!(f, "the frame is larger than {} MiB", MAX_FRAME_BYTES >> 20),
        }
    }
}
