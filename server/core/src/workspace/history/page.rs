//! A run of commits, indexed by path.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::commit::{Change, Commit};

type ByText<T> = FxHashMap<Box<str>, T>;
pub type FilesByName = ByText<Vec<Box<str>>>;

#[derive(Default)]
pub struct Page {
    /// Newest first.
    commits: Vec<Commit>,
    /// For each file, its commits and its place in them.
    changes: ByText<Vec<(usize, usize)>>,
    /// For a file or folder, the newest commit that removed it or anything in it.
    removals: ByText<usize>,
    /// Those paths backwards, so that all with one ending stand together.
    removed: BTreeMap<String, Box<str>>,
    /// The files that may have defined each agent, skill or command, once somebody has asked.
    pub(in crate::workspace) definers: Mutex<Option<Arc<FilesByName>>>,
}

impl Page {
    pub fn new(commits: Vec<Commit>) -> Self {
        let mut page = Self::default();
        for (number, commit) in commits.iter().enumerate() {
            for (place, change) in commit.changes.iter().enumerate() {
                let places = page.changes.entry(change.path.clone()).or_default();
                places.push((number, place));
                if change.after.is_none() {
                    page.note_removal(&change.path, number);
                }
            }
        }
        Self { commits, ..page }
    }

    fn note_removal(&mut self, mut path: &str, commit: usize) {
        while !path.is_empty() && !self.removals.contains_key(path) {
            self.removals.insert(path.into(), commit);
            self.removed.insert(backwards(path), path.into());
            path = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        }
    }

    pub(in crate::workspace) fn changes(&self) -> impl Iterator<Item = &Change> {
        self.commits.iter().flat_map(|commit| &commit.changes)
    }

    pub(super) fn changes_of(&self, file: &str) -> impl Iterator<Item = (&Commit, &Change)> {
        let places = self.changes.get(file).into_iter().flatten();
        places.map(|&(number, place)| {
            let commit = &self.commits[number];
            (commit, &commit.changes[place])
        })
    }

    pub(super) fn last_removal(&self, path: &str) -> Option<&Commit> {
        self.commits.get(*self.removals.get(path)?)
    }

    pub(super) fn removed(&self, ending: &str) -> impl Iterator<Item = &str> {
        let start = backwards(ending);
        let from = self.removed.range(start.clone()..);
        from.take_while(move |(key, _)| key.starts_with(&start))
            .map(|(_, path)| &**path)
    }
}

/// `c/b/a/` for `a/b/c`.
fn backwards(path: &str) -> String {
    path.rsplit('/').flat_map(|part| [part, "/"]).collect()
}
