//! A document's sections, which begin at a heading or at an XML-like tag.

mod nesting;
mod section;
mod tags;

pub(super) use nesting::sections;
pub use section::{Section, SectionKind};
