//! `context --since`: what has changed in each agent's start, and in each prompt.

mod change;
mod comparison;
pub mod markdown;
mod prompts;
pub mod text;

pub use comparison::Comparison;
