//! Byte-pair merging over a vocabulary that is compiled in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::layout::{EMPTY, RANK_MASK, home};

/// Up to this length, scanning for the best pair beats a heap.
const SHORT: usize = 48;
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
        } else if piece.len() <= SHORT {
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
        let mut starts: [u8; SHORT + 1] = std::array::from_fn(|at| at as u8);
        // `pairs[n]` is the rank of part `n` joined to the next.
        let mut pairs = [NO_TOKEN; SHORT];
        for (rank, pair) in pairs.iter_mut().zip(piece.windows(2)) {
            *rank = self.rank(pair);
        }
        while let Some((best, &rank)) = pairs[..parts - 1]
            .iter()
            .enumerate()
            .min_by_key(|&(_, rank)| rank)
            && rank != NO_TOKEN
        {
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
        let mut pairs: Vec<u32> = piece
            .windows(2)
            .map(|pair| self.rank(pair))
            .chain([NO_TOKEN])
            .collect();
        let key = |rank: u32, at: usize| Reverse(u64::from(rank) << 40 | at as u64);
        let mergeable = pairs
            .iter()
            .enumerate()
            .filter(|(_, rank)| **rank != NO_TOKEN);
        let mut queue: BinaryHeap<_> = mergeable.map(|(at, rank)| key(*rank, at)).collect();
        let mut parts = piece.len();
        while let Some(Reverse(best)) = queue.pop() {
            let (rank, start) = ((best >> 40) as u32, (best & ((1 << 40) - 1)) as usize);
            if pairs[start] != rank {
                continue;
            }
            let middle = start + usize::from(lengths[start]);
            let end = middle + usize::from(lengths[middle]);
            (lengths[start], lengths[end - 1]) = ((end - start) as u8, (end - start) as u8);
            (pairs[start], pairs[middle]) = (NO_TOKEN, NO_TOKEN);
            parts -= 1;
            let with_next = lengths
                .get(end)
                .map(|&length| start..end + usize::from(length));
            let with_previous = start
                .checked_sub(1)
                .map(|last| start - usize::from(lengths[last])..end);
            for pair in with_next.into_iter().chain(with_previous) {
                let at = pair.start;
                pairs[at] = self.rank(&piece[pair]);
                queue.extend((pairs[at] != NO_TOKEN).then(|| key(pairs[at], at)));
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_token_is_found_and_fits_a_length_byte() {
        for (ranks, size) in [(&CL100K, 100_256), (&O200K, 199_998)] {
            assert_eq!(ranks.starts.len(), size + 1);
            assert!(
                (0..size as u32)
                    .all(|rank| ranks.rank(ranks.token(rank)) == rank
                        && ranks.token(rank).len() < 256)
            );
        }
    }
}
