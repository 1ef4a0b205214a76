//! Spans, lines, edits and encodings: what every other module measures text with.

mod edit;
mod encoding;
mod index;
mod memo;
mod paths;
mod span;
mod unread;
mod words;

pub use edit::{Edit, apply};
pub use encoding::{DecodeError, Encoding, MAX_FILE_BYTES, decode};
pub use index::{LineIndex, Position, Unit};
pub(crate) use memo::Memo;
pub use paths::{normalize, relative, resolve};
pub use span::{Span, line_break_at, lines};
pub use unread::{ReadError, UnreadFile, cause};
pub use words::{
    code_spans, distance, free_words, is_capitals, is_word_char, list, plural, quoted, words,
};
