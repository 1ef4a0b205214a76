//! What the tests share: a project in a temporary folder, and the real binary run inside it.

mod folder;
pub mod seeded;

pub use folder::{Folder, Run, binary, repository};
