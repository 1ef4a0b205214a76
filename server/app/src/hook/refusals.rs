//! The record of the texts that were sent back: their hashes, newest last, in a file that only its
//! owner can read.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::error::RecordError;

const MAX_HASHES: usize = 4096;
const HASH_BYTES: usize = size_of::<u64>();
/// Another run holds the lock for one small write. Past this it is stuck, and the agent must not
/// wait on it.
const MAX_WAIT: Duration = Duration::from_secs(2);

/// Whether `text` is new. If so, it is on record by the time this returns.
pub fn remember(text: &impl Hash) -> Result<bool, RecordError> {
    let folder = state_folder().ok_or(RecordError::NoHome)?;
    let mut file = open(&folder.join("liacl"))?;
    lock(&file)?;

    let mut bytes = Vec::new();
    let max_bytes = (MAX_HASHES * HASH_BYTES) as u64;
    (&file).take(max_bytes).read_to_end(&mut bytes)?;
    let (known, _) = bytes.as_chunks::<HASH_BYTES>();
    let hash = hash_of(text);
    if known.contains(&hash) {
        return Ok(false);
    }

    let forgotten = known.len().saturating_sub(MAX_HASHES - 1);
    let kept = [known[forgotten..].as_flattened(), &hash].concat();
    file.rewind()?;
    file.write_all(&kept)?;
    file.set_len(kept.len() as u64)?;
    Ok(true)
}

fn hash_of(text: &impl Hash) -> [u8; HASH_BYTES] {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish().to_le_bytes()
}

fn state_folder() -> Option<PathBuf> {
    if let Some(folder) = folder_in_variable("XDG_STATE_HOME") {
        return Some(folder);
    }
    if cfg!(windows)
        && let Some(folder) = folder_in_variable("LOCALAPPDATA")
    {
        return Some(folder);
    }
    let home = env::home_dir()?;
    home.is_absolute().then(|| home.join(".local/state"))
}

fn folder_in_variable(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os(name)?);
    folder.is_absolute().then_some(folder)
}

fn open(folder: &Path) -> Result<File, RecordError> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(folder)?;

    let path = folder.join("refused");
    // A link would have us overwrite another file, and a pipe would block.
    if fs::symlink_metadata(&path).is_ok_and(|found| !found.is_file()) {
        return Err(RecordError::NotAFile(path));
    }
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    #[cfg(unix)]
    options.mode(0o600);
    Ok(options.open(path)?)
}

fn lock(file: &File) -> Result<(), RecordError> {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::Error(cause)) => return Err(cause.into()),
            Err(TryLockError::WouldBlock) if start.elapsed() >= MAX_WAIT => {
                return Err(RecordError::Locked);
            }
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
        }
    }
}
