//! The files under a folder that git would not ignore.
//!
//! A walk follows no link to a folder, so there are no loops. It stays out of a worktree, a
//! submodule or any other checkout inside a repository, whose files are not this project's to report
//! or rewrite.
//!
//! The `ignore` crate's walker hides what it leaves out. We need that too, for local prompts and
//! settings, and asking the disk for it again took longer than the walk.

use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf, is_separator};

use liacl_core::base::text::UnreadFile;
use liacl_core::workspace::{Node, Walk, may_affect_context};

use super::{read, threads};
use crate::git::{self, IgnoreRules};

const MIN_FOLDERS_FOR_THREADS: usize = 32;

#[derive(Default)]
pub struct Tree {
    pub walk: Walk,
    /// What would have to change for a walk to find something else: its folders and ignore files.
    pub sources: Vec<PathBuf>,
}

/// A folder that is still to be listed.
struct Pending {
    path: PathBuf,
    rules: IgnoreRules,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// The top of the walk, which may itself be a checkout.
    Top,
    InRepository,
    /// Here a checkout is one of several projects, and is walked by its own rules.
    OutsideRepositories,
}

pub fn tree(folder: &Path) -> Tree {
    let mut tree = Tree::default();
    let mut level = vec![top(folder, &mut tree)];
    while !level.is_empty() {
        let parts = threads::map(&level, MIN_FOLDERS_FOR_THREADS, visit);
        level = Vec::new();
        for (part, below) in parts {
            tree.append(part);
            level.extend(below);
        }
    }
    tree.walk.files.sort_by_cached_key(|path| sort_key(path));
    tree.walk.unread.sort_by(|a, b| a.path.cmp(&b.path));
    tree
}

fn top(folder: &Path, tree: &mut Tree) -> Pending {
    let ignore_files = git::outer_ignore_files(folder);
    let mut rules = IgnoreRules::default();
    for (base, file) in ignore_files {
        rules = rules.with_file(base, &file);
        tree.sources.push(file);
    }
    Pending {
        path: folder.into(),
        rules,
        place: Place::Top,
    }
}

/// What is directly in `folder`, and the folders to go on with.
fn visit(folder: &Pending) -> (Tree, Vec<Pending>) {
    let mut tree = Tree::default();
    tree.sources.push(folder.path.clone());
    let entries = match entries(&folder.path) {
        Ok(entries) => entries,
        Err(error) => {
            tree.walk.unread.push(UnreadFile {
                path: folder.path.clone(),
                cause: error.into(),
            });
            return (tree, Vec::new());
        }
    };
    let has = |name: &str| entries.iter().any(|(entry, _)| entry == name);
    let is_checkout = has(".git") && git::is_checkout(&folder.path);
    let place = match folder.place {
        Place::InRepository if is_checkout => {
            tree.walk
                .passed_over
                .push((folder.path.clone(), Node::Folder));
            return (tree, Vec::new());
        }
        Place::OutsideRepositories if is_checkout => {
            let again = top(&folder.path, &mut tree);
            return (tree, vec![again]);
        }
        Place::Top if git::repository_of(&folder.path).is_some() => Place::InRepository,
        Place::Top => Place::OutsideRepositories,
        place => place,
    };

    let mut rules = folder.rules.clone();
    if has(".gitignore") {
        let file = folder.path.join(".gitignore");
        rules = rules.with_file(&folder.path, &file);
        tree.sources.push(file);
    }
    if !entries.iter().any(|(name, _)| may_affect_context(name)) {
        tree.walk.plain_folders.push(folder.path.clone());
    }

    let mut below = Vec::new();
    for (name, kind) in entries.iter().filter(|(name, _)| name != ".git") {
        let path = folder.path.join(name);
        let is_ignored = rules.ignore(&path, kind.is_dir());
        if kind.is_dir() && !is_ignored {
            below.push(Pending {
                path,
                rules: rules.clone(),
                place,
            });
        } else {
            tree.add_entry(path, *kind, is_ignored);
        }
    }
    (tree, below)
}

fn entries(folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        match entry.file_type() {
            Ok(kind) => entries.push((entry.file_name(), kind)),
            // It has been deleted meanwhile.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
    }
    Ok(entries)
}

impl Tree {
    /// Anything that the walk does not enter.
    fn add_entry(&mut self, path: PathBuf, kind: FileType, is_ignored: bool) {
        let node = if kind.is_file() {
            Some(Node::File)
        } else {
            read::node(&path)
        };
        match node {
            Some(Node::File) if !is_ignored => {
                if kind.is_symlink() {
                    self.walk.links.insert(path.clone());
                }
                self.walk.files.push(path);
            }
            Some(node) => self.walk.passed_over.push((path, node)),
            None => {}
        }
    }

    fn append(&mut self, other: Self) {
        self.sources.extend(other.sources);
        self.walk.files.extend(other.walk.files);
        self.walk.links.extend(other.walk.links);
        self.walk.unread.extend(other.walk.unread);
        self.walk.passed_over.extend(other.walk.passed_over);
        self.walk.plain_folders.extend(other.walk.plain_folders);
    }
}

/// Sorts as the path itself does, without taking it apart for each comparison.
fn sort_key(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    bytes
        .map(|&byte| if is_separator(byte.into()) { 0 } else { byte })
        .collect()
}
