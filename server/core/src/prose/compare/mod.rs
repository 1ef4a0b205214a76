//! Tells what a rewrite has lost or changed. It cannot prove that two texts mean the same.
//!
//! 1. `read` divides each side into statements, and those into words.
//! 2. `alignment` finds the statements and words of one side on the other.
//! 3. `judge` asks one question after another about each pair.

mod alignment;
mod comparison;
mod difference;
mod judge;
mod original;
mod read;

pub use comparison::{Comparison, compare};
pub use difference::{Difference, Kind, Place, Version};
pub use original::Original;
