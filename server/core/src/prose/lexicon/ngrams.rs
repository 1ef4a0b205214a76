//! The n-grams of a clause, and the form of the table in which the build script stores their weights.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A slot holds a weight in its low byte, and above it a part of the n-gram's hash.
pub const WEIGHT_MASK: u32 = 0xff;
pub const EMPTY: u32 = 0;

/// Weights are natural logarithms, counted in parts of this size.
pub const UNIT: i32 = 10;

/// So many letters stand for a word's stem.
const STEM: usize = 4;

/// A clause is the same whether or not it follows another.
pub fn without_joint<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    match words {
        ["and" | "but" | "so", rest @ ..] => rest,
        _ => words,
    }
}

/// For each word and then for the clause's end: the hashes of the word, its stem, and the pair, the triple and
/// the pair with a gap that end in it.
pub fn ngrams(words: &[&str], is_question: bool) -> impl Iterator<Item = [u64; 5]> {
    let hash = |text: &str, seed: u64| xxh3_64_with_seed(text.as_bytes(), seed);
    let end = if is_question { "?" } else { "." };
    // A word is hashed with the hash of those before it as the seed. These seeds stand for the clause's start.
    let (mut last, mut last_but_one, mut last_pair) = (1, 2, 3);
    words.iter().copied().chain([end]).map(move |word| {
        let alone = hash(word, 0);
        let stem = hash(word.get(..STEM).unwrap_or(word), 4);
        let pair = hash(word, last);
        let triple = hash(word, last_pair);
        let pair_with_gap = hash(word, !last_but_one);
        (last_but_one, last, last_pair) = (last, alone, pair);
        [alone, stem, pair, triple, pair_with_gap]
    })
}

/// The first slot to try among `slots`, and the tag, which is never `EMPTY`.
pub fn home(ngram: u64, slots: usize) -> (usize, u32) {
    let slot = (ngram >> 32) as usize % slots;
    let tag = (ngram as u32 | 1 << 31) & !WEIGHT_MASK;
    (slot, tag)
}
