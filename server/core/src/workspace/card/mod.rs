//! The shortest reference card that lets an agent read and write a team's messages.

mod current;
mod formats;
mod inventory;
mod text;

pub use current::{Cards, cards_around};
pub use inventory::{Inventory, Listed};
pub use text::{Choice, Variants, render};
