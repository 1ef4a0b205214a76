//! SARIF 2.1.0, which code scanning reads, with one finding to a line.

mod schema;
mod write;

pub use write::{finding, report};
