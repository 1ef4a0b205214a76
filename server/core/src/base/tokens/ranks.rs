//! Byte-pair merging over a vocabulary that is compiled in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::layout::{EMPTY, RANK_MASK, home};

/// Up to this length, scanning for the best pair beats a heap.
const MAX_SHORT_BYTES: usize = 48;
const NO_TOKEN: u32 = u32::MAX;

pub struct Ranks {
    slots: &'static [[u8; 4]],
    starts: &'static [[u8; 4]],
    tokens: &'static [u8],
}

macro_rules! built {
    ($name:literal) => {
        Ranks {
            slots: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".slots"))
                .as_chunks()
                .0,
            starts: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".starts"))
                .as_chunks()
                .0,
            tokens: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".tokens")),
        }
    };
}

pub static CL100K: Ranks = built!("cl100k");
pub static O200K: Ranks = built!("o200k");

impl Ranks {
    /// The tokens of one piece of pre-split text.
    pub fn count(&self, piece: &[u8]) -> usize {
        if piece.len() == 1 || self.rank(piece) != NO_TOKEN {
            1
        } else if piece.len() <= MAX_SHORT_BYTES {
            self.merge_short(piece)
        } else {
            self.merge_long(piece)
        }
    }

    fn rank(&self, bytes: &[u8]) -> u32 {
        let (mut slot, tag) = home(bytes, self.slots.len());
        loop {
            let entry = u32::from_le_bytes(self.slots[slot]);
            if entry == EMPTY {
                return NO_TOKEN;
            }
            if entry & !RANK_MASK == tag && self.token(entry & RANK_MASK) == bytes {
                return entry & RANK_MASK;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    fn token(&self, rank: u32) -> &[u8] {
        let start = |rank: u32| u32::from_le_bytes(self.starts[rank as usize]) as usize;
        &self.tokens[start(rank)..start(rank + 1)]
    }

    fn merge_short(&self, piece: &[u8]) -> usize {
        let mut parts = piece.len();
        let mut starts: [u8; MAX_SHORT_BYTES + 1] = std::array::from_fn(|at| at as u8);
        // `pairs[n]` is the rank of part `n` joined to the next.
        let mut pairs = [NO_TOKEN; MAX_SHORT_BYTES];
        for (rank, pair) in pairs.iter_mut().zip(piece.windows(2)) {
            *rank = self.rank(pair);
        }
        while let Some(best) = best_pair(&pairs[..parts - 1]) {
            starts.copy_within(best + 2..=parts, best + 1);
            pairs.copy_within(best + 1..parts, best);
            parts -= 1;
            for part in best.saturating_sub(1)..(best + 1).min(parts - 1) {
                pairs[part] = self.rank(&piece[starts[part].into()..starts[part + 2].into()]);
            }
        }
        parts
    }

    fn merge_long(&self, piece: &[u8]) -> usize {
        // Each part's length stands at its first and at its last byte. No token is longer than 255 bytes.
        let mut lengths = vec![1_u8; piece.len()];
        let ranks = piece.windows(2).map(|pair| self.rank(pair));
        let mut pairs = PairQueue::new(ranks.chain([NO_TOKEN]).collect());
        let mut parts = piece.len();
        while let Some(start) = pairs.pop_best() {
            let middle = start + usize::from(lengths[start]);
            let end = middle + usize::from(lengths[middle]);
            lengths[start] = (end - start) as u8;
            lengths[end - 1] = lengths[start];
            pairs.set(start, NO_TOKEN);
            pairs.set(middle, NO_TOKEN);
            parts -= 1;
            if end < piece.len() {
                let next_end = end + usize::from(lengths[end]);
                pairs.set(start, self.rank(&piece[start..next_end]));
            }
            if start > 0 {
                let previous = start - usize::from(lengths[start - 1]);
                pairs.set(previous, self.rank(&piece[previous..end]));
            }
        }
        parts
    }
}

/// The first of the pairs with the lowest rank, if any is a token.
fn best_pair(ranks: &[u32]) -> Option<usize> {
    let (best, &rank) = ranks.iter().enumerate().min_by_key(|&(_, rank)| rank)?;
    (rank != NO_TOKEN).then_some(best)
}

/// The pairs of neighbouring parts in a long piece, each known by the offset of its first byte.
struct PairQueue {
    ranks: Vec<u32>,
    /// A rank above an offset, so that one comparison orders both. An entry is outdated if `ranks`
    /// says otherwise.
    heap: BinaryHeap<Reverse<u64>>,
}

impl PairQueue {
    const OFFSET_BITS: u32 = 40;

    fn new(ranks: Vec<u32>) -> Self {
        let mut entries = Vec::new();
        for (start, &rank) in ranks.iter().enumerate() {
            if rank != NO_TOKEN {
                entries.push(Self::entry(start, rank));
            }
        }
        Self {
            ranks,
            heap: entries.into(),
        }
    }

    fn entry(start: usize, rank: u32) -> Reverse<u64> {
        Reverse(u64::from(rank) << Self::OFFSET_BITS | start as u64)
    }

    fn set(&mut self, start: usize, rank: u32) {
        self.ranks[start] = rank;
        if rank != NO_TOKEN {
            self.heap.push(Self::entry(start, rank));
        }
    }

    /// The start of the first pair with the lowest rank.
    fn pop_best(&mut self) -> Option<usize> {
        while let Some(Reverse(entry)) = self.heap.pop() {
            let rank = (entry >> Self::OFFSET_BITS) as u32;
            let start = (entry & ((1 << Self::OFFSET_BITS) - 1)) as usize;
            if self.ranks[start] == rank {
                return Some(start);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_token_is_found_and_fits_a_length_byte() {
        for (ranks, size) in [(&CL100K, 100_256), (&O200K, 199_998)] {
            assert_eq!(ranks.starts.len(), size + 1);
            for rank in 0..size as u32 {
                let token = ranks.token(rank);
                assert_eq!(ranks.rank(token), rank);
                assert!(token.len() < 256);
            }
        }
    }
}
