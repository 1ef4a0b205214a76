//! The files and folders that are searched for formats.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::document::places::{AGENT_FOLDERS, PLUGIN_PARTS};
use crate::workspace::files::{Files, Node};
use crate::workspace::plugins::MANIFEST_FOLDER;

const CLAUDE_FOLDER: &str = ".claude";
const INSTRUCTION_FILES: [&str; 4] = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md"];
/// Where a repository usually keeps several plugins.
const PLUGINS_FOLDER: &str = "plugins";

/// A folder whose formats hold for all the files under it.
#[derive(Clone, PartialEq, Eq)]
pub struct Site {
    pub folder: PathBuf,
    pub is_root: bool,
    /// Those that it makes known.
    pub plugins: BTreeSet<PathBuf>,
}

pub struct Place {
    pub path: PathBuf,
    /// The folder of the plugin that it is a part of.
    pub plugin: Option<PathBuf>,
}

impl Site {
    pub fn claude_folder(&self) -> PathBuf {
        self.folder.join(CLAUDE_FOLDER)
    }

    /// The folder whose entries `places` depends on.
    pub fn plugins_folder(&self) -> Option<PathBuf> {
        self.is_root.then(|| self.folder.join(PLUGINS_FOLDER))
    }

    /// They need not exist.
    pub fn places(&self, disk: &dyn Files) -> Vec<Place> {
        let claude = self.claude_folder();
        let mut paths = vec![claude.join("CLAUDE.md"), claude.join("rules")];
        paths.extend(parts_of(&claude));
        if self.is_root {
            paths.extend(INSTRUCTION_FILES.map(|name| self.folder.join(name)));
            for name in AGENT_FOLDERS.iter().filter(|name| **name != CLAUDE_FOLDER) {
                paths.extend(parts_of(&self.folder.join(name)));
            }
        }

        let mut plugins = self.plugins.clone();
        if self.is_root {
            // An installer may copy them, so the root's own count even with no manifest.
            plugins.insert(self.folder.clone());
            plugins.extend(self.unlisted_plugins(disk));
        }
        let outside = |path| Place { path, plugin: None };
        let mut places: Vec<Place> = paths.into_iter().map(outside).collect();
        for folder in plugins {
            let plugin = || Some(folder.clone());
            places.extend(parts_of(&folder).map(|path| Place {
                path,
                plugin: plugin(),
            }));
        }
        places
    }

    fn unlisted_plugins(&self, disk: &dyn Files) -> Vec<PathBuf> {
        let parent = self.folder.join(PLUGINS_FOLDER);
        let entries = disk.list(&parent).unwrap_or_default();
        let folders = entries.into_iter().map(|(name, _)| parent.join(name));
        folders
            .filter(|folder| !self.plugins.contains(folder))
            .filter(|folder| disk.node(&folder.join(MANIFEST_FOLDER)) == Some(Node::Folder))
            .collect()
    }
}

fn parts_of(folder: &Path) -> [PathBuf; 3] {
    PLUGIN_PARTS.map(|part| folder.join(part))
}

/// The name in its manifest, or else that of its folder.
pub fn plugin_name(folder: &Path, disk: &dyn Files) -> Option<String> {
    let manifest = disk.read(&folder.join(MANIFEST_FOLDER).join("plugin.json"));
    let manifest: Option<Value> = manifest.ok().and_then(|it| serde_json::from_str(&it).ok());
    let named = manifest.as_ref().and_then(|it| it["name"].as_str());
    named.or(folder.file_name()?.to_str()).map(String::from)
}
