//! The globs in a `liacl.toml` that match nothing.

use std::path::{Path, PathBuf};

use super::index::Listing;
use super::snapshot::Workspace;
use crate::base::Cancelled;
use crate::schema::settings::Glob;

impl Workspace {
    /// Those of `globs` that match no file under `root`, and would match none in a clone that has
    /// been worked in.
    pub fn unmatched_globs(
        &self,
        root: &Path,
        mut globs: Vec<Glob>,
    ) -> Result<Vec<Glob>, Cancelled> {
        // Most globs are a plain name, which spares the walk.
        globs.retain(|glob| self.files.node(&sample(root, glob)).is_none());
        if globs.is_empty() {
            return Ok(globs);
        }
        let listing = self.listing(root)?;
        let files = listing.files_with_open(&self.files);
        globs.retain(|glob| !files.iter().any(|file| matches(glob, root, file)));
        globs.retain(|glob| !self.may_match_unseen(glob, root, &listing));
        Ok(globs)
    }

    /// Whether `glob` is about what a walk does not see, as `target/**` is, before a build and after.
    fn may_match_unseen(&self, glob: &Glob, root: &Path, listing: &Listing) -> bool {
        let sample = sample(root, glob);
        let passed_over = listing.passed_over().iter().map(|(path, _)| path);
        let unread = listing.unread().iter().map(|folder| &folder.path);
        for path in passed_over.chain(unread) {
            if matches(glob, root, path)
                || matches(glob, root, &path.join("_"))
                || sample.starts_with(path)
            {
                return true;
            }
        }
        self.files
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
    let mut sample = root.to_path_buf();
    for part in glob.written.split(['/', '\\']) {
        if !matches!(part, "" | "." | "**") {
            sample.push(part.replace(['*', '?'], "_"));
        }
    }
    sample
}
