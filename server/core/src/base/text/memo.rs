//! A cache of bounded size for results that depend only on a text.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

/// The results of one pure function of a text. After a keystroke, nearly every paragraph is as it was.
/// Past `MAX_ENTRIES` it starts afresh.
#[derive(Debug, Default)]
pub struct Memo<T, const MAX_ENTRIES: usize = 14_000>(RwLock<FxHashMap<Key, T>>);

/// Texts are known by a hash of 128 bits, which no two share by chance. Comparing with a stored copy
/// would read each text twice.
type Key = (u128, u64);

impl<T: Clone, const MAX_ENTRIES: usize> Memo<T, MAX_ENTRIES> {
    pub fn get(&self, text: &str, compute: impl FnOnce(&str) -> T) -> T {
        let key = (xxh3_128(text.as_bytes()), 0);
        self.recall(key).unwrap_or_else(|| {
            let result = compute(text);
            self.remember(key, result.clone());
            result
        })
    }

    /// For a function that also depends on some `circumstances`, and that may fail.
    pub fn try_get<E>(
        &self,
        text: &str,
        circumstances: &impl Hash,
        compute: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let mut hasher = DefaultHasher::new();
        circumstances.hash(&mut hasher);
        let key = (xxh3_128(text.as_bytes()), hasher.finish());
        if let Some(result) = self.recall(key) {
            return Ok(result);
        }
        let result = compute()?;
        self.remember(key, result.clone());
        Ok(result)
    }

    fn recall(&self, key: Key) -> Option<T> {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        known.get(&key).cloned()
    }

    fn remember(&self, key: Key, result: T) {
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MAX_ENTRIES {
            known.clear();
        }
        known.insert(key, result);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_remembers_until_it_is_full() {
        let memo = Memo::<_, 3>::default();
        assert_eq!([memo.get("a", |_| 1), memo.get("a", |_| 2)], [1, 1]);
        for number in 0..3 {
            memo.get(&number.to_string(), |_| 0);
        }
        assert_eq!(memo.get("a", |_| 2), 2);
    }

    #[test]
    fn other_circumstances_and_failures_are_computed_anew() {
        let memo = Memo::<_, 3>::default();
        assert_eq!(memo.try_get("a", &1, || Err(())), Err::<u8, _>(()));
        let get = |circumstances: u8, result: u8| {
            memo.try_get("a", &circumstances, || Ok::<_, ()>(result))
        };
        assert_eq!(
            [get(1, 10), get(1, 11), get(2, 12)],
            [Ok(10), Ok(10), Ok(12)]
        );
    }
}
