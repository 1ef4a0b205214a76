//! What the tests share: a project in a temporary folder, and the real binary run inside it.

pub mod cases;
pub mod editor;
mod folder;
pub mod fragments;
pub mod git;
pub mod seeded;

pub use folder::{Folder, Run, binary, repository};
