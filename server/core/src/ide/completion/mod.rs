//! Completion: what fits at the cursor, and the items that are offered for it.

mod formats;
mod item;
mod offers;
mod request;

pub use item::{Completions, Item, ItemKind, as_snippet, without_tab_stops};
pub use request::Request;
