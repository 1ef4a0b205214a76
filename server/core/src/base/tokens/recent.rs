//! The counts of the pieces that a thread has met lately.
//!
//! Most pieces of a text are a few thousand common words. Finding one here takes one look at a small
//! table, where the vocabulary takes three at large ones, or a merge.

use xxhash_rust::xxh3::xxh3_128;

use super::ranks::Ranks;

/// An entry has the bytes of a piece, and in its last byte their number and the count of tokens.
/// A longer piece has 120 bits of its hash there, which no two share by chance, and 0 for the number.
const MAX_PIECE_BYTES: usize = 15;
const LENGTH_SHIFT: u32 = 120;
const COUNT_SHIFT: u32 = 124;
const MAX_COUNT: usize = 15;
const SLOT_BITS: u32 = 15;

pub struct RecentPieces {
    ranks: &'static Ranks,
    /// A piece has one slot, and takes it from whichever was there.
    entries: Vec<u128>,
}

impl RecentPieces {
    pub fn new(ranks: &'static Ranks) -> Self {
        let entries = vec![0; 1 << SLOT_BITS];
        Self { ranks, entries }
    }

    /// The tokens of the piece that is the first `length` bytes of `text`.
    pub fn count(&mut self, text: &[u8], length: usize) -> usize {
        if length == 1 {
            return 1;
        }
        let key = key(text, length);
        let entry = &mut self.entries[slot(key)];
        if *entry & low_bits(COUNT_SHIFT) == key {
            return (*entry >> COUNT_SHIFT) as usize;
        }
        let tokens = self.ranks.count(&text[..length]);
        if tokens <= MAX_COUNT {
            *entry = key | (tokens as u128) << COUNT_SHIFT;
        }
        tokens
    }
}

fn key(text: &[u8], length: usize) -> u128 {
    match text.first_chunk() {
        Some(window) if length <= MAX_PIECE_BYTES => {
            let bytes = u128::from_le_bytes(*window) & low_bits(8 * length as u32);
            bytes | (length as u128) << LENGTH_SHIFT
        }
        _ => xxh3_128(&text[..length]) & low_bits(LENGTH_SHIFT),
    }
}

fn low_bits(count: u32) -> u128 {
    (1 << count) - 1
}

fn slot(key: u128) -> usize {
    let folded = key as u64 ^ ((key >> 64) as u64).rotate_left(29);
    (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}
