//! What each coding agent loads. Start at `Workspace::loading`.
//!
//! Each agent's rules are in the file or folder of its name, and hand what they find to a `Loader`.

mod claude_code;
mod codex;
mod copilot;
mod cursor;
mod gemini;

mod importers;
mod item;
mod known;
mod loader;
mod loading;
mod one_or_many;
mod profile;
mod references;
mod registry;
mod search;
mod sent;
mod standard_skills;
mod starts;

pub use importers::owner_of;
pub use item::{Entry, Group, Item, PROJECT_INSTRUCTIONS, When};
pub(super) use known::{Importers, Scopes};
pub use loading::{Extent, Launch, Loading, Plugin, Problem, ProblemKind};
pub use profile::{Cut, Misplaced};
pub use references::ImportReference;
pub use sent::{Form, linked_as_text};
pub use starts::Starts;
