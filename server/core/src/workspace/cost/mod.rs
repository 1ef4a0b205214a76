//! What a document costs: as saved, as loaded, part by part, and against its budget.

mod budget;
mod costs;
mod map;
mod meter;
mod price;

pub use budget::{Budget, Total};
pub use costs::Costs;
pub use map::{Part, PartKind, each_file_once};
pub use meter::Meter;
pub use price::Price;
