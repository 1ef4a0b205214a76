//! What has to be known about an agent.

use super::loader::Loader;
use crate::base::text::Span;
use crate::document::Document;
use crate::schema::Agent;
use crate::workspace::snapshot::Workspace;

pub struct Profile {
    /// Files and folders which show that a project uses it.
    pub own_files: &'static [&'static str],
    /// It also looks in the folders above the one that it is started in.
    pub looks_up: bool,
    pub load: fn(&mut Loader),
    /// Judges a path with forward slashes, which starts with one at the project's root.
    pub misplaced: fn(&str) -> Option<Misplaced>,
    pub cut: fn(&Workspace, &Document) -> Option<Cut>,
}

/// A file with nearly the name or place that an agent looks for.
#[derive(Clone, Copy)]
pub struct Misplaced {
    /// Follows the agent's name.
    pub rule: &'static str,
    pub advice: &'static str,
    /// If there is one, only a file with this key in its front matter was meant to be loaded.
    pub(super) telling_key: Option<&'static str>,
}

/// The place where an agent stops reading.
pub struct Cut {
    pub agent: Agent,
    pub span: Span,
    /// How many bytes or characters it does not read.
    pub lost: usize,
    pub problem: String,
    pub advice: &'static str,
}
