//! Finds the few codes that a word may have been meant as, so that it is not compared with all.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::entry::Entry;
use crate::base::text::words;

/// Of the codes that share a key, so many are compared.
const MAX_OF_A_KEY: usize = 16;
const MAX_WORD_BYTES: usize = 64;
const MAX_WORDS_OF_A_MEANING: usize = 6;
/// So many letters make the start of a code or a word.
const START_LENGTH: usize = 4;

/// The hashes of keys, each with the index of an entry that has it. Sorted.
#[derive(Debug)]
pub struct Lookalikes(Vec<(u32, u32)>);

impl Lookalikes {
    pub fn new(entries: &[Arc<Entry>]) -> Self {
        let mut keys = Vec::new();
        for (index, entry) in (0..).zip(entries) {
            let (code, meaning) = (entry.code.to_lowercase(), entry.meaning.to_lowercase());
            let hashes = spelling_keys(&code)
                .chain(word_keys(&code))
                .chain(word_keys(&meaning));
            keys.extend(hashes.map(|hash| (hash, index)));
        }
        keys.sort_unstable();
        keys.dedup();
        Self(keys)
    }

    /// The indices of the entries that share a key with `word`, in order.
    pub fn of(&self, word: &str) -> Vec<usize> {
        let word = word[..word.floor_char_boundary(MAX_WORD_BYTES)].to_lowercase();
        let mut indices = Vec::new();
        for hash in spelling_keys(&word).chain(word_keys(&word)) {
            let first = self.0.partition_point(|(other, _)| *other < hash);
            let same = self.0[first..]
                .iter()
                .take_while(|(other, _)| *other == hash);
            indices.extend(same.take(MAX_OF_A_KEY).map(|(_, index)| *index as usize));
        }
        indices.sort_unstable();
        indices.dedup();
        indices
    }
}

/// The word, and the word without each of its letters. Two words one typo apart share one of these.
fn spelling_keys(word: &str) -> impl Iterator<Item = u32> {
    let word = word.strip_prefix("e-").unwrap_or(word);
    (0..=word.len()).map(move |left_out| {
        let bytes = word.bytes().enumerate().filter(|(at, _)| *at != left_out);
        hash(bytes.map(|(_, byte)| byte))
    })
}

/// The whole text, its start, and its first words.
fn word_keys(text: &str) -> impl Iterator<Item = u32> {
    let start = &text[..text.floor_char_boundary(START_LENGTH)];
    let parts = [text, start]
        .into_iter()
        .chain(words(text).take(MAX_WORDS_OF_A_MEANING));
    parts.map(|part| hash(part.bytes()))
}

fn hash(bytes: impl Iterator<Item = u8>) -> u32 {
    let mut hasher = FxHasher::default();
    bytes.for_each(|byte| byte.hash(&mut hasher));
    (hasher.finish() >> 32) as u32
}
