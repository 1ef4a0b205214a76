//! Comments addressed to us: suppressions, and the markers around a pasted card.

mod card;
mod comments;
mod suppression;

pub use card::{CARD_END, CARD_START, Card, cards};
pub use suppression::{Suppression, suppressions};
