//! The files that pointers and file codes lead to.

use std::path::{Path, PathBuf};

use super::files::Node;
use super::snapshot::Workspace;
use crate::base::text::resolve;
use crate::document::Document;

/// Credentials are never looked at.
const CREDENTIALS_PREFIX: &str = "cred";

impl Workspace {
    /// The folder of a pointer prefix, if the settings map it.
    pub fn pointer_folder(&self, document: &Document, prefix: &str) -> Option<PathBuf> {
        if prefix == CREDENTIALS_PREFIX {
            return None;
        }
        document.settings().pointers.get(prefix).cloned()
    }

    /// Where a pointer leads, whether or not a file is there. `notes.md#rounding` and `run.py:40`
    /// name a place in one.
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
        let top = context.root.as_deref().or(from.parent())?;
        for folder in from
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(top))
        {
            if let Some(path) = resolve(folder, written)
                && self.files.node(&path) == Some(Node::File)
            {
                return Some(path);
            }
        }
        self.only_file_named(context.root.as_deref()?, written)
    }

    /// Teams often give only a file's name. That is enough if one file has it.
    pub fn only_file_named(&self, root: &Path, name: &str) -> Option<PathBuf> {
        let listing = self.listing(root).ok()?;
        let mut named = listing.files_with_open(&self.files);
        named.retain(|path| path.ends_with(name));
        match named[..] {
            [only] => Some(only.into()),
            _ => None,
        }
    }
}
