//! How far apart two spellings are.

use std::borrow::Cow;

const MAX_WORD_BYTES: usize = 64;
/// Two edits change the length by no more, unless they bring in very wide characters.
const MAX_LENGTH_DIFFERENCE: usize = 4;

/// Edits and transpositions between two words, ignoring case. Past two it may be any larger
/// number, and long words are never near.
pub fn distance(a: &str, b: &str) -> usize {
    if a.len().max(b.len()) > MAX_WORD_BYTES || a.len().abs_diff(b.len()) > MAX_LENGTH_DIFFERENCE {
        return usize::MAX;
    }
    // One edit brings in at most one new letter, which rules out most pairs at little cost.
    let in_a = letter_set(a);
    let in_b = letter_set(b);
    if (in_a & !in_b).count_ones() > 2 || (in_b & !in_a).count_ones() > 2 {
        return usize::MAX;
    }
    strsim::osa_distance(&lower_case(a), &lower_case(b))
}

/// One bit for each ASCII letter in either case. Digits and signs share those bits.
fn letter_set(word: &str) -> u32 {
    let mut set = 0;
    for byte in word.bytes().filter(u8::is_ascii) {
        set |= 1 << (byte % 32);
    }
    set
}

fn lower_case(word: &str) -> Cow<'_, str> {
    if word.is_ascii() && !word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return Cow::Borrowed(word);
    }
    Cow::Owned(word.to_lowercase())
}
