//! The passages that an agent loads twice when it starts.

mod finder;
mod repeat;

pub use repeat::{Repeat, Repeats, Viewpoint};
