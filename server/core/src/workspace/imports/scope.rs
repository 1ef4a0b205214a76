//! Which imports an agent follows, and why it refuses the others.

use std::fmt;
use std::path::{Path, PathBuf};

use globset::GlobSet;

use super::path::import_path;
use crate::base::text::{ReadError, resolve};
use crate::document::{Document, ImportSyntax};
use crate::schema::Agent;
use crate::workspace::overlay::Overlay;

pub struct ImportRules {
    pub agent: Agent,
    pub syntax: ImportSyntax,
    /// How many imports deep a file is still loaded.
    pub max_hops: usize,
    pub takes_extension: fn(&Path) -> bool,
    /// Otherwise the imports of a link start at the folder of the link.
    pub starts_at_link_target: bool,
    /// A file that is imported twice is sent twice.
    pub sends_repeats: bool,
    /// A link beyond the boundary may lead to a file within it.
    pub follows_links_inward: bool,
    /// What becomes of a file beyond the boundary.
    pub outside: Refusal,
}

/// Why an import is not loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Missing,
    Unreadable(ReadError),
    /// The agent sees no import in what is written.
    Syntax,
    /// The path ends at a space in the file's name.
    Space,
    /// The agent has no imports at all.
    NoImports,
    Extension,
    /// With the most hops that the agent makes.
    TooDeep(usize),
    Excluded,
    NeedsApproval,
    OutsideProject,
}

/// The rules, with what one launch adds to them.
pub struct ImportScope {
    pub rules: &'static ImportRules,
    /// The folder that imports must stay in, as it is named and as it really is.
    boundary: Option<[PathBuf; 2]>,
    /// Matches whole paths.
    pub excluded: GlobSet,
}

impl ImportScope {
    pub fn new(rules: &'static ImportRules, boundary: Option<&Path>, files: &Overlay) -> Self {
        Self {
            rules,
            boundary: boundary.map(|folder| [folder.into(), files.identity(folder)]),
            excluded: GlobSet::empty(),
        }
    }

    /// Where `written` leads from `document`. `None` for a path that is never followed.
    pub fn path(&self, document: &Document, written: &str, files: &Overlay) -> Option<PathBuf> {
        if self.rules.starts_at_link_target {
            import_path(document, written, files)
        } else {
            resolve(document.path.parent()?, written)
        }
    }

    /// Whether the file with this identity, reached by `path`, is inside the boundary.
    pub fn holds(&self, path: &Path, identity: &Path) -> bool {
        let Some([named, real]) = &self.boundary else {
            return true;
        };
        let is_named_inside = path.starts_with(named) || path.starts_with(real);
        identity.starts_with(real) && (is_named_inside || self.rules.follows_links_inward)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("no file is there"),
            Self::Unreadable(cause) => write!(f, "it cannot be read: {cause}"),
            Self::Syntax => f.write_str("it is not read as an import"),
            Self::Space => f.write_str("an import ends at the first space"),
            Self::NoImports => f.write_str("this agent has no imports"),
            Self::Extension => f.write_str("files with this extension are not imported"),
            Self::TooDeep(most) => write!(f, "imports are followed only {most} files deep"),
            Self::Excluded => f.write_str("the agent's settings exclude it"),
            Self::NeedsApproval => {
                f.write_str("once you approve imports from outside the working folder")
            }
            Self::OutsideProject => f.write_str("it is imported from outside the project"),
        }
    }
}
