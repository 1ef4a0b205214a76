//! The files under a folder that git would not ignore.
//!
//! A walk follows no link to a folder, so there are no loops. It stays out of a worktree, a submodule or any other
//! checkout inside a repository, whose files are not this project's to report or rewrite.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, Error, WalkBuilder, WalkState};
use liacl_core::base::text::UnreadFile;
use liacl_core::workspace::{Files, Node, Walk};

use super::Disk;

enum Found {
    File(PathBuf),
    Folder(PathBuf),
    Checkout(PathBuf),
    UnreadFile(UnreadFile),
}

pub fn walk(folder: &Path) -> Walk {
    let mut walk = Walk::default();
    for found in everything_under(folder) {
        match found {
            Found::File(path) => walk.files.push(path),
            Found::UnreadFile(folder) => walk.unread.push(folder),
            Found::Folder(_) | Found::Checkout(_) => {}
        }
    }
    walk.files.sort_unstable();
    walk.unread.sort_by(|a, b| a.path.cmp(&b.path));
    walk
}

/// What the folders of a walk hold beside the files and folders that it takes.
pub fn passed_over(folder: &Path) -> Vec<(PathBuf, Node)> {
    let (mut taken, mut folders) = (HashSet::new(), Vec::new());
    for found in everything_under(folder) {
        if let Found::Folder(path) = &found {
            folders.push(path.clone());
        }
        if let Found::File(path) | Found::Folder(path) = found {
            taken.insert(path);
        }
    }
    let entries = folders
        .iter()
        .filter_map(|folder| folder.read_dir().ok())
        .flatten()
        .flatten();
    let others = entries
        .map(|entry| entry.path())
        .filter(|path| !taken.contains(path) && !path.ends_with(".git"));
    others
        .filter_map(|path| Disk.node(&path).map(|node| (path, node)))
        .collect()
}

pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| is_checkout(folder))
}

fn is_checkout(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Whether a walk of `folder` stays out of the checkout that holds `file`.
pub fn is_in_other_checkout(file: &Path, folder: &Path) -> bool {
    let inner = repository_of(file).filter(|own| *own != folder && own.starts_with(folder));
    inner
        .and_then(Path::parent)
        .and_then(repository_of)
        .is_some()
}

/// Reads only the ignore files that git would: none above the repository, and outside one none above `folder`.
pub fn builder(folder: &Path, is_in_repository: bool) -> WalkBuilder {
    let mut builder = WalkBuilder::new(folder);
    builder
        .hidden(false)
        .ignore(false)
        .git_global(false)
        .require_git(is_in_repository)
        .parents(is_in_repository);
    builder.filter_entry(|entry| entry.file_name() != ".git");
    builder
}

fn everything_under(folder: &Path) -> Vec<Found> {
    let is_in_repository = repository_of(folder).is_some();
    let (sender, receiver) = mpsc::channel();
    builder(folder, is_in_repository).build_parallel().run(|| {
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
    let mut all = Vec::new();
    for found in receiver.try_iter() {
        match found {
            // A plain folder of repositories: each is walked by its own rules.
            Found::Checkout(path) if !is_in_repository => all.extend(everything_under(&path)),
            found => all.push(found),
        }
    }
    all
}

fn classify(entry: Result<DirEntry, Error>) -> Option<Found> {
    let entry = match entry {
        Ok(entry) => entry,
        Err(error) => return unread(error).map(Found::UnreadFile),
    };
    let kind = entry.file_type()?;
    if kind.is_file() || (kind.is_symlink() && entry.path().is_file()) {
        return Some(Found::File(entry.into_path()));
    }
    if !kind.is_dir() {
        return None;
    }
    let is_other = entry.depth() > 0 && is_checkout(entry.path());
    Some(if is_other {
        Found::Checkout(entry.into_path())
    } else {
        Found::Folder(entry.into_path())
    })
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
