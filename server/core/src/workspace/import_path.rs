//! Where an `@path` leads.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::overlay::Overlay;
use crate::base::text::{normalize, resolve};
use crate::document::{Document, Import};

/// How many imports deep a file is still loaded.
pub const MAX_HOPS: usize = 4;

/// It may lead to no file. `None` for an import that is never followed.
pub fn import_path(document: &Document, import: Import, files: &Overlay) -> Option<PathBuf> {
    let written = import.path(&document.text);
    match written.strip_prefix("~/") {
        Some(rest) => resolve(&normalize(&files.home()?), rest),
        None => resolve(real_path(document, files).parent()?, &written),
    }
}

/// Where `document` really is, if it was reached through a link. The project's root keeps the
/// user's spelling.
fn real_path<'a>(document: &'a Document, files: &Overlay) -> Cow<'a, Path> {
    if document.identity != document.path
        && let Some(root) = &document.context.root
        && let Ok(inside) = document.identity.strip_prefix(files.identity(root))
    {
        return root.join(inside).into();
    }
    Cow::Borrowed(&document.identity)
}
