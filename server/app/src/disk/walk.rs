//! The files under a folder that git would not ignore, in no fixed order. Links to folders are not
//! followed, so there are no loops, and nothing outside the folder is walked.

use std::path::{Path, PathBuf};

use ignore::{DirEntry, Error, WalkBuilder, WalkState};

pub fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Error>> {
    builder(folder).build().filter_map(file)
}

/// Calls `visit` from as many threads as there are cores.
pub fn walk_in_parallel(folder: &Path, visit: impl Fn(Result<PathBuf, Error>) + Sync) {
    builder(folder).build_parallel().run(|| {
        Box::new(|entry| {
            file(entry).into_iter().for_each(&visit);
            WalkState::Continue
        })
    });
}

fn builder(folder: &Path) -> WalkBuilder {
    let mut builder = WalkBuilder::new(folder);
    builder
        .hidden(false)
        .ignore(false)
        .git_global(false)
        .require_git(false)
        .filter_entry(|entry| entry.file_name() != ".git");
    builder
}

fn file(entry: Result<DirEntry, Error>) -> Option<Result<PathBuf, Error>> {
    match entry {
        Ok(entry) => {
            let kind = entry.file_type()?;
            (kind.is_file() || kind.is_symlink() && entry.path().is_file()).then(|| Ok(entry.into_path()))
        }
        Err(error) => error.is_io().then_some(Err(error)),
    }
}
