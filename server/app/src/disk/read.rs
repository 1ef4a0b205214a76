//! What is at a path, and a file's bytes as text.

use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use liacl_core::base::text::{self, DecodeError, Encoding, MAX_FILE_BYTES, ReadError};
use liacl_core::workspace::Node;

/// What is at `path`, with links followed.
pub fn node(path: &Path) -> Option<Node> {
    let mut metadata = fs::symlink_metadata(path).ok()?;
    if metadata.is_symlink() {
        let Ok(target) = fs::metadata(path) else {
            return Some(Node::BrokenLink);
        };
        metadata = target;
    }
    if metadata.is_dir() {
        return Some(Node::Folder);
    }
    metadata.is_file().then_some(Node::File)
}

/// `node`, with no system call for what is not a link.
pub fn node_of(entry: &DirEntry) -> Option<Node> {
    match entry.file_type().ok()? {
        kind if kind.is_dir() => Some(Node::Folder),
        kind if kind.is_file() => Some(Node::File),
        _ => node(&entry.path()),
    }
}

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

/// It exists, and is neither a file nor a folder.
pub fn is_pipe(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// Waits for its writer, so it is only for a pipe that the user has named.
pub fn read_pipe(path: &Path) -> Result<String, ReadError> {
    Ok(read_from(File::open(path)?, 0)?.0)
}

/// Stops one byte past the limit.
pub fn read_from(reader: impl Read, expected: usize) -> Result<(String, Encoding), ReadError> {
    let mut bytes = Vec::with_capacity(expected + 1);
    reader
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    text::decode(&bytes).map_err(ReadError::Decode)
}
