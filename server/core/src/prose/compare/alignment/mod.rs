//! Finds the statements and words of each side on the other.

mod both_ways;
mod direction;
mod partners;
mod statements;
mod twins;

pub use both_ways::align;
pub use direction::Direction;
