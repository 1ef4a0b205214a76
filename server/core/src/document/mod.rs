//! One file, parsed: the only way from text to facts, for the editor and the command line alike.

mod context;
pub mod definitions;
mod directives;
mod file;
mod format_mentions;
pub mod front_matter;
mod imports;
mod json;
pub mod kind;
mod lines;
mod parse;
pub mod places;
mod prose_codes;
mod references;
mod regions;
mod scan;
mod sections;
mod statements;
mod suppressed;
mod team_messages;
mod transcript;
mod undeclared;

pub use context::{Context, ProjectFormats, Protocol, Search};
pub use directives::{CARD_END, CARD_START, Card, Suppression, Template, may_declare};
pub use file::{Document, PlainlySpaced};
pub(crate) use format_mentions::is_in_path;
pub use imports::{Import, ImportSyntax};
pub(crate) use json::may_hold_payload;
pub use kind::FileKind;
pub use references::{Named, Reference, ReferenceKind, is_file_name, is_own_command, is_path_char};
pub(crate) use regions::is_plain_label;
pub use sections::{Section, SectionKind};
pub use statements::{Fences, Statement};
pub use suppressed::Suppressed;
pub(crate) use transcript::is_transcript;
pub use undeclared::Undeclared;
