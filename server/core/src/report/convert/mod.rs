//! Messages as English or JSON, and that JSON as messages, in constant memory.
//!
//! The `converter` turns bytes into `lines`. Those are gathered into JSON `objects` or a `buffer` of text.
//! Each message found there goes to the `writer`, which checks it, and then to the `output`.

mod buffer;
mod converter;
mod difference;
mod error;
mod first_release;
mod json;
mod lines;
mod objects;
mod output;
mod translator;
mod writer;

pub use converter::Converter;
pub use error::{Cause, ConvertError, Damage, Location, OtherDialect, Subject, Unwritable};
pub use output::{Converted, Target};
