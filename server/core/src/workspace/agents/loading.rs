//! How an agent is started, and all that it then loads.

use std::fmt;
use std::path::{Path, PathBuf};

use super::item::Item;
use crate::base::text::ReadError;
use crate::document::front_matter::YamlError;
use crate::schema::Agent;

#[derive(Clone)]
pub struct Launch {
    /// The folder that the agent is started in, absolute and normal.
    pub folder: PathBuf,
    /// Also the files in the home folder and above the repository, which differ by machine.
    pub includes_user: bool,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The files whose text it starts with, and no skills, commands or subagents.
    Instructions,
    /// The files that the agent looks at when it starts.
    Start,
    /// Also those in the folders below, and plugins. This walks the folder.
    Everything,
}

pub struct Loading {
    pub agent: Agent,
    /// In the order in which they are loaded. Each file stands once.
    pub items: Vec<Item>,
    pub plugins: Vec<Plugin>,
    pub problems: Vec<Problem>,
}

/// A plugin that the repository offers. It costs nothing until somebody enables it.
pub struct Plugin {
    pub name: String,
    /// As they are once it is enabled.
    pub items: Vec<Item>,
}

/// A file or folder that is not as the agent expects it.
#[derive(Clone, PartialEq, Eq)]
pub struct Problem {
    pub path: PathBuf,
    pub kind: ProblemKind,
}

#[derive(Clone, PartialEq, Eq)]
pub enum ProblemKind {
    /// The agent may well read it, so the figures are too low.
    Unreadable(ReadError),
    /// A file that holds the path of a folder, which is how git checks out a link where it can make none.
    LinkAsText,
    DanglingLink,
    LinkLoop,
    /// A folder below the launch that cannot be listed. It has no part in the start.
    ClosedFolder(ReadError),
    UnclosedFrontMatter,
    /// A search of this folder was given up after so many entries.
    TooManyFiles(usize),
    FrontMatter {
        error: YamlError,
        is_mended: bool,
    },
    Settings {
        cause: String,
        effect: &'static str,
    },
}

impl Launch {
    /// With only the project's own files, and only those that are looked at for a start.
    pub fn at(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            includes_user: false,
            extent: Extent::Start,
        }
    }

    /// Whether skills, commands and subagents are looked for.
    pub(super) fn has_listings(&self) -> bool {
        self.extent != Extent::Instructions
    }
}

impl Loading {
    /// False if a file or folder could not be read.
    pub fn is_whole(&self) -> bool {
        !self.problems.iter().any(Problem::hides_files)
    }
}

impl Problem {
    pub fn hides_files(&self) -> bool {
        matches!(
            self.kind,
            ProblemKind::Unreadable(_) | ProblemKind::TooManyFiles(_)
        )
    }
}

impl fmt::Display for ProblemKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => write!(f, "cannot be read, and is not counted: {cause}"),
            Self::LinkAsText => f.write_str(
                "it is a link to a folder that git checked out as text, so nothing in that folder is loaded",
            ),
            Self::DanglingLink => f.write_str("it is a link that leads to no file"),
            Self::LinkLoop => f.write_str("it is a link that leads round in a loop"),
            Self::ClosedFolder(cause) => write!(f, "this folder was not searched: {cause}"),
            Self::UnclosedFrontMatter => f.write_str("its front matter has no closing `---`, so it is read as text"),
            Self::TooManyFiles(most) => write!(f, "only its first {most} entries were searched"),
            Self::FrontMatter {
                error,
                is_mended: true,
            } => {
                write!(
                    f,
                    "its front matter is not valid YAML ({error}), but is read all the same"
                )
            }
            Self::FrontMatter { error, .. } => {
                write!(f, "its front matter is not valid YAML ({error}), so its values do not count; try quotes around that value")
            }
            Self::Settings { cause, effect } => write!(f, "{cause}, so {effect}"),
        }
    }
}
