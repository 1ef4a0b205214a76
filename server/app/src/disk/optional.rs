//! The files that a clone may lack on purpose: those that git ignores, and those of a submodule.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ignore::IncrementalIgnore;
use liacl_core::workspace::Files;

use super::{Disk, walk};

pub fn are_optional(paths: &[&Path]) -> Vec<bool> {
    let mut repositories = HashMap::new();
    let mut is_optional = |path: &Path| {
        let Some(root) = walk::repository_of(path) else {
            return false;
        };
        repositories
            .entry(root.to_path_buf())
            .or_insert_with(|| Repository::at(root))
            .may_lack(path)
    };
    // A link that every clone has may lead to a file that few have.
    paths
        .iter()
        .map(|path| is_optional(path) || is_optional(&Disk.identity(path)))
        .collect()
}

struct Repository {
    root: PathBuf,
    ignored: Option<IncrementalIgnore>,
    /// A path in one that is checked out has that one for its repository, and never comes here.
    submodules: Vec<PathBuf>,
}

impl Repository {
    fn at(root: &Path) -> Self {
        let modules = Disk.read(&root.join(".gitmodules")).unwrap_or_default();
        let submodules = modules
            .lines()
            .filter_map(submodule_path)
            .map(|path| root.join(path));
        Self {
            root: root.into(),
            ignored: walk::builder(root, true).build_matchers().pop(),
            submodules: submodules.collect(),
        }
    }

    fn may_lack(&mut self, path: &Path) -> bool {
        let relative = path.strip_prefix(&self.root).unwrap_or(path);
        self.submodules
            .iter()
            .any(|folder| path.starts_with(folder))
            || self
                .ignored
                .as_mut()
                .is_some_and(|ignored| ignored.matched(relative, false).is_ignore())
    }
}

/// The folder in a line such as `path = vendor/rules`.
fn submodule_path(line: &str) -> Option<&str> {
    let (key, value) = line.split_once('=')?;
    key.trim()
        .eq_ignore_ascii_case("path")
        .then(|| value.trim().trim_matches('"'))
}
