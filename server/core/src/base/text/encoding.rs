//! From the bytes of a file to its text, and back.

use std::fmt;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::lines::lines;

/// The largest file that is checked.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// So many bytes are enough to tell UTF-16 with no BOM from a binary file.
const SAMPLE_BYTES: usize = 32;

/// How a file was saved, so that a write can keep it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// The encoding that the first bytes of a file announce, and the length of their BOM.
    pub fn detect(start: &[u8]) -> Result<(Self, usize), DecodeError> {
        // The first of these starts like the BOM of UTF-16.
        if let [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] = start {
            return Err(DecodeError::Utf32);
        }
        match encoding_rs::Encoding::for_bom(start) {
            Some((codec, bom)) if codec == UTF_16LE => Ok((Self::Utf16Le, bom)),
            Some((codec, bom)) if codec == UTF_16BE => Ok((Self::Utf16Be, bom)),
            Some((_, bom)) => Ok((Self::Utf8Bom, bom)),
            None => {
                refuse_nul(&start[..start.len().min(SAMPLE_BYTES)])?;
                Ok((Self::Utf8, 0))
            }
        }
    }

    pub fn is_utf16(self) -> bool {
        matches!(self, Self::Utf16Le | Self::Utf16Be)
    }

    pub(crate) fn codec(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::Utf8 | Self::Utf8Bom => UTF_8,
            Self::Utf16Le => UTF_16LE,
            Self::Utf16Be => UTF_16BE,
        }
    }

    /// The bytes to save, with their BOM. encoding_rs has no encoder for UTF-16.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || std::iter::once(0xfeff).chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8Bom => format!("\u{feff}{text}").into(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Why bytes are not read as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeError {
    TooLarge,
    Binary,
    Utf32,
    Utf16WithoutBom,
    BrokenUtf16,
    NotUtf8 { line: usize, byte: u8 },
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(
                f,
                "the file is larger than the limit of {} MiB; split it",
                MAX_FILE_BYTES >> 20
            ),
            Self::Binary => write!(
                f,
                "this is a binary file (it holds NUL bytes), not UTF-8 text"
            ),
            Self::Utf32 => write!(f, "the file's encoding is UTF-32; save it as UTF-8"),
            Self::Utf16WithoutBom => write!(
                f,
                "the file's encoding looks like UTF-16 with no BOM; save it as UTF-8"
            ),
            Self::BrokenUtf16 => write!(
                f,
                "the file has a UTF-16 BOM but is not valid UTF-16; save it as UTF-8"
            ),
            Self::NotUtf8 { line, byte } => {
                write!(
                    f,
                    "the file's encoding is not UTF-8 (byte 0x{byte:02X} on line {line}); save it as UTF-8"
                )
            }
        }
    }
}

impl std::error::Error for DecodeError {}

/// The text of a file, without its BOM.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding), DecodeError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(DecodeError::TooLarge);
    }
    let (encoding, bom) = Encoding::detect(bytes)?;
    let bytes = &bytes[bom..];
    if !encoding.is_utf16() {
        refuse_nul(bytes)?;
    }
    match encoding
        .codec()
        .decode_without_bom_handling_and_without_replacement(bytes)
    {
        Some(text) => Ok((text.into_owned(), encoding)),
        None if encoding.is_utf16() => Err(DecodeError::BrokenUtf16),
        None => Err(first_invalid_byte(bytes)),
    }
}

fn first_invalid_byte(bytes: &[u8]) -> DecodeError {
    let (valid, rest) = bytes.split_at(encoding_rs::Encoding::utf8_valid_up_to(bytes));
    DecodeError::NotUtf8 {
        line: lines(&String::from_utf8_lossy(valid)).count(),
        byte: rest.first().copied().unwrap_or_default(),
    }
}

/// UTF-8 text holds no NUL. Latin letters in UTF-16 have one in every pair of bytes.
fn refuse_nul(bytes: &[u8]) -> Result<(), DecodeError> {
    if memchr::memchr(0, bytes).is_none() {
        return Ok(());
    }
    let (pairs, _) = bytes[..bytes.len().min(SAMPLE_BYTES)].as_chunks::<2>();
    if pairs.len() >= 2 && pairs.iter().all(|[a, b]| (*a == 0) != (*b == 0)) {
        return Err(DecodeError::Utf16WithoutBom);
    }
    Err(DecodeError::Binary)
}
