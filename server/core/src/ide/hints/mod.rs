//! Inlay hints. Ordinary Markdown gets none.

mod collector;
mod loading;

pub use collector::{Hint, HintSettings, hints};
