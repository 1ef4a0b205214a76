use std::fmt;

/// The largest file that is checked.
pub const MAX_FILE_BYTES: usize = 16 << 20;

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
pub fn decode(mut bytes: Vec<u8>) -> Result<(String, Encoding), DecodeError> {
    match bytes.as_slice() {
        all if all.len() > MAX_FILE_BYTES => Err(DecodeError::TooLarge),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err(DecodeError::Utf32),
        [0xff, 0xfe, rest @ ..] => Ok((utf16(rest, u16::from_le_bytes)?, Encoding::Utf16Le)),
        [0xfe, 0xff, rest @ ..] => Ok((utf16(rest, u16::from_be_bytes)?, Encoding::Utf16Be)),
        [0xef, 0xbb, 0xbf, ..] => Ok((utf8(bytes.split_off(3))?, Encoding::Utf8Bom)),
        _ => Ok((utf8(bytes)?, Encoding::Utf8)),
    }
}

fn utf8(bytes: Vec<u8>) -> Result<String, DecodeError> {
    if memchr::memchr(0, &bytes).is_some() {
        let half_nul = |pair: &[u8]| (pair[0] == 0) != (pair[1] == 0);
        let wide = bytes.len() >= 4 && bytes.chunks_exact(2).take(16).all(half_nul);
        return Err(if wide {
            DecodeError::Utf16WithoutBom
        } else {
            DecodeError::Binary
        });
    }
    String::from_utf8(bytes).map_err(|error| {
        let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let line = super::lines(&String::from_utf8_lossy(valid)).count();
        DecodeError::NotUtf8 {
            line,
            byte: rest.first().copied().unwrap_or_default(),
        }
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, DecodeError> {
    let (pairs, []) = bytes.as_chunks() else {
        return Err(DecodeError::BrokenUtf16);
    };
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<_, _>>()
        .map_err(|_| DecodeError::BrokenUtf16)
}
