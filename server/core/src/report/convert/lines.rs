//! Bytes, in pieces of any size, as lines of text.

use std::mem;

use encoding_rs::{Decoder, DecoderResult};

use super::error::Damage;
use crate::base::text::{DecodeError, Encoding, MAX_FILE_BYTES};

/// Enough of a line that is too long to tell whether it starts a message.
const KEPT_BYTES: usize = 200;
/// The longest BOM, which is that of UTF-32.
const MAX_BOM_BYTES: usize = 4;
/// So much text is decoded at a time.
const CHUNK_BYTES: usize = 4 << 10;

pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// Why `text` is not all that the line holds.
    pub damage: Option<Damage>,
}

#[derive(Default)]
pub struct LineDecoder {
    /// The first bytes, until there are enough to look for a BOM.
    start: Vec<u8>,
    decoder: Option<Decoder>,
    splitter: LineSplitter,
}

impl LineDecoder {
    /// The lines that `bytes` complete. No bytes mean the end of the input.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<Line>, DecodeError> {
        if bytes.is_empty() {
            self.finish()?;
        } else if self.decoder.is_some() {
            self.decode(bytes);
        } else {
            self.start.extend(bytes);
            if self.start.len() >= MAX_BOM_BYTES {
                self.decode_start()?;
            }
        }
        Ok(mem::take(&mut self.splitter.complete))
    }

    fn decode_start(&mut self) -> Result<(), DecodeError> {
        let (encoding, bom) = Encoding::detect(&self.start)?;
        self.splitter.encoding = encoding;
        self.decoder = Some(encoding.codec().new_decoder_without_bom_handling());
        let start = mem::take(&mut self.start);
        if start.len() > bom {
            self.decode(&start[bom..]);
        }
        Ok(())
    }

    /// With no bytes, the decoder gives up on a character that it has only half of.
    fn decode(&mut self, mut bytes: &[u8]) {
        let Some(decoder) = &mut self.decoder else {
            return;
        };
        let is_last = bytes.is_empty();
        let mut text = String::with_capacity(CHUNK_BYTES);
        loop {
            let (result, read) =
                decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
            self.splitter.push_text(&text);
            text.clear();
            bytes = &bytes[read..];
            match result {
                DecoderResult::InputEmpty => return,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(length, _) => self.splitter.push_malformed(length.into()),
            }
        }
    }

    fn finish(&mut self) -> Result<(), DecodeError> {
        if self.decoder.is_none() {
            self.decode_start()?;
        }
        self.decode(&[]);
        if self.splitter.size > 0 {
            self.splitter.end_line();
        }
        // A decoder must not be used after its last bytes.
        self.decoder = None;
        Ok(())
    }
}

/// Cuts decoded text at its line ends: LF, CRLF or CR.
#[derive(Default)]
struct LineSplitter {
    encoding: Encoding,
    /// The line that has not ended yet.
    text: String,
    /// How many bytes of the input that line takes.
    size: usize,
    is_malformed: bool,
    after_carriage_return: bool,
    count: usize,
    complete: Vec<Line>,
}

impl LineSplitter {
    fn push_text(&mut self, mut text: &str) {
        while let Some(at) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
            self.push_part(&text[..at]);
            let is_line_feed = text.as_bytes()[at] == b'\n';
            let ends_crlf = is_line_feed && self.after_carriage_return && self.size == 0;
            if !ends_crlf {
                self.end_line();
            }
            self.after_carriage_return = !is_line_feed;
            text = &text[at + 1..];
        }
        self.push_part(text);
    }

    fn push_part(&mut self, part: &str) {
        let size = if self.encoding.is_utf16() {
            2 * part.encode_utf16().count()
        } else {
            part.len()
        };
        self.extend_line(part, size);
    }

    fn push_malformed(&mut self, size: usize) {
        self.is_malformed = true;
        let is_half_a_unit = self.encoding.is_utf16() && size == 1;
        self.extend_line(if is_half_a_unit { "" } else { "\u{fffd}" }, size);
    }

    fn extend_line(&mut self, part: &str, size: usize) {
        if self.is_too_large() {
            return;
        }
        self.text += part;
        self.size += size;
        if self.is_too_large() {
            self.text
                .truncate(self.text.floor_char_boundary(KEPT_BYTES));
        }
    }

    fn is_too_large(&self) -> bool {
        self.size > MAX_FILE_BYTES
    }

    fn end_line(&mut self) {
        let damage = self.damage();
        self.count += 1;
        self.complete.push(Line {
            number: self.count,
            text: mem::take(&mut self.text),
            damage,
        });
        self.size = 0;
        self.is_malformed = false;
    }

    fn damage(&self) -> Option<Damage> {
        if self.is_too_large() {
            Some(Damage::LineTooLarge)
        } else if self.is_malformed {
            Some(Damage::Malformed(self.encoding))
        } else if self.text.contains('\0') {
            Some(Damage::Nul)
        } else {
            None
        }
    }
}
