//! Which transcripts and inboxes are read.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use liacl_core::base::text::UnreadFile;
use liacl_core::workspace::{Files, Node};
use serde_json::Value;

use crate::cli::Session;
use crate::disk::{self, Disk};

/// Claude Code cuts the name of a project's folder here, and adds a hash.
const MAX_PROJECT_NAME: usize = 200;
/// From the configuration folder down to a workflow's subagents.
const MAX_DEPTH: usize = 8;
const INBOXES: &str = "inboxes";

pub fn is_inbox(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "json")
}

fn config_folder() -> Option<PathBuf> {
    let named = env::var_os("CLAUDE_CONFIG_DIR").filter(|it| !it.is_empty());
    named
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".claude")))
}

/// The folders with the sessions that were started in the current folder or at its project's root.
/// The first is where they would be, if there are none.
pub fn of_project(session: &Session) -> Vec<PathBuf> {
    let projects = config_folder().unwrap_or_default().join("projects");
    let root = session.workspace.root_of(&session.folder);
    let names = [&session.folder, &root].map(|folder| project_name(folder));
    let is_own = |name: &str| {
        let is_cut = |own: &String| {
            own.len() > MAX_PROJECT_NAME && name.starts_with(&own[..MAX_PROJECT_NAME])
        };
        names.iter().any(|own| own == name || is_cut(own))
    };
    let entries = Disk.list(&projects).unwrap_or_default();
    let own = entries.into_iter().filter(|(name, _)| is_own(name));
    let mut folders: Vec<PathBuf> = own.map(|(name, _)| projects.join(name)).collect();
    if folders.is_empty() {
        folders.push(projects.join(&names[0]));
    }
    folders
}

fn project_name(folder: &Path) -> String {
    let units = folder.to_string_lossy().encode_utf16().collect::<Vec<_>>();
    let letter = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric);
    units
        .into_iter()
        .map(|unit| letter(unit).map_or('-', char::from))
        .collect()
}

/// The inboxes of the teams that have these names, or a member that works in this project.
pub fn inboxes_of_project(names: &BTreeSet<String>, session: &Session) -> Vec<PathBuf> {
    let teams = config_folder().unwrap_or_default().join("teams");
    let root = session.workspace.root_of(&session.folder);
    let mut inboxes = Vec::new();
    for (name, _) in Disk.list(&teams).unwrap_or_default() {
        let team = teams.join(&name);
        if names.contains(&name) || works_in(&team, &root) {
            inboxes.extend(under(&team.join(INBOXES), session));
        }
    }
    inboxes
}

fn works_in(team: &Path, root: &Path) -> bool {
    let (text, _) = disk::read(&team.join("config.json")).ok().unzip();
    let config: Value = serde_json::from_str(&text.unwrap_or_default()).unwrap_or_default();
    let members = config["members"].as_array().into_iter().flatten();
    let mut folders = members.filter_map(|member| member["cwd"].as_str());
    folders.any(|folder| Path::new(folder).starts_with(root))
}

/// A file with those of its subagents, or all that a folder holds.
pub fn named(path: &Path, session: &Session) -> Vec<PathBuf> {
    if path.is_dir() {
        return under(path, session);
    }
    let mut files = vec![path.to_path_buf()];
    files.extend(under(&path.with_extension("").join("subagents"), session));
    files
}

/// Level by level, so that each session comes before its subagents.
pub fn under(top: &Path, session: &Session) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut level = vec![top.to_path_buf()];
    for _ in 0..MAX_DEPTH {
        let mut below = Vec::new();
        for folder in level {
            for (name, node) in list(&folder, session) {
                let path = folder.join(&name);
                let is_wanted =
                    name.ends_with(".jsonl") || (is_inbox(&path) && folder.ends_with(INBOXES));
                match node {
                    Node::Folder if !path.is_symlink() => below.push(path),
                    Node::File if is_wanted => files.push(path),
                    _ => {}
                }
            }
        }
        level = below;
    }
    files
}

fn list(folder: &Path, session: &Session) -> Vec<(String, Node)> {
    Disk.list(folder).unwrap_or_else(|cause| {
        if !cause.is_missing() {
            let path = folder.into();
            session.add_failure(&session.cannot_read(&UnreadFile { path, cause }));
        }
        Vec::new()
    })
}
