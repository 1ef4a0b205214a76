//! What is known of the ids and texts read so far, in a fixed amount of memory.

use std::hash::{Hash, Hasher};
use std::mem;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

/// At least so many are remembered. Two tables of this size take 26 MB.
const MAX_KEYS: usize = 450_000;

/// Three numbers for each key, all 0 at first.
#[derive(Default)]
pub struct Memory {
    newer: FxHashMap<u64, [u32; 3]>,
    older: FxHashMap<u64, [u32; 3]>,
}

impl Memory {
    pub fn get(&self, key: impl Hash) -> Option<[u32; 3]> {
        let key = hash(key);
        self.newer.get(&key).or(self.older.get(&key)).copied()
    }

    pub fn entry(&mut self, key: impl Hash) -> &mut [u32; 3] {
        if self.newer.len() >= MAX_KEYS {
            mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
        }
        let key = hash(key);
        let earlier = || self.older.get(&key).copied().unwrap_or_default();
        self.newer.entry(key).or_insert_with(earlier)
    }

    /// True only the first time for each key.
    pub fn is_new(&mut self, key: impl Hash) -> bool {
        mem::replace(&mut self.entry(key)[0], 1) == 0
    }
}

fn hash(key: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    key.hash(&mut hasher);
    hasher.finish()
}
