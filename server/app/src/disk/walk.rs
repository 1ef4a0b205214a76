//! The files under a folder that git would not ignore.
//!
//! A walk follows no link to a folder, so there are no loops. It stays out of a worktree, a
//! submodule or any other checkout inside a repository, whose files are not this project's to report
//! or rewrite.

use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};
use std::sync::mpsc;

use ignore::{DirEntry, Error, WalkState};
use liacl_core::base::text::UnreadFile;
use liacl_core::workspace::Walk;

use crate::git;

#[derive(Default)]
pub struct Tree {
    pub walk: Walk,
    /// Those that the walk went through.
    pub folders: Vec<PathBuf>,
}

enum Found {
    File(PathBuf),
    Link(PathBuf),
    Folder(PathBuf),
    Checkout(PathBuf),
    Unread(UnreadFile),
}

pub fn tree(folder: &Path) -> Tree {
    let mut tree = Tree::default();
    add_everything(folder, &mut tree);
    tree.walk.files.sort_by_cached_key(|path| sort_key(path));
    tree.walk.unread.sort_by(|a, b| a.path.cmp(&b.path));
    tree
}

/// Sorts as the path itself does, without taking it apart for each comparison.
fn sort_key(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    bytes
        .map(|&byte| if is_separator(byte.into()) { 0 } else { byte })
        .collect()
}

/// What the folders of a walk hold beside the files and folders that it takes.
pub fn passed_over(folder: &Path) -> Vec<PathBuf> {
    let mut tree = Tree::default();
    add_everything(folder, &mut tree);
    let taken: HashSet<&PathBuf> = tree.walk.files.iter().chain(&tree.folders).collect();

    let mut others = Vec::new();
    for listing in tree
        .folders
        .iter()
        .filter_map(|folder| folder.read_dir().ok())
    {
        let paths = listing.flatten().map(|entry| entry.path());
        others.extend(paths.filter(|path| !taken.contains(path) && !path.ends_with(".git")));
    }
    others
}

fn add_everything(folder: &Path, tree: &mut Tree) {
    let (sender, receiver) = mpsc::channel();
    git::walker(folder).build_parallel().run(|| {
        Box::new(|entry| {
            let Some(found) = classify(entry) else {
                return WalkState::Continue;
            };
            let next = if matches!(found, Found::Checkout(_)) {
                WalkState::Skip
            } else {
                WalkState::Continue
            };
            sender.send(found).map_or(WalkState::Quit, |()| next)
        })
    });

    let is_in_repository = git::repository_of(folder).is_some();
    for found in receiver.try_iter() {
        match found {
            Found::File(path) => tree.walk.files.push(path),
            Found::Link(path) => {
                tree.walk.links.insert(path.clone());
                tree.walk.files.push(path);
            }
            Found::Folder(path) => tree.folders.push(path),
            Found::Unread(folder) => tree.walk.unread.push(folder),
            Found::Checkout(_) if is_in_repository => {}
            // A plain folder of repositories: each is walked by its own rules.
            Found::Checkout(path) => add_everything(&path, tree),
        }
    }
}

fn classify(entry: Result<DirEntry, Error>) -> Option<Found> {
    let entry = match entry {
        Ok(entry) => entry,
        Err(error) => return unread(error).map(Found::Unread),
    };
    let kind = entry.file_type()?;
    if kind.is_symlink() && entry.path().is_file() {
        return Some(Found::Link(entry.into_path()));
    }
    if kind.is_file() {
        return Some(Found::File(entry.into_path()));
    }
    if !kind.is_dir() {
        return None;
    }
    if entry.depth() > 0 && git::is_checkout(entry.path()) {
        return Some(Found::Checkout(entry.into_path()));
    }
    Some(Found::Folder(entry.into_path()))
}

/// `None` for a line of an ignore file that is no pattern, which git passes over too.
fn unread(error: Error) -> Option<UnreadFile> {
    match error {
        Error::WithDepth { err, .. } => unread(*err),
        Error::WithPath { path, err } => Some(UnreadFile {
            path,
            cause: err.into_io_error()?.into(),
        }),
        _ => None,
    }
}
