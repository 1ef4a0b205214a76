//! Spans, lines, edits and encodings: what every other module measures text with.

mod ascii;
mod code_spans;
mod distance;
mod edit;
mod encoding;
mod index;
mod lines;
mod memo;
mod paths;
mod span;
mod unread;
mod wording;
mod words;

pub(crate) use ascii::{after_alphanumerics, trim, trim_start};
pub use code_spans::code_spans;
pub use distance::distance;
pub use edit::{Edit, apply};
pub use encoding::{DecodeError, Encoding, MAX_FILE_BYTES, decode};
pub use index::{LineIndex, Position, Unit};
pub use lines::{line_break_at, line_end_at, line_spans, line_start, lines};
pub(crate) use memo::Memo;
pub use paths::{normalize, relative, resolve};
pub use span::Span;
pub use unread::{ReadError, UnreadFile, cause};
pub use wording::{grouped, list, plural, quoted, shortened};
pub use words::{free_words, has_plain_ends, is_capitals, is_one_of, is_word_char, words};
