//! The counts of the short pieces that a thread has met lately.
//!
//! Most pieces of a text are a few thousand common words. Finding one here takes one look at a small
//! table, where the vocabulary takes three at large ones, or a merge.

use super::ranks::Ranks;

/// An entry has the bytes of a piece, and in its last byte their number and the count of tokens.
const MAX_PIECE_BYTES: usize = 15;
const LENGTH_SHIFT: u32 = 120;
const COUNT_SHIFT: u32 = 124;
const SLOT_BITS: u32 = 14;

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
        let Some(window) = text
            .first_chunk()
            .filter(|_| (2..=MAX_PIECE_BYTES).contains(&length))
        else {
            return self.ranks.count(&text[..length]);
        };
        let bytes = u128::from_le_bytes(*window) & ((1 << (8 * length)) - 1);
        let key = bytes | (length as u128) << LENGTH_SHIFT;
        let entry = &mut self.entries[slot(key)];
        if *entry & ((1 << COUNT_SHIFT) - 1) != key {
            *entry = key | (self.ranks.count(&text[..length]) as u128) << COUNT_SHIFT;
        }
        (*entry >> COUNT_SHIFT) as usize
    }
}

fn slot(key: u128) -> usize {
    let folded = key as u64 ^ ((key >> 64) as u64).rotate_left(29);
    (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}
