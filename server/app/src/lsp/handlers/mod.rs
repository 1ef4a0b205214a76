//! From the core's answers to LSP's. A handler reads a snapshot, and does not know where it runs.

pub mod actions;
pub mod custom;
pub mod diagnostics;
mod edits;
pub mod navigation;
pub mod reading;
pub mod rewrites;
pub mod structure;
