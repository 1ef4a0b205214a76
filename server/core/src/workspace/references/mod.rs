//! Where a prompt's references lead now, and what became of those that lead nowhere.

mod definers;
mod doubts;
mod fate;
mod inventory;
mod names;
mod old_definitions;
mod paths;
mod site;
mod stale;
mod tasks;

pub use fate::{Fate, Stale};
pub(super) use inventory::Inventory;
pub(super) use tasks::Definition;
