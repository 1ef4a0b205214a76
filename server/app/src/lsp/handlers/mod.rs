//! From the core's answers to LSP's. A handler reads a snapshot, and does not know where it runs.

pub mod code_actions;
pub mod completion;
pub mod context;
pub mod custom;
pub mod diagnostics;
pub mod hints;
pub mod hover;
pub mod navigation;
pub mod rewrites;
pub mod slow_rules;
pub mod structure;
mod workspace_edit;
