//! The YAML at the top of a rule, skill, command or subagent.

mod block;
mod yaml;

pub use block::{Closing, FrontMatter, body};
pub use yaml::{Value, YamlError};
