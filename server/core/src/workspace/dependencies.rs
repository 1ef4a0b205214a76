//! The paths that some answers were made from, so that we can tell when those no longer hold.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{Files, Stamp};
use crate::base::locked;

/// Past this, a change on disk is noticed only when the editor reports it.
const MAX_PATHS: usize = 4096;

/// Which text of a file was read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// That of a buffer, by its revision.
    Open(u64),
    Saved(Option<Stamp>),
}

impl Version {
    pub fn saved(path: &Path, disk: &dyn Files) -> Self {
        Self::Saved(stamp(path, disk))
    }
}

pub struct Dependencies {
    pub purpose: Purpose,
    stamps: Mutex<FxHashMap<PathBuf, Option<Stamp>>>,
    /// The folders whose entries were asked for.
    listed: Mutex<FxHashSet<PathBuf>>,
    /// The identities that were read, each with the revision of its buffer if it had one.
    texts: Mutex<FxHashSet<(PathBuf, Option<u64>)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// An editor looks at these several times a second, so their number is limited.
    OpenDocuments,
    /// These are looked at before a search.
    Searches,
}

impl Dependencies {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            stamps: Mutex::default(),
            listed: Mutex::default(),
            texts: Mutex::default(),
        }
    }

    /// False if it was known already, or there is no room for it.
    pub fn note(&self, path: &Path, disk: &dyn Files) -> bool {
        let mut stamps = locked(&self.stamps);
        let has_room = self.purpose == Purpose::Searches || stamps.len() < MAX_PATHS;
        let is_new = has_room && !stamps.contains_key(path);
        if is_new {
            stamps.insert(path.into(), stamp(path, disk));
        }
        is_new
    }

    pub fn note_entries(&self, folder: &Path, disk: &dyn Files) {
        self.note(folder, disk);
        locked(&self.listed).insert(folder.into());
    }

    /// A worker with an older snapshot may read an older revision, and then both are kept.
    pub fn note_text(&self, identity: &Path, revision: Option<u64>) {
        locked(&self.texts).insert((identity.into(), revision));
    }

    pub fn is_empty(&self) -> bool {
        locked(&self.stamps).is_empty()
    }

    pub fn includes(&self, path: &Path) -> bool {
        let stamps = locked(&self.stamps);
        stamps.len() >= MAX_PATHS || stamps.contains_key(path)
    }

    /// Whether a file that was read has been opened, edited or closed since.
    pub fn changed_in_editor(&self, revision: impl Fn(&Path) -> Option<u64>) -> bool {
        let texts = locked(&self.texts);
        texts
            .iter()
            .any(|(identity, read)| revision(identity) != *read)
    }

    pub fn changed_on_disk(&self, disk: &dyn Files) -> bool {
        let stamps = locked(&self.stamps);
        let paths: Vec<&Path> = stamps.keys().map(PathBuf::as_path).collect();
        let listed = locked(&self.listed);
        let mut pairs = stamps.iter().zip(disk.stamps(&paths));
        pairs.any(|((path, known), now)| {
            let is_listed = listed.contains(path);
            content(*known, is_listed) != content(now, is_listed)
        })
    }
}

fn stamp(path: &Path, disk: &dyn Files) -> Option<Stamp> {
    disk.stamps(&[path]).pop().flatten()
}

/// A folder's times change with every save in it, so only its presence counts, unless it is listed.
fn content(stamp: Option<Stamp>, is_listed: bool) -> Option<u64> {
    stamp.map(|stamp| {
        if stamp.is_folder && !is_listed {
            0
        } else {
            stamp.fingerprint
        }
    })
}
