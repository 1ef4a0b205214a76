//! What a document takes from the project around it.

use std::path::Path;
use std::sync::Arc;

use super::kind;
use super::places::{self, Plugins};
use crate::base::text::UnreadFile;
use crate::schema::Dictionary;
use crate::schema::settings::Settings;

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
}

impl Context {
    pub fn has_protocol(&self, identity: &Path) -> bool {
        self.protocols
            .iter()
            .any(|protocol| *protocol.identity == *identity)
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
    pub names_agentspeak: bool,
}
