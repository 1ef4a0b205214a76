//! Reads the texts of one side as literals, statements and words.

mod literals;
mod numbers;
mod paragraphs;
mod scope;
mod side;
mod statements;
mod tokens;
mod words;

pub use literals::Literal;
pub use numbers::digit_values;
pub use paragraphs::Form;
pub use side::Side;
pub use words::{Break, Polarity, Shape, Word, meaning_of_code};
