//! The file system as the core sees it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::SystemTime;

use liacl_core::base::text::{Encoding, ReadError};
use liacl_core::workspace::{Files, Node, OptionalTest, Stamp, Stamped, Walk};

use super::{paths, read, stamp, threads, walk};
use crate::git::{self, Omissions};

/// Fewer files or folders are read sooner than threads are started.
const MIN_FOR_THREADS: usize = 64;

pub struct Disk;

impl Files for Disk {
    fn node(&self, path: &Path) -> Option<Node> {
        read::node(path)
    }

    fn read(&self, path: &Path) -> Result<String, ReadError> {
        read::read(path).map(|(text, _)| text)
    }

    fn has_bom(&self, path: &Path) -> bool {
        read::read(path).is_ok_and(|(_, encoding)| encoding != Encoding::Utf8)
    }

    fn list(&self, folder: &Path) -> Result<Vec<(String, Node)>, ReadError> {
        let mut names = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if let Ok(name) = entry.file_name().into_string()
                && let Some(node) = read::node_of(&entry)
            {
                names.push((name, node));
            }
        }
        names.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(names)
    }

    fn list_each(&self, folders: &[PathBuf]) -> Vec<Result<Vec<(String, Node)>, ReadError>> {
        threads::map(folders, MIN_FOR_THREADS, |folder| self.list(folder))
    }

    fn read_where(
        &self,
        paths: &[&Path],
        is_wanted: fn(&str) -> bool,
    ) -> Vec<Result<Option<String>, ReadError>> {
        threads::map(paths, MIN_FOR_THREADS, |path| {
            Ok(Some(self.read(path)?).filter(|text| is_wanted(text)))
        })
    }

    fn walk(&self, folder: &Path) -> Walk {
        walk::tree(folder).walk
    }

    fn stamped_walk(&self, folder: &Path) -> (Walk, Vec<Stamped>) {
        let start = SystemTime::now();
        let tree = walk::tree(folder);
        let paths: Vec<&Path> = tree.sources.iter().map(PathBuf::as_path).collect();
        let stamps = stamp::stamps(&paths, start);
        (tree.walk, tree.sources.into_iter().zip(stamps).collect())
    }

    fn let_changes_settle(&self) {
        thread::sleep(stamp::FINE_TICK);
    }

    fn optional_test(&self) -> OptionalTest {
        let mut repositories: HashMap<PathBuf, Option<Omissions>> = HashMap::new();
        Box::new(move |path| {
            for folder in path.ancestors() {
                let open = || {
                    let gitmodules = || Self.read(&folder.join(".gitmodules")).unwrap_or_default();
                    git::is_checkout(folder).then(|| Omissions::new(folder, &gitmodules()))
                };
                if let Some(repository) = repositories.entry(folder.into()).or_insert_with(open) {
                    return repository.may_lack(path);
                }
            }
            false
        })
    }

    fn stamps(&self, paths: &[&Path]) -> Vec<Option<Stamp>> {
        stamp::stamps(paths, SystemTime::now())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        paths::identity(path)
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }
}
