//! Bytes, in pieces of any size, as lines of text.

use crate::base::text::{self, DecodeError, Encoding, MAX_FILE_BYTES};

/// Enough of a line that is too long to tell whether it starts a message.
const KEPT_BYTES: usize = 200;

pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// Why `text` is not all that the line holds.
    pub damage: Option<String>,
}

#[derive(Default)]
pub struct Lines {
    /// `None` until there are enough bytes to look for a BOM.
    encoding: Option<Encoding>,
    /// Bytes that are not looked at yet: the start of the input, or half a UTF-16 unit.
    waiting: Vec<u8>,
    line: Vec<u8>,
    too_long: bool,
    after_carriage_return: bool,
    count: usize,
}

pub fn too_large(what: &str) -> String {
    format!(
        "this {what} is larger than the limit of {} MiB for one message",
        MAX_FILE_BYTES >> 20
    )
}

impl Lines {
    /// The lines that `bytes` complete. No bytes mean the end of the input.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<Line>, DecodeError> {
        let mut lines = Vec::new();
        self.waiting.extend(bytes);
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None if self.waiting.len() < 4 && !bytes.is_empty() => return Ok(lines),
            None => self.read_bom()?,
        };
        let (width, low) = match encoding {
            Encoding::Utf16Le => (2, 0),
            Encoding::Utf16Be => (2, 1),
            Encoding::Utf8 | Encoding::Utf8Bom => (1, 0),
        };
        let mut waiting = std::mem::take(&mut self.waiting);
        self.waiting = waiting.split_off(waiting.len() - waiting.len() % width);
        let is_ascii = |at: &usize| width == 1 || (at % 2 == low && waiting[at ^ 1] == 0);
        let mut start = 0;
        for at in memchr::memchr2_iter(b'\n', b'\r', &waiting).filter(is_ascii) {
            self.add(&waiting[start..at - low]);
            start = at - low + width;
            if !(self.after_carriage_return && waiting[at] == b'\n' && self.line.is_empty()) {
                lines.push(self.take(encoding));
            }
            self.after_carriage_return = waiting[at] == b'\r';
        }
        self.add(&waiting[start..]);
        if bytes.is_empty() {
            self.line.append(&mut self.waiting);
            lines.extend((!self.line.is_empty()).then(|| self.take(encoding)));
        }
        Ok(lines)
    }

    fn read_bom(&mut self) -> Result<Encoding, DecodeError> {
        let (encoding, length) = match self.waiting.as_slice() {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(DecodeError::Utf32),
            [0xff, 0xfe, ..] => (Encoding::Utf16Le, 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16Be, 2),
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8Bom, 3),
            start => match text::decode(start[..start.len().min(32)].into()) {
                Err(cause @ (DecodeError::Utf16WithoutBom | DecodeError::Binary)) => {
                    return Err(cause);
                }
                _ => (Encoding::Utf8, 0),
            },
        };
        self.waiting.drain(..length);
        Ok(*self.encoding.insert(encoding))
    }

    fn add(&mut self, bytes: &[u8]) {
        if !self.too_long {
            self.line.extend(bytes);
        }
        if self.line.len() > MAX_FILE_BYTES {
            self.line.truncate(KEPT_BYTES);
            self.too_long = true;
        }
    }

    fn take(&mut self, encoding: Encoding) -> Line {
        let bytes = std::mem::take(&mut self.line);
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks();
            let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
            let text = String::from_utf16(&units).ok().filter(|_| odd.is_empty());
            text.ok_or_else(|| (String::from_utf16_lossy(&units), "UTF-16"))
        };
        let decoded = match encoding {
            Encoding::Utf16Le => utf16(u16::from_le_bytes),
            Encoding::Utf16Be => utf16(u16::from_be_bytes),
            Encoding::Utf8 | Encoding::Utf8Bom => String::from_utf8(bytes)
                .map_err(|error| (String::from_utf8_lossy(error.as_bytes()).into(), "UTF-8")),
        };
        let (text, damage) = match decoded {
            Ok(text) if text.contains('\0') => (
                text,
                Some("this line holds a NUL byte, which is not text".into()),
            ),
            Ok(text) => (text, None),
            Err((text, name)) => (
                text,
                Some(format!(
                    "this line is not valid {name}; save the file as UTF-8"
                )),
            ),
        };
        self.count += 1;
        let cut = std::mem::take(&mut self.too_long).then(|| too_large("line"));
        Line {
            number: self.count,
            text,
            damage: cut.or(damage),
        }
    }
}
