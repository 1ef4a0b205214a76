//! All the files: which are the same, what each takes from the others, and what an agent loads.
//!
//! Start at `snapshot::Workspace`, which the command line, the hook and the server all ask.

pub mod agents;
mod cache;
pub mod card;
mod contexts;
pub mod cost;
mod dependencies;
mod files;
mod formats;
mod globs;
pub mod history;
mod imports;
mod index;
mod neighbours;
mod overlay;
mod plugins;
mod pointers;
mod references;
mod repeats;
mod settings;
mod snapshot;
mod summary;

pub use contexts::{PROTOCOL_PLACES, may_affect_context};
pub use files::{Files, MemoryFiles, Node, OptionalTest, Stamp, Stamped, Walk};
pub use imports::{Imported, Refusal};
pub use index::{Index, IndexedFile};
pub use overlay::{OpenFile, Overlay};
pub use references::{Fate, Stale};
pub use repeats::{Repeat, Repeats, Viewpoint};
pub use settings::BrokenConfig;
pub use snapshot::Workspace;
pub use summary::{CodeUse, LineSpan, Summary};
