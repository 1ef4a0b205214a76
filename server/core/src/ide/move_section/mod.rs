//! Moving a section of a prompt into a file that an agent reads only when it needs it.

mod destination;
mod links;
mod obstacles;
mod plan;

pub use plan::{Move, plan};
