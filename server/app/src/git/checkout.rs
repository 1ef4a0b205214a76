//! What git makes of a folder: where a checkout starts, what is ignored, and what is a submodule.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{IncrementalIgnore, WalkBuilder};

pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| is_checkout(folder))
}

pub fn is_checkout(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// The ignore files that apply to `folder` from above, weakest first, whether or not they exist. Each
/// comes with the folder where its patterns start. Git reads none above the repository.
pub fn outer_ignore_files(folder: &Path) -> Vec<(&Path, PathBuf)> {
    let Some(root) = repository_of(folder) else {
        return Vec::new();
    };
    let above = folder
        .ancestors()
        .skip(1)
        .take_while(|it| it.starts_with(root));
    let mut files: Vec<_> = above.map(|it| (it, it.join(".gitignore"))).collect();
    files.push((root, shared_folder(root).join("info/exclude")));
    files.reverse();
    files
}

/// The `.git` folder, which a worktree shares with the checkout that it was made from.
fn shared_folder(root: &Path) -> PathBuf {
    let dot_git = root.join(".git");
    let of_worktree = || {
        let own = root.join(first_line(&dot_git)?.strip_prefix("gitdir: ")?);
        Some(own.join(first_line(&own.join("commondir"))?))
    };
    of_worktree().unwrap_or(dot_git)
}

fn first_line(file: &Path) -> Option<String> {
    // A pipe would block.
    if !file.is_file() {
        return None;
    }
    fs::read_to_string(file)
        .ok()?
        .lines()
        .next()
        .map(String::from)
}

/// The patterns that hold in one folder.
#[derive(Clone, Default)]
pub struct IgnoreRules {
    /// The last file is the strongest.
    files: Vec<Arc<Gitignore>>,
}

impl IgnoreRules {
    #[must_use]
    pub fn with_file(mut self, base: &Path, file: &Path) -> Self {
        if file.is_file() {
            let mut builder = GitignoreBuilder::new(base);
            // Git passes over a line that is no pattern too.
            let _ = builder.add(file);
            self.files.extend(builder.build().map(Arc::new));
        }
        self
    }

    pub fn ignore(&self, path: &Path, is_folder: bool) -> bool {
        let mut matches = self
            .files
            .iter()
            .rev()
            .map(|file| file.matched(path, is_folder));
        matches
            .find(|it| !it.is_none())
            .is_some_and(|it| it.is_ignore())
    }
}

/// Knows the files that a clone may lack on purpose.
pub struct Omissions {
    root: PathBuf,
    ignored: Option<IncrementalIgnore>,
    /// A path in one that is checked out has that one for its repository, and never comes here.
    submodules: Vec<PathBuf>,
}

impl Omissions {
    /// `gitmodules` is the text of its `.gitmodules`.
    pub fn new(root: &Path, gitmodules: &str) -> Self {
        let submodules = gitmodules.lines().filter_map(submodule_path);
        let mut only_git = WalkBuilder::new(root);
        only_git.hidden(false).ignore(false).git_global(false);
        Self {
            root: root.into(),
            ignored: only_git.build_matchers().pop(),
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
