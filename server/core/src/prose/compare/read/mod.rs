//! Reads the texts of one side as literals, statements and words.

mod files;
mod line_breaks;
mod literals;
mod numbers;
mod paragraphs;
mod scope;
mod side;
mod sides;
mod statements;
mod tokens;
mod word_reader;
mod words;

pub use literals::{Literal, canonical};
pub use numbers::digit_values;
pub use paragraphs::Form;
pub use side::Side;
pub use sides::read;
pub use word_reader::meaning_of_code;
pub use words::{Break, Polarity, Shape, Word};
