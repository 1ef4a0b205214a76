use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

/// Values by path, shared between threads, and forgotten when there are too many.
pub struct Cache<T>(Mutex<FxHashMap<PathBuf, T>>);

/// For values that take a search to make. Threads that want the same one wait for it.
pub type SearchCache<T> = Cache<Arc<OnceLock<Arc<T>>>>;

impl<T: Clone> Cache<T> {
    const MAX_ENTRIES: usize = 4096;

    pub fn new() -> Self {
        Self(Mutex::default())
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<PathBuf, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, path: &Path) -> Option<T> {
        self.lock().get(path).cloned()
    }

    pub fn put(&self, path: &Path, value: T) -> T {
        let mut map = self.lock();
        if map.len() >= Self::MAX_ENTRIES {
            map.clear();
        }
        map.insert(path.into(), value.clone());
        value
    }
}

impl<T> SearchCache<T> {
    pub fn get_or_search(&self, root: &Path, search: impl FnOnce() -> T) -> Arc<T> {
        let slot = Arc::clone(self.lock().entry(root.into()).or_default());
        Arc::clone(slot.get_or_init(|| Arc::new(search())))
    }
}
