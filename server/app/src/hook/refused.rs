//! The hashes of the texts that were sent back, newest last, in a file that only its owner can read.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const MAX_HASHES: usize = 4096;
const HASH_BYTES: usize = size_of::<u64>();
/// Another run holds the lock for one small write. Past this it is stuck, and the agent must not wait on it.
const PATIENCE: Duration = Duration::from_secs(2);

/// Whether `text` is new. If so, it is on record by the time this returns.
pub fn remember(text: &impl Hash) -> io::Result<bool> {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let hash = hasher.finish().to_le_bytes();
    let mut file = open(
        &state_folder()
            .ok_or_else(|| io::Error::other("there is no home folder"))?
            .join("liacl"),
    )?;
    lock(&file)?;
    let mut bytes = Vec::new();
    (&file)
        .take((MAX_HASHES * HASH_BYTES) as u64)
        .read_to_end(&mut bytes)?;
    let (hashes, _) = bytes.as_chunks::<HASH_BYTES>();
    if hashes.contains(&hash) {
        return Ok(false);
    }
    let kept = [
        hashes[hashes.len().saturating_sub(MAX_HASHES - 1)..].as_flattened(),
        &hash,
    ]
    .concat();
    file.rewind()?;
    file.write_all(&kept)?;
    file.set_len(kept.len() as u64)?;
    Ok(true)
}

fn state_folder() -> Option<PathBuf> {
    let named = |variable| {
        std::env::var_os(variable)
            .map(PathBuf::from)
            .filter(|folder| folder.is_absolute())
    };
    let on_windows = || named("LOCALAPPDATA").filter(|_| cfg!(windows));
    let in_home = || {
        std::env::home_dir()
            .filter(|home| home.is_absolute())
            .map(|home| home.join(".local/state"))
    };
    named("XDG_STATE_HOME").or_else(on_windows).or_else(in_home)
}

fn open(folder: &Path) -> io::Result<File> {
    let (mut builder, mut options) = (fs::DirBuilder::new(), File::options());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    builder.recursive(true).create(folder)?;
    let path = folder.join("refused");
    // A link would have us overwrite another file, and a pipe would block.
    if fs::symlink_metadata(&path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other(format!(
            "{} is not a regular file",
            path.display()
        )));
    }
    options
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
}

fn lock(file: &File) -> io::Result<()> {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if start.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(2))
            }
            Err(TryLockError::WouldBlock) => {
                return Err(io::Error::other("another run holds the lock"));
            }
            result => return Ok(result?),
        }
    }
}
