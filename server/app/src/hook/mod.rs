//! Claude Code's hook events. The only answer is a complaint about findings of error severity. To
//! let something pass, and whenever anything goes wrong here, the hook prints no answer and exits
//! with 0.

mod answer;
mod error;
mod event;
mod findings;
mod refusals;
mod run;

pub use run::{Arguments, run};
