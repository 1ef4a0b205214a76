//! Editor features, in byte offsets and plain types. Nothing here knows one dialect from another.

pub mod card;
pub mod completion;
mod cursor;
pub mod declare;
pub mod hints;
pub mod hover;
pub mod move_section;
pub mod navigation;
pub mod outline;
pub mod references;
pub mod rename;
pub mod semantic_tokens;
pub mod start;
pub mod workspace_symbols;
