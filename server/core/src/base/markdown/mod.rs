//! The block structure of a Markdown file, read line by line.
//!
//! This follows what a model reads, not CommonMark: a fence counts directly under `<example>` and at
//! any indentation, where CommonMark sees HTML or indented code.

mod block;
mod fence;
mod heading;
mod indented;
mod outline;
mod prefix;
mod scanner;

pub use block::{Block, BlockKind};
pub use heading::{Heading, plain_text};
pub use indented::IndentedCode;
pub use outline::Outline;
pub use prefix::{indentation, is_quoted, strip_list_marker, strip_quote};
