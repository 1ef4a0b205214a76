//! Git's files, which we read ourselves, and its history, for which we run the `git` program.

mod checkout;
mod commits;
mod history;
mod objects;
mod process;

pub use checkout::{IgnoreRules, Omissions, is_checkout, outer_ignore_files, repository_of};
pub use history::{GitProgram, NotTrusted};
pub use objects::{EntryKind, Objects, TreeEntry};
