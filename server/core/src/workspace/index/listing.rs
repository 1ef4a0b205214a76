//! One walk of a folder, with what it takes to see that another would find the same.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::base::text::UnreadFile;
use crate::document::kind::is_protocol_name;
use crate::schema::settings::CONFIG_FILE;
use crate::workspace::files::{Files, Node, Stamp, Stamped, Walk};
use crate::workspace::overlay::Overlay;

pub struct Listing {
    folder: PathBuf,
    walk: Walk,
    stamps: Vec<Stamped>,
    protocol_sources: OnceLock<Vec<PathBuf>>,
}

/// Whether a file of this name can give other files their codes.
pub fn brings_protocols(file: &Path) -> bool {
    is_protocol_name(file) || file.ends_with(CONFIG_FILE)
}

/// Whether a path that had the stamp `before` surely is as it was.
pub fn is_unchanged(before: Option<Stamp>, now: Option<Stamp>) -> bool {
    before == now && before.is_none_or(|stamp| !stamp.is_recent)
}

impl Listing {
    pub fn new(folder: &Path, files: &Overlay) -> Self {
        let (walk, stamps) = if files.is_long_lived {
            files.disk.stamped_walk(folder)
        } else {
            (files.disk.walk(folder), Vec::new())
        };
        Self {
            folder: folder.into(),
            walk,
            stamps,

            protocol_sources: OnceLock::new(),
        }
    }

    pub fn is_current(&self, disk: &dyn Files) -> bool {
        let paths: Vec<&Path> = self.stamps.iter().map(|(path, _)| path.as_path()).collect();
        let mut pairs = self.stamps.iter().zip(disk.stamps(&paths));
        pairs.all(|((_, before), now)| is_unchanged(*before, now))
    }

    /// Its files and the open ones that it lacks, sorted.
    pub fn files_with_open<'a>(&'a self, files: &'a Overlay) -> Vec<&'a Path> {
        let mut paths: Vec<&Path> = self.walk.files.iter().map(PathBuf::as_path).collect();
        for open in files.open_under(&self.folder) {
            if let Err(position) = paths.binary_search(&open) {
                paths.insert(position, open);
            }
        }
        paths
    }

    /// Its protocol files and settings, with the open ones.
    pub fn protocol_sources<'a>(&'a self, files: &'a Overlay) -> impl Iterator<Item = &'a Path> {
        let saved = self.protocol_sources.get_or_init(|| {
            self.walk
                .files
                .iter()
                .filter(|file| brings_protocols(file))
                .cloned()
                .collect()
        });
        let open = files
            .open_under(&self.folder)
            .filter(|file| brings_protocols(file));
        saved.iter().map(PathBuf::as_path).chain(open)
    }

    /// The folders that could not be listed.
    pub fn unread(&self) -> &[UnreadFile] {
        &self.walk.unread
    }

    pub fn passed_over(&self) -> &[(PathBuf, Node)] {
        &self.walk.passed_over
    }

    pub fn plain_folders(&self) -> &[PathBuf] {
        &self.walk.plain_folders
    }
}
