//! The summaries of many files, made on demand and kept until a file changes.
//!
//! The `store` keeps a `listing` for each folder that was walked and a `record` for each file that
//! was read. A `selection` of those becomes an `Index`, which is what rules and features see.

mod code_changes;
mod entries;
mod listing;
mod record;
mod selection;
mod store;

pub use entries::{Index, IndexedFile};
pub(super) use listing::{Listing, brings_protocols};
pub(super) use selection::Selection;
pub(super) use store::{Freshness, Search, Store};
