//! What a document takes from the project around it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::kind;
use super::places::{self, Plugins};
use crate::base::text::UnreadFile;
use crate::schema::settings::Settings;
use crate::schema::{Dictionary, Format, Formats};

#[derive(Clone, Debug, Default)]
pub struct Context {
    pub settings: Arc<Settings>,
    /// The protocol files that govern it, nearest first.
    pub protocols: Vec<Protocol>,
    /// Those that would govern it if they could be read. While there is one, the team's codes are not known.
    pub unread_protocols: Vec<UnreadFile>,
    /// The top of its project, if it has one.
    pub root: Option<Arc<Path>>,
    pub plugins: Plugins,
    pub formats: Arc<ProjectFormats>,
    pub search: Search,
}

/// The formats that hold in a folder.
#[derive(Debug, Default)]
pub struct ProjectFormats {
    pub all: Arc<Formats>,
    /// The files and folders that they are read from, besides protocol files.
    pub places: Vec<PathBuf>,
    /// What could not be read there, and may declare more.
    pub unread: Vec<UnreadFile>,
}

/// Where the messages of a team's formats are looked for.
#[derive(Clone, Debug, Default)]
pub enum Search {
    /// In fences that are labelled with a format's name, or start with its marker.
    #[default]
    Examples,
    /// Wherever a marker or two keys stand. The text may only describe an answer, as a brief does.
    Described,
    /// The same in a text that was really sent.
    Sent,
    /// All of the text was sent, and has to be in one of these formats.
    Due(Arc<[Arc<Format>]>),
}

impl Context {
    pub fn has_protocol(&self, identity: &Path) -> bool {
        self.protocols
            .iter()
            .any(|protocol| *protocol.identity == *identity)
    }

    #[must_use]
    pub fn searching(&self, search: Search) -> Arc<Self> {
        Arc::new(Self {
            search,
            ..self.clone()
        })
    }

    /// Whether the file at `path` lies where formats are read from.
    pub fn is_place_for_formats(&self, path: &Path) -> bool {
        let is_within = |place: &PathBuf| {
            let inside = path.strip_prefix(place);
            inside.is_ok_and(|inside| inside.iter().count() <= places::MAX_FORMAT_DEPTH)
        };
        kind::is_markdown(path) && self.formats.places.iter().any(is_within)
    }

    /// The agent that the file at `path` defines.
    pub fn agent_of(&self, path: &Path, text: &str) -> Option<String> {
        places::agent_of(self.within_project(path), text)
    }

    /// Whether the file at `path` is a prompt, whatever it holds.
    pub fn names_prompt(&self, path: &Path) -> bool {
        kind::is_prompt_name(self.within_project(path)) || self.settings.is_prompt(path)
    }

    /// Whether the file at `path` lies where some agent keeps prompts. See `Document::is_presumed_prompt`.
    pub fn presumes_prompt(&self, path: &Path) -> bool {
        if places::is_instruction_file(path) {
            return true;
        }
        places::may_be_prompt(path)
            && (places::is_in_prompt_folder(self.within_project(path))
                || self.plugins.have_part(path)
                || path
                    .as_os_str()
                    .as_encoded_bytes()
                    .ends_with(b".chatmode.md"))
    }

    /// The path from the project's root, or the bare name of a file outside it.
    fn within_project<'a>(&self, path: &'a Path) -> &'a Path {
        if let Some(root) = &self.root
            && let Ok(relative) = path.strip_prefix(root)
        {
            return relative;
        }
        path.file_name().map_or(path, Path::new)
    }
}

/// What a protocol file gives to the documents that it governs.
#[derive(Clone, Debug)]
pub struct Protocol {
    pub path: Arc<Path>,
    pub identity: Arc<Path>,
    pub definitions: Arc<Dictionary>,
    pub formats: Vec<Arc<Format>>,
    pub names_agentspeak: bool,
}
