//! Names the facts of a text that its rewrite lacks. It cannot prove that two texts mean the same.

mod facts;
mod missing;
mod negations;
mod numbers;

pub use facts::{Fact, FactKind};
pub use missing::missing;
