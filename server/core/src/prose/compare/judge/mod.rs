//! One file for each question about a pair of statements. A judge calls a difference a fault only
//! where it has proof, and otherwise leaves it to a reader.

mod all;
mod code_blocks;
mod conditions;
mod coverage;
mod findings;
mod force;
mod front_matter;
mod literals;
mod names;
mod negation;
mod opposites;
mod order;
mod places;
mod preferences;
mod quantities;
mod roles;
mod rows;
mod slight;
mod subjects;
mod swaps;
mod trace;

pub use all::all;
pub use findings::Findings;
