//! Stamps, which tell whether a file has changed without reading it.

use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use liacl_core::workspace::Stamp;

use super::threads;

/// A file system's clock moves in ticks, and two changes within one get the same time.
pub const FINE_TICK: Duration = Duration::from_millis(20);
const COARSE_TICK: Duration = Duration::from_secs(2);
const MIN_PATHS_FOR_THREADS: usize = 1000;

/// `read_at` is when the paths were read, or will be.
pub fn stamps(paths: &[&Path], read_at: SystemTime) -> Vec<Option<Stamp>> {
    threads::map(paths, MIN_PATHS_FOR_THREADS, |path| stamp(path, read_at))
}

fn stamp(path: &Path, read_at: SystemTime) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    let changed = last_change(&metadata);
    let mut hasher = DefaultHasher::new();
    (
        changed,
        metadata.modified().ok(),
        metadata.len(),
        inode(&metadata),
    )
        .hash(&mut hasher);

    let tick = if changed.subsec_nanos() == 0 {
        COARSE_TICK
    } else {
        FINE_TICK
    };
    let since_epoch = |time: SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_default();
    let is_after_reading = changed.saturating_add(tick) >= since_epoch(read_at);
    // A time in the future comes from another clock, and would stay recent for ever.
    let is_from_another_clock = || changed > since_epoch(SystemTime::now()) + COARSE_TICK;
    Some(Stamp {
        fingerprint: hasher.finish(),
        is_folder: metadata.is_dir(),
        is_recent: is_after_reading && !is_from_another_clock(),
    })
}

/// The time of the last change of any kind, permissions too, which no program can set back.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> Duration {
    use std::os::unix::fs::MetadataExt;
    let seconds = Duration::from_secs(metadata.ctime().unsigned_abs());
    seconds.saturating_add(Duration::from_nanos(metadata.ctime_nsec().unsigned_abs()))
}

#[cfg(unix)]
fn inode(metadata: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(metadata)
}

#[cfg(not(unix))]
fn last_change(metadata: &Metadata) -> Duration {
    let modified = metadata.modified().unwrap_or(UNIX_EPOCH);
    modified.duration_since(UNIX_EPOCH).unwrap_or_default()
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> u64 {
    0
}
