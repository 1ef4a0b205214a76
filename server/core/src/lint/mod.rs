//! From a document to its findings, and from findings to fixed text.

mod baseline;
mod carried;
mod checker;
mod finding;
mod fix;
mod merge;
mod rule;
pub mod rules;
pub mod sent;

pub use baseline::Baseline;
pub use carried::Carried;
pub use checker::Checker;
pub use finding::{Applicability, Finding, Findings, Fix, Related, Tag};
pub use fix::{Fixed, format};
pub use rule::{Check, Example, Rule, RuleScope};
