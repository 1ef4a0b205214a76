//! Writing files so that a failure, a signal or another writer costs no text.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use super::interrupt;

/// Writes a file that does not exist yet. If that fails, it still does not.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _writing = interrupt::postpone();
    let written = File::create_new(path)?.write_all(bytes);
    if written.is_err() {
        fs::remove_file(path)?;
    }
    written
}

/// Replaces `old` with `new` in the file at `path`, keeping its mode and its links.
///
/// A reader sees the whole old file or the whole new one. If the file no longer holds `old`,
/// someone else has written to it, and their work is kept.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let _writing = interrupt::postpone();
    let target = path.canonicalize()?;
    let metadata = fs::metadata(&target)?;
    if metadata.permissions().readonly() {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    let folder = target.parent().unwrap_or(&target);
    let mut temporary = tempfile::Builder::new()
        .prefix(".liacl-")
        .tempfile_in(folder)?;
    temporary.as_file_mut().write_all(new)?;
    if has_hard_links(&metadata) {
        // The copy has shown that there is room.
        drop(temporary);
        return overwrite(&target, old, new);
    }
    keep_owner(temporary.as_file(), &metadata);
    temporary
        .as_file()
        .set_permissions(metadata.permissions())?;
    temporary.as_file().sync_all()?;
    if still_needs_writing(&fs::read(&target)?, old, new)? {
        temporary.persist(&target)?;
    }
    Ok(())
}

fn still_needs_writing(current: &[u8], old: &[u8], new: &[u8]) -> io::Result<bool> {
    if current == new {
        return Ok(false);
    }
    if current != old {
        return Err(io::Error::other("it was changed meanwhile; run again"));
    }
    Ok(true)
}

/// A rename would part a file from its other names, so it is written in place, under a lock.
fn overwrite(target: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(target)?;
    file.lock()?;
    let mut current = Vec::new();
    file.read_to_end(&mut current)?;
    if !still_needs_writing(&current, old, new)? {
        return Ok(());
    }
    let written = set_content(&mut file, new);
    if written.is_err() {
        set_content(&mut file, old)?;
    }
    written
}

fn set_content(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}

#[cfg(unix)]
fn has_hard_links(metadata: &Metadata) -> bool {
    metadata.nlink() > 1
}

#[cfg(unix)]
fn keep_owner(file: &File, metadata: &Metadata) {
    // Only root may give a file away. Anyone else becomes its owner, as with any editor.
    let _ = fchown(file, Some(metadata.uid()), Some(metadata.gid()));
}

#[cfg(not(unix))]
fn has_hard_links(_: &Metadata) -> bool {
    false
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}
