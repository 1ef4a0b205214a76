//! The `@path` words by which one instruction file loads another.
//!
//! `mentions` finds what a person would take for an import. Each agent has a narrower idea, which is in
//! its own file here.

mod claude_code;
mod extent;
mod gemini;
mod guesses;
mod import;
mod mentions;

pub(super) use claude_code::claude_code_imports;
pub(super) use extent::up_to_last_import;
pub(super) use gemini::gemini_imports;
pub(super) use guesses::guess_imports;
pub use import::{Import, ImportSyntax};
pub(super) use mentions::mentions;
