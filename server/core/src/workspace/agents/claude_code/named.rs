//! The skills, commands and subagents in one folder, with the names that their places give them.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::document::Document;
use crate::workspace::agents::item::{Group, Item, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::search::Search;

const SKILL: &str = "SKILL.md";
const IN_PROJECT: Search = Search {
    enters_folder: |name| name != "node_modules",
    ..Search::for_files(|name| name.ends_with(".md"))
};
const IN_PLUGIN: Search = Search {
    wants_file: |name| name.to_ascii_lowercase().ends_with(".md"),
    ..IN_PROJECT
};

pub struct Named {
    /// As a skill or command, such as `review` or `git:sync`. A `SKILL.md` goes by its folder.
    pub name: String,
    /// As a subagent, which always goes by its file.
    pub name_by_file: String,
    pub document: Arc<Document>,
}

pub type Finder = fn(&mut Loader, &Path) -> Vec<Named>;

impl Named {
    /// Its name is its path from `folder`.
    pub fn new(document: Arc<Document>, folder: &Path) -> Self {
        let path = &document.path;
        let name_by_file = if path.extension().is_some_and(|it| it == "md") {
            name_of(&path.with_extension(""), folder)
        } else {
            name_of(path, folder)
        };
        let name = match path.parent() {
            Some(own_folder) if path.ends_with(SKILL) => name_of(own_folder, folder),
            _ => name_by_file.clone(),
        };
        Self {
            name,
            name_by_file,
            document,
        }
    }
}

fn name_of(place: &Path, folder: &Path) -> String {
    let inside = place.strip_prefix(folder).unwrap_or(place);
    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
    parts.join(":")
}

/// Each skill has a folder directly in `folder`.
pub fn skills_in(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    let mut skills = find(loader, folder, Search::for_skills(1));
    skills.retain(|skill| skill.document.path.parent() != Some(folder));
    skills
}

/// A folder with a `SKILL.md` is one command, and the files beside that are none.
pub fn commands_in(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    without_parts_of_skills(find(loader, folder, IN_PROJECT), 1)
}

/// In a plugin, nor are the files further down.
pub fn plugin_commands_in(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    without_parts_of_skills(plugin_files_in(loader, folder, Group::Command), usize::MAX)
}

pub fn subagents_in(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    find(loader, folder, IN_PROJECT)
}

/// Those in its `node_modules`.
pub fn vendored_subagents_in(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    let search = Search::for_files(IN_PROJECT.wants_file);
    find(loader, &folder.join("node_modules"), search)
}

pub fn plugin_subagents_in(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    plugin_files_in(loader, folder, Group::Subagent)
}

/// `folder` itself may be a link, but none inside it is followed.
fn plugin_files_in(loader: &mut Loader, folder: &Path, group: Group) -> Vec<Named> {
    let real_folder = loader.workspace.files.identity(folder);
    let mut files = Vec::new();
    for file in find(loader, folder, IN_PLUGIN) {
        let Document { path, identity, .. } = &*file.document;
        if identity.strip_prefix(&real_folder) == path.strip_prefix(folder) {
            files.push(file);
        } else {
            let reason = "a plugin's commands and subagents are not found through links";
            loader.add(Item::new(&file.document, group, When::Never, reason));
        }
    }
    files
}

/// In the order of their whole paths, which decides between two of one name.
fn find(loader: &mut Loader, folder: &Path, search: Search) -> Vec<Named> {
    let mut documents = loader.read_all(folder, search);
    documents.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    let name = |document| Named::new(document, folder);
    documents.into_iter().map(name).collect()
}

/// Less the files that have another `SKILL.md` in one of the `reach` folders above them.
fn without_parts_of_skills(mut commands: Vec<Named>, reach: usize) -> Vec<Named> {
    let paths = commands.iter().map(|it| Arc::clone(&it.document.path));
    let skills: BTreeSet<_> = paths.filter(|path| path.ends_with(SKILL)).collect();
    commands.retain(|command| {
        let path = &*command.document.path;
        let folders = path.ancestors().skip(1).take(reach);
        let mut above = folders.map(|folder| folder.join(SKILL));
        !above.any(|skill| skill != path && skills.contains(skill.as_path()))
    });
    commands
}
