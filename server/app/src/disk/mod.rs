//! Reading, finding and writing files.

mod walk;
mod write;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{error, fmt};

use liacl_core::project::{Files, Node};
use liacl_core::text::{self, Encoding, MAX_FILE_BYTES, Unreadable};
pub use walk::walk_in_parallel;
pub use write::replace;

#[derive(Debug)]
pub enum ReadError {
    Io(io::Error),
    /// The bytes are there, but are not text that we read.
    Unreadable(Unreadable),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => f.write_str(&cause(error)),
            Self::Unreadable(reason) => reason.fmt(f),
        }
    }
}

impl error::Error for ReadError {}

/// The system's words without their error number.
pub fn cause(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_owned()
}

/// Opens a regular file. A pipe or a device could block for ever.
pub fn open(path: &Path) -> io::Result<(File, u64)> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        let what =
            if metadata.is_dir() { "it is a folder" } else { "it is not a regular file; pipe it in and name `-`" };
        return Err(io::Error::other(what));
    }
    Ok((File::open(path)?, metadata.len()))
}

pub fn read(path: &Path) -> Result<(String, Encoding), ReadError> {
    let (file, size) = open(path)?;
    match usize::try_from(size) {
        Ok(size @ ..=MAX_FILE_BYTES) => read_from(file, size),
        _ => Err(ReadError::Unreadable(Unreadable::TooLarge)),
    }
}

/// Stops one byte past the limit.
pub fn read_from(reader: impl Read, expected: usize) -> Result<(String, Encoding), ReadError> {
    let mut bytes = Vec::with_capacity(expected + 1);
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    text::decode(bytes).map_err(ReadError::Unreadable)
}

/// The file system as the core sees it.
pub struct Disk;

impl Files for Disk {
    fn node(&self, path: &Path) -> Option<Node> {
        let metadata = fs::metadata(path).ok()?;
        if metadata.is_dir() { Some(Node::Folder) } else { metadata.is_file().then_some(Node::File) }
    }

    fn read(&self, path: &Path) -> Option<String> {
        read(path).ok().map(|(text, _)| text)
    }

    fn list(&self, folder: &Path) -> Vec<(String, Node)> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries
            .filter_map(|entry| Some((entry.file_name().into_string().ok()?, self.node(&entry.path())?)))
            .collect();
        names.sort_by(|a, b| a.0.cmp(&b.0));
        names
    }

    fn walk(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = walk::walk(folder).flatten().collect();
        paths.sort();
        paths
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.into())
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }
}

/// A path with forward slashes as the path of a URI.
pub fn percent_encoded(path: &str) -> String {
    const RESERVED: &percent_encoding::AsciiSet =
        &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    percent_encoding::utf8_percent_encode(path, RESERVED).to_string()
}
