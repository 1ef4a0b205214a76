//! A cache of bounded size for results that depend only on a text.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// Past this it starts afresh.
const MAX_BYTES: usize = 2 << 20;
/// What the map spends on an entry besides its text.
const ENTRY_BYTES: usize = 80;

/// The results of one pure function of a text. After a keystroke, nearly every paragraph is as it was.
#[derive(Debug, Default)]
pub struct Memo<T>(RwLock<Known<T>>);

#[derive(Debug, Default)]
struct Known<T> {
    results: FxHashMap<Box<str>, T>,
    bytes: usize,
}

impl<T: Copy + Default> Memo<T> {
    pub fn get(&self, text: &str, compute: impl FnOnce(&str) -> T) -> T {
        if let Some(result) = self.recall(text) {
            return result;
        }
        let result = compute(text);
        self.remember(text, result);
        result
    }

    fn recall(&self, text: &str) -> Option<T> {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        known.results.get(text).copied()
    }

    fn remember(&self, text: &str, result: T) {
        let bytes = text.len() + ENTRY_BYTES;
        if bytes > MAX_BYTES / 2 {
            return;
        }
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if known.bytes + bytes > MAX_BYTES {
            *known = Known::default();
        }
        known.bytes += bytes;
        known.results.insert(text.into(), result);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_remembers_until_it_is_full() {
        let memo = Memo::default();
        assert_eq!([memo.get("a", |_| 1), memo.get("a", |_| 2)], [1, 1]);
        for letter in ["b", "c", "d"] {
            memo.get(&letter.repeat(MAX_BYTES / 3), |_| 0);
        }
        assert_eq!(memo.get("a", |_| 2), 2);
    }
}
