//! Paths as people write and read them.

use std::path::{Component, Path, PathBuf};

/// Longer text is no path that anybody wrote, and looking at each folder of it would take quadratic time.
const LONGEST_PATH: usize = 1024;

/// Whether `written` names another machine, as `//host/share` does. Windows would log in there just to look at it.
fn is_remote(written: &str) -> bool {
    matches!(
        written.as_bytes(),
        [b'/' | b'\\', b'/' | b'\\', ..] | [b'/' | b'\\', b'?', b'?', ..]
    )
}

/// Where a path from a file's text leads, starting at `folder`. Every such path goes through here.
pub fn resolve(folder: &Path, written: &str) -> Option<PathBuf> {
    (written.len() <= LONGEST_PATH && !is_remote(written)).then(|| normalize(&folder.join(written)))
}

/// `path` without `.` and `..`, without asking the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            _ => normal.push(part),
        }
    }
    normal
}

/// `path` as seen from the folder `base`, with forward slashes. Both are absolute and normal.
pub fn relative(path: &Path, base: &Path) -> String {
    let shared = path.iter().zip(base).take_while(|(a, b)| a == b).count();
    if shared <= 1 && base.iter().count() > 1 {
        return path.to_string_lossy().into_owned();
    }
    let up = base.iter().skip(shared).map(|_| "..".into());
    up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}
