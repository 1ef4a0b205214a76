//! From a document to its findings, and from findings to fixed text.

mod checker;
mod finding;
mod fix;
mod rule;
pub mod rules;

pub use checker::Checker;
pub use finding::{Applicability, Finding, Fix, Related, Tag};
pub use fix::{Fixed, format};
pub use rule::{Example, Rule, RuleScope};
