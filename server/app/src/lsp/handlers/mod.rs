//! From the core's answers to LSP's.

pub mod actions;
pub mod custom;
pub mod diagnostics;
mod edits;
pub mod navigation;
pub mod reading;
pub mod structure;
