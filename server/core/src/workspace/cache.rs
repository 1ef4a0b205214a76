use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::base::locked;

/// Values by path, shared between threads, and forgotten when there are too many.
pub struct Cache<T> {
    values: Mutex<FxHashMap<PathBuf, T>>,
    limit: usize,
}

impl<T: Clone> Cache<T> {
    pub fn with_limit(limit: usize) -> Self {
        Self {
            values: Mutex::default(),
            limit,
        }
    }

    pub fn get(&self, path: &Path) -> Option<T> {
        locked(&self.values).get(path).cloned()
    }

    /// Other threads wait for `make`, so that they do not all do the same work.
    pub fn get_or_put(&self, path: &Path, make: impl FnOnce() -> T) -> T {
        let mut values = locked(&self.values);
        values.entry(path.into()).or_insert_with(make).clone()
    }

    pub fn put(&self, path: &Path, value: T) -> T {
        let mut values = locked(&self.values);
        if values.len() >= self.limit {
            values.clear();
        }
        values.insert(path.into(), value.clone());
        value
    }
}
