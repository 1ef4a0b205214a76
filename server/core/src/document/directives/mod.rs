//! Comments addressed to us: suppressions, formats, and the markers around a pasted card.

mod card;
mod comments;
mod format;
mod suppression;

pub use card::{CARD_END, CARD_START, Card, cards};
pub use comments::block_from;
pub use format::{Declarer, Template, declared_by, in_template, lines_of, may_declare};
pub use suppression::{Suppression, suppressions};
