//! The several names of one file.

use std::fs;
use std::path::{Path, PathBuf};

use liacl_core::base::text::normalize;

/// As many links as Linux follows before it takes them for a loop.
pub(super) const MAX_LINKS: usize = 40;

/// `path` with its links followed, also where it ends at a file that is not saved yet or not
/// checked out.
pub fn identity(path: &Path) -> PathBuf {
    without_links(path, MAX_LINKS)
}

fn without_links(path: &Path, links_left: usize) -> PathBuf {
    let canonical = |ancestor| Some((ancestor, Path::canonicalize(ancestor).ok()?));
    let Some((existing, mut real)) = path.ancestors().find_map(canonical) else {
        return path.into();
    };
    let mut rest = path.strip_prefix(existing).unwrap_or(path).iter();
    let Some(first_missing) = rest.next() else {
        return real;
    };

    // That one may be a link that leads nowhere yet.
    real.push(first_missing);
    if links_left > 0
        && let Ok(target) = fs::read_link(&real)
    {
        real = without_links(&normalize(&real.with_file_name(target)), links_left - 1);
    }
    real.extend(rest);
    real
}

/// What all the names of a file share, hard links too.
#[cfg(unix)]
pub fn file_id(path: &Path) -> Option<impl Ord + use<>> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path)
        .ok()
        .map(|metadata| (metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
pub fn file_id(path: &Path) -> Option<impl Ord + use<>> {
    path.canonicalize().ok()
}

/// A path with forward slashes as the path of a URI.
pub fn percent_encoded(path: &str) -> String {
    const RESERVED: &percent_encoding::AsciiSet = &percent_encoding::NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_')
        .remove(b'~');
    percent_encoding::utf8_percent_encode(path, RESERVED).to_string()
}
