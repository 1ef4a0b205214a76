//! The file that a broken path was probably meant to name.

use std::path::{Path, PathBuf};

use crate::base::text::{distance, resolve};
use crate::lint::rule::Input;
use crate::workspace::Node;

/// Shorter names are often one edit apart by chance.
const MIN_GUESSED_NAME_LENGTH: usize = 7;

/// A name in the same folder that is one edit away, or differs only in its letter case.
pub fn beside(input: &Input, missing: &Path) -> Option<PathBuf> {
    let name = missing.file_name()?.to_string_lossy();
    let is_near = |sibling: &String| {
        sibling.eq_ignore_ascii_case(&name)
            || (name.len() >= MIN_GUESSED_NAME_LENGTH && distance(sibling, &name) == 1)
    };
    let siblings = input.workspace.files.list(missing.parent()?);
    let near = siblings
        .into_iter()
        .map(|(sibling, _)| sibling)
        .find(is_near)?;
    Some(missing.with_file_name(near))
}

/// For an import: `written` as seen from a folder above, a near name, or the one file with that name.
pub fn of_import(input: &Input, written: &str, missing: &Path) -> Option<PathBuf> {
    let found = from_above(input, written)
        .or_else(|| beside(input, missing))
        .or_else(|| {
            let root = input.document.context.root.as_deref()?;
            input
                .workspace
                .only_file_named(root, missing.file_name()?.to_str()?)
        })?;
    (input.workspace.files.identity(&found) != *input.document.identity).then_some(found)
}

/// People often write a path from the project's root, though an import starts at its own file.
fn from_above(input: &Input, written: &str) -> Option<PathBuf> {
    let root = input.document.context.root.as_deref()?;
    let folders = input
        .document
        .path
        .ancestors()
        .skip(1)
        .take_while(|it| it.starts_with(root));
    let mut paths = folders.filter_map(|folder| resolve(folder, written));
    paths
        .find(|path| path.starts_with(root) && input.workspace.files.node(path) == Some(Node::File))
}
