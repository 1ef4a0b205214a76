//! The globs in a `liacl.toml` that match nothing.

use std::path::{Path, PathBuf};

use super::Workspace;
use crate::document::{Document, FileKind};
use crate::schema::settings::{Glob, globs_in};

impl Workspace {
    /// The patterns in `settings` that match no file, and would match none in a clone that has been worked in.
    pub fn unmatched_globs(&self, settings: &Document) -> Vec<String> {
        let Some(root) = settings
            .path
            .parent()
            .filter(|_| settings.kind == FileKind::Settings)
        else {
            return Vec::new();
        };
        let mut globs = globs_in(&settings.text);
        // Most globs are a plain name, which spares the walk.
        globs.retain(|glob| self.files.node(&sample(root, glob)).is_none());
        if globs.is_empty() {
            return Vec::new();
        }
        let walk = self.files.walk(root);
        globs.retain(|glob| !walk.files.iter().any(|file| matches(glob, root, file)));
        if globs.is_empty() {
            return Vec::new();
        }
        let passed_over = self
            .files
            .passed_over(root)
            .into_iter()
            .map(|(path, _)| path);
        let unseen: Vec<PathBuf> = passed_over
            .chain(walk.unread.into_iter().map(|folder| folder.path))
            .collect();
        globs.retain(|glob| !self.may_match_unseen(glob, root, &unseen));
        globs.into_iter().map(|glob| glob.written).collect()
    }

    /// Whether `glob` is about what a walk does not see, as `target/**` is, before a build and after it.
    fn may_match_unseen(&self, glob: &Glob, root: &Path, unseen: &[PathBuf]) -> bool {
        let sample = sample(root, glob);
        let reaches = |path: &PathBuf| {
            matches(glob, root, path)
                || matches(glob, root, &path.join("_"))
                || sample.starts_with(path)
        };
        unseen.iter().any(reaches)
            || self
                .files
                .are_optional(&[&sample, &sample.join("_")])
                .contains(&true)
    }
}

fn matches(glob: &Glob, root: &Path, path: &Path) -> bool {
    path.strip_prefix(root)
        .is_ok_and(|relative| glob.set.is_match(relative))
}

/// A path of the kind that `glob` describes.
fn sample(root: &Path, glob: &Glob) -> PathBuf {
    let parts = glob
        .written
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "." | "**"));
    root.join(
        parts
            .map(|part| part.replace(['*', '?'], "_"))
            .collect::<PathBuf>(),
    )
}
