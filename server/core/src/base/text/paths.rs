//! Paths as people write and read them.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

/// Longer text is no path that anybody wrote, and looking at each folder of it would take quadratic time.
const MAX_PATH_BYTES: usize = 1024;

/// Whether `written` names another machine, as `//host/share` does. Windows would log in there just to look at it.
fn is_remote(written: &str) -> bool {
    matches!(
        written.as_bytes(),
        [b'/' | b'\\', b'/' | b'\\', ..] | [b'/' | b'\\', b'?', b'?', ..]
    )
}

/// Where a path from a file's text leads, starting at `folder`, which is normal. Every such path
/// goes through here.
pub fn resolve(folder: &Path, written: &str) -> Option<PathBuf> {
    if written.len() > MAX_PATH_BYTES || is_remote(written) {
        return None;
    }
    Some(follow(folder.into(), written.as_ref()))
}

/// `path` without `.` and `..`, without asking the disk.
pub fn normalize(path: &Path) -> PathBuf {
    follow(PathBuf::with_capacity(path.as_os_str().len()), path)
}

fn follow(mut normal: PathBuf, path: &Path) -> PathBuf {
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => {
                normal.pop();
            }
            _ => normal.push(part),
        }
    }
    normal
}

/// `path` as seen from the folder `base`, with forward slashes. Both are absolute and normal.
pub fn relative(path: &Path, base: &Path) -> String {
    let shared = path.iter().zip(base).take_while(|(a, b)| a == b).count();
    let depth = base.iter().count();
    // A path that shares only the root is clearer as it is.
    if shared <= 1 && depth > 1 {
        return path.to_string_lossy().into_owned();
    }
    let mut parts = vec![Cow::Borrowed(".."); depth - shared];
    parts.extend(path.iter().skip(shared).map(OsStr::to_string_lossy));
    parts.join("/")
}
