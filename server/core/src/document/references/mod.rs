//! What a prompt says is in its project: paths, scripts, targets, agents, skills and commands.

mod collect;
mod links;
mod names;
mod path;
mod reference;
mod runners;
mod shell;

pub use path::{is_file_name, is_path_char};
pub use reference::{Named, Reference, ReferenceKind};
pub use runners::is_own_command;
