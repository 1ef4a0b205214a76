//! The form of the tables that `build.rs` writes and the counter reads.

/// A slot holds a rank in its low bits, and above them a part of the token's hash.
pub const RANK_MASK: u32 = (1 << 18) - 1;
pub const EMPTY: u32 = u32::MAX;

/// Characters per page of the class table.
pub const PAGE: usize = 256;

pub const LETTER: u8 = 1;
pub const NUMBER: u8 = 2;
pub const SPACE: u8 = 4;
pub const LINE_END: u8 = 8;
/// Marks and the letters without case are both `UPPER` and `LOWER`.
pub const UPPER: u8 = 16;
pub const LOWER: u8 = 32;

/// The first slot to try among `slots`, a power of two, and the tag. The same on every platform.
pub fn home(token: &[u8], slots: usize) -> (usize, u32) {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for &byte in token {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    let slot = (hash >> 44) as usize & (slots - 1);
    let tag = (hash >> 12) as u32 & !RANK_MASK;
    (slot, tag)
}
