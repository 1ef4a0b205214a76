//! What git makes of a folder: where a checkout starts, what is ignored, and what is a submodule.

use std::path::{Path, PathBuf};

use ignore::{IncrementalIgnore, WalkBuilder};

pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| is_checkout(folder))
}

pub fn is_checkout(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Reads only the ignore files that git would: none above the repository, and outside one none
/// above `folder`.
pub fn walker(folder: &Path) -> WalkBuilder {
    let is_in_repository = repository_of(folder).is_some();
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

/// The ignore files that apply to `folder` and are not in its walk, whether or not they exist.
pub fn outer_ignore_files(folder: &Path) -> Vec<PathBuf> {
    let Some(root) = repository_of(folder) else {
        return Vec::new();
    };
    let above = folder.ancestors().take_while(|it| it.starts_with(root));
    let mut files: Vec<PathBuf> = above.map(|it| it.join(".gitignore")).collect();
    files.push(root.join(".git/info/exclude"));
    files
}

/// Knows the files that a clone may lack on purpose.
pub struct Repository {
    root: PathBuf,
    ignored: Option<IncrementalIgnore>,
    /// A path in one that is checked out has that one for its repository, and never comes here.
    submodules: Vec<PathBuf>,
}

impl Repository {
    /// `gitmodules` is the text of its `.gitmodules`.
    pub fn new(root: &Path, gitmodules: &str) -> Self {
        let submodules = gitmodules.lines().filter_map(submodule_path);
        Self {
            root: root.into(),
            ignored: walker(root).build_matchers().pop(),
            submodules: submodules.map(|path| root.join(path)).collect(),
        }
    }

    pub fn may_lack(&mut self, path: &Path) -> bool {
        if self
            .submodules
            .iter()
            .any(|folder| path.starts_with(folder))
        {
            return true;
        }
        let relative = path.strip_prefix(&self.root).unwrap_or(path);
        self.ignored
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
