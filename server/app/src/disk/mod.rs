//! Reading, finding and writing files.

mod interrupt;
mod optional;
mod walk;
mod write;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use liacl_core::base::text::normalize;
use liacl_core::base::text::{self, DecodeError, Encoding, MAX_FILE_BYTES};
pub use liacl_core::base::text::{ReadError, cause};
use liacl_core::workspace::{Files, Node, Walk};
pub use walk::is_in_other_checkout;
pub use write::{create, replace};

/// As many links as Linux follows before it takes them for a loop.
const MAX_LINKS: usize = 40;

/// Opens a regular file. A pipe or a device could block for ever.
pub fn open(path: &Path) -> io::Result<(File, u64)> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() != ErrorKind::PermissionDenied && path.is_symlink() => {
            return Err(io::Error::new(
                ErrorKind::NotFound,
                "it is a link that leads to no file",
            ));
        }
        metadata => metadata?,
    };
    if metadata.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
    }
    if !metadata.is_file() {
        return Err(io::Error::new(
            ErrorKind::InvalidInput,
            "it is not a regular file; pipe it in and name `-`",
        ));
    }
    Ok((File::open(path)?, metadata.len()))
}

pub fn read(path: &Path) -> Result<(String, Encoding), ReadError> {
    let (file, size) = open(path)?;
    match usize::try_from(size) {
        Ok(size @ ..=MAX_FILE_BYTES) => read_from(file, size),
        _ => Err(ReadError::Decode(DecodeError::TooLarge)),
    }
}

/// Stops one byte past the limit.
pub fn read_from(reader: impl Read, expected: usize) -> Result<(String, Encoding), ReadError> {
    let mut bytes = Vec::with_capacity(expected + 1);
    reader
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    text::decode(bytes).map_err(ReadError::Decode)
}

/// The file system as the core sees it.
pub struct Disk;

impl Files for Disk {
    fn node(&self, path: &Path) -> Option<Node> {
        let mut metadata = fs::symlink_metadata(path).ok()?;
        if metadata.is_symlink() {
            let Ok(target) = fs::metadata(path) else {
                return Some(Node::BrokenLink);
            };
            metadata = target;
        }
        if metadata.is_dir() {
            Some(Node::Folder)
        } else {
            metadata.is_file().then_some(Node::File)
        }
    }

    fn read(&self, path: &Path) -> Result<String, ReadError> {
        read(path).map(|(text, _)| text)
    }

    fn list(&self, folder: &Path) -> Vec<(String, Node)> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries
            .filter_map(|entry| {
                Some((
                    entry.file_name().into_string().ok()?,
                    self.node(&entry.path())?,
                ))
            })
            .filter(|(_, node)| *node != Node::BrokenLink)
            .collect();
        names.sort_by(|a, b| a.0.cmp(&b.0));
        names
    }

    fn walk(&self, folder: &Path) -> Walk {
        walk::walk(folder)
    }

    fn passed_over(&self, folder: &Path) -> Vec<(PathBuf, Node)> {
        walk::passed_over(folder)
    }

    fn are_optional(&self, paths: &[&Path]) -> Vec<bool> {
        optional::are_optional(paths)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let mut links_left = MAX_LINKS;
        without_links(path, &mut links_left)
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }
}

/// `path` with its links followed, also where it ends at a file that is not saved yet or not checked out.
fn without_links(path: &Path, links_left: &mut usize) -> PathBuf {
    let Some((existing, mut real)) = path
        .ancestors()
        .find_map(|it| Some((it, it.canonicalize().ok()?)))
    else {
        return path.into();
    };
    let mut rest = path.strip_prefix(existing).unwrap_or(path).iter();
    real.extend(rest.next());
    if let Some(target) = fs::read_link(&real).ok().filter(|_| *links_left > 0) {
        *links_left -= 1;
        real = without_links(&normalize(&real.with_file_name(target)), links_left);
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
