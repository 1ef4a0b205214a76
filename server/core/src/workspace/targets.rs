//! The files that pointers and file codes lead to.

use std::path::{Path, PathBuf};

use super::{Node, Workspace};
use crate::base::text::resolve;
use crate::document::Document;

impl Workspace {
    /// The folder of a pointer prefix, if the settings map it. Credentials are never looked at.
    pub fn pointer_folder(&self, document: &Document, prefix: &str) -> Option<PathBuf> {
        document
            .settings()
            .pointers
            .get(prefix)
            .filter(|_| prefix != "cred")
            .cloned()
    }

    /// Where a pointer leads, whether or not a file is there. `notes.md#rounding` and `run.py:40` name a place in one.
    pub fn pointer_path(
        &self,
        document: &Document,
        prefix: &str,
        written: &str,
    ) -> Option<PathBuf> {
        let name = written
            .split(['#', ':'])
            .next()
            .filter(|name| !name.is_empty())?;
        resolve(
            &self.pointer_folder(document, prefix)?,
            name.trim_start_matches('/'),
        )
    }

    /// The file that `written`, a path or just a name, stands for when it is read in the file `from`.
    pub fn find_file(&self, from: &Path, written: &str) -> Option<PathBuf> {
        let written = written.split_whitespace().next()?.trim_start_matches("./");
        let context = self.context(from);
        let root = context.root.as_deref().or(from.parent())?;
        let folders = from
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(root));
        let direct = folders
            .filter_map(|folder| resolve(folder, written))
            .find(|path| self.files.node(path) == Some(Node::File));
        // Teams often give only the file's name. That is enough if one file has it.
        direct.or_else(|| {
            match self
                .files
                .walk(context.root.as_deref()?)
                .files
                .iter()
                .filter(|path| path.ends_with(written))
                .collect::<Vec<_>>()[..]
            {
                [only] => Some(only.clone()),
                _ => None,
            }
        })
    }
}
