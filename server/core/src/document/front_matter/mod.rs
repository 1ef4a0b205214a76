//! The YAML at the top of a rule, skill, command or subagent.

mod block;
mod mend;
mod yaml;

pub use block::{Closing, FrontMatter, body, description_line, is_unclosed, name};
pub use mend::Mending;
pub use yaml::{Value, YamlError};
