//! Where a prompt's references lead now, and what became of those that lead nowhere.

mod claims;
mod common;
mod definers;
mod definitions;
mod fate;
mod inventory;
mod names;
mod old_definitions;
mod paths;
mod present;
mod rewriting;
mod site;
mod stale;
mod tasks;

pub(super) use definitions::Definitions;
pub use fate::{Fate, Stale};
pub(super) use inventory::Inventory;
