//! Where an `@path` leads.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::base::text::{normalize, resolve};
use crate::document::Document;
use crate::workspace::overlay::Overlay;

/// Starts where `document` really is, and may lead to no file. `None` for a path that is never followed.
pub fn import_path(document: &Document, written: &str, files: &Overlay) -> Option<PathBuf> {
    if let Some(rest) = written.strip_prefix("~/") {
        return resolve(&normalize(&files.home()?), rest);
    }
    match &document.context.root {
        Some(root) => resolve(real_path(document, root, files).parent()?, written),
        None => resolve(document.identity.parent()?, written),
    }
}

/// Where `document` really is, if it was reached through a link. `root` keeps the user's spelling.
pub fn real_path<'a>(document: &'a Document, root: &Path, files: &Overlay) -> Cow<'a, Path> {
    if document.identity != document.path
        && let Ok(inside) = document.identity.strip_prefix(files.identity(root))
    {
        return root.join(inside).into();
    }
    Cow::Borrowed(&document.identity)
}
