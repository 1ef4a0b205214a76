//! One file, parsed: the only way from text to facts, for the editor and the command line alike.

mod context;
pub mod definitions;
mod directives;
mod file;
pub mod front_matter;
mod imports;
mod json;
pub mod kind;
mod lines;
mod parse;
pub mod places;
mod prose_codes;
mod regions;
mod scan;
mod sections;
mod suppressed;

pub use context::{Context, Protocol};
pub use directives::{CARD_END, CARD_START, Card, Suppression};
pub use file::{Document, PlainlySpaced};
pub use imports::{Import, ImportSyntax};
pub(crate) use json::may_hold_payload;
pub use kind::FileKind;
pub(crate) use regions::is_plain_label;
pub use sections::{Section, SectionKind};
pub use suppressed::Suppressed;
