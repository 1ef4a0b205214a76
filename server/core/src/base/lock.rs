use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread that panics leaves at worst a cache unfilled, so the value stays usable.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
