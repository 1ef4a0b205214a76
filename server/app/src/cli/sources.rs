//! From the paths on the command line to the files that they name or hold, each once.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use liacl_core::base::text::{normalize, relative};
use liacl_core::document::FileKind;
use liacl_core::schema::settings::CONFIG_FILE;

use super::session::Session;
use crate::disk;

#[derive(clap::Args)]
pub struct Inputs {
    /// Files or folders; `-` is standard input
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The file name that standard input is read as
    #[arg(long, value_name = "NAME")]
    pub stdin_name: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Stdin,
    Named,
    Walked,
}

pub struct Source {
    /// As the user would write it.
    pub name: String,
    /// Absolute.
    pub path: PathBuf,
    pub kind: FileKind,
    pub origin: Origin,
    /// The same file under its other names, which may give it imports, a budget or other settings.
    pub links: Vec<Source>,
}

impl Source {
    /// This name, and then those of its links.
    pub fn names(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.links)
    }

    pub fn cannot(&self, verb: &str, cause: &dyn std::fmt::Display) -> String {
        format!(
            "cannot {verb} {}: {cause}",
            if self.name == "-" {
                "standard input"
            } else {
                &self.name
            }
        )
    }

    /// The file at `path`, which a walk of this folder has found.
    fn inside(&self, path: PathBuf, kind: FileKind) -> Self {
        let name =
            normalize(&Path::new(&self.name).join(path.strip_prefix(&self.path).unwrap_or(&path)));
        let name = name
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        Self {
            name,
            path,
            kind,
            origin: Origin::Walked,
            links: Vec::new(),
        }
    }

    /// The file goes by its real name where that is known, since only that one has lines in a diff.
    fn add_name(&mut self, mut other: Self) {
        if self.names().any(|known| known.path == other.path) {
            return;
        }
        if self.path.is_symlink() && !other.path.is_symlink() {
            other.links = std::mem::take(&mut self.links);
            std::mem::swap(self, &mut other);
        }
        self.links.push(other);
    }
}

impl Session {
    /// One file as given on the command line, or standard input for `-`.
    pub fn source(&self, given: &Path, stdin_name: Option<&Path>) -> Source {
        let is_stdin = given == Path::new("-");
        let name = if is_stdin { stdin_name } else { Some(given) };
        Source {
            name: name.unwrap_or(given).to_string_lossy().into(),
            path: normalize(&self.folder.join(name.unwrap_or(given))),
            kind: name.map_or(FileKind::Snippet, FileKind::named),
            origin: if is_stdin {
                Origin::Stdin
            } else {
                Origin::Named
            },
            links: Vec::new(),
        }
    }

    /// Every name that `inputs` give or hold, unless it is excluded or its settings are broken.
    pub fn names(&self, inputs: &Inputs) -> Vec<Source> {
        let given = inputs
            .paths
            .iter()
            .map(|given| self.source(given, inputs.stdin_name.as_deref()));
        let (folders, mut names): (Vec<_>, Vec<_>) =
            given.partition(|it| it.origin == Origin::Named && it.path.is_dir());
        names.retain(|it| it.origin == Origin::Stdin || !self.is_excluded(&it.path));
        names.retain(|it| self.has_sound_settings(&it.path));
        for folder in &folders {
            self.walk(folder, &mut names);
        }
        names
    }

    /// The protocol files that `names` depend on and that cannot be read.
    pub fn unread_protocols(&self, names: &[Source]) -> Vec<Source> {
        let mut paths = Vec::new();
        for source in names {
            paths.extend(
                self.workspace
                    .context(&source.path)
                    .unread_protocols
                    .iter()
                    .map(|it| it.path.clone()),
            );
        }
        paths.sort();
        paths.dedup();
        paths
            .iter()
            .map(|path| self.source(relative(path, &self.folder).as_ref(), None))
            .collect()
    }

    fn walk(&self, folder: &Source, names: &mut Vec<Source>) {
        let walk = self.workspace.files.walk(&folder.path);
        for unread in walk
            .unread
            .into_iter()
            .filter(|unread| !self.is_excluded(&unread.path))
        {
            let is_needed =
                unread.path == folder.path || self.workspace.holds_files_for_agents(&unread.path);
            let source = if unread.path == folder.path {
                folder
            } else {
                &folder.inside(unread.path, folder.kind)
            };
            if is_needed {
                self.trouble(source.cannot("read", &unread.cause));
            } else {
                self.skip(source, &unread.cause);
            }
        }
        for path in walk
            .files
            .into_iter()
            .filter(|path| self.has_sound_settings(path))
        {
            let is_settings = path.ends_with(CONFIG_FILE) && !self.is_excluded(&path);
            let kind = if is_settings {
                Some(FileKind::Settings)
            } else {
                self.workspace.walked_kind(&path)
            };
            names.extend(kind.map(|kind| folder.inside(path, kind)));
        }
    }

    fn is_excluded(&self, path: &Path) -> bool {
        self.workspace.context(path).settings.excludes(path)
    }

    fn has_sound_settings(&self, path: &Path) -> bool {
        self.verify_settings(path)
            .map_err(|message| self.trouble(message))
            .is_ok()
    }
}

/// One source for each file, sorted by name.
pub fn files(names: Vec<Source>) -> Vec<Source> {
    let mut by_file = BTreeMap::new();
    for source in names {
        // Standard input and a missing file have only their path to go by.
        let on_disk = disk::file_id(&source.path).filter(|_| source.origin != Origin::Stdin);
        match by_file.entry(on_disk.ok_or_else(|| source.path.clone())) {
            Entry::Vacant(slot) => drop(slot.insert(source)),
            Entry::Occupied(mut known) => known.get_mut().add_name(source),
        }
    }
    let mut files: Vec<Source> = by_file.into_values().collect();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    files
}
