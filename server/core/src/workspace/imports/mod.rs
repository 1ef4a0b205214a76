//! Following `@path` imports by one agent's rules. Reports, budgets, hints and navigation all go through here.

mod path;
mod scope;
mod walk;

pub(super) use path::{import_path, real_path};
pub use scope::Refusal;
pub(super) use scope::{ImportRules, ImportScope};
pub use walk::Imported;
pub(super) use walk::{Followed, ImportWalk, Refused};
