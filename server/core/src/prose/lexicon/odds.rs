//! How much more a clause is like the examples of small talk than like the meaningful ones: naive Bayes over n-grams.
//!
//! The build script counts the sentences in `vocabulary/examples`.

use super::file::words as lists;
use super::ngrams::{EMPTY, UNIT, WEIGHT_MASK, home, ngrams, without_joint};

static TABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/odds"));

/// What an unknown word counts against small talk, since it is likely to name a part of the work.
const UNKNOWN_WORD: i32 = -2 * UNIT;
/// A stretch of words with less than this is about the work.
const MIN_STRETCH: i32 = -10 * UNIT;

/// The odds for small talk, as a natural logarithm. `None` if some stretch of the words speaks against it,
/// however warm the rest is.
pub fn odds(words: &[&str], is_question: bool) -> Option<i32> {
    let words = without_joint(words);
    let mut total = 0;
    // The lowest sum of a stretch that ends at this word.
    let mut stretch = 0;
    for (ngrams, previous) in ngrams(words, is_question).zip([""].iter().chain(words)) {
        let weights = ngrams.map(weight);
        let [word, _, _, triple, _] = weights;
        // A negation turns warm words round, unless small talk has it between the same two words.
        if lists().negates(previous) && triple.is_none_or(|weight| weight <= 0) {
            return None;
        }
        let penalty = if word.is_some() { 0 } else { UNKNOWN_WORD };
        let sum = penalty + weights.into_iter().flatten().sum::<i32>();
        total += sum;
        stretch = (stretch + sum).min(0);
        if stretch < MIN_STRETCH {
            return None;
        }
    }
    Some(total / UNIT)
}

/// `None` if no example has this n-gram.
fn weight(ngram: u64) -> Option<i32> {
    let (slots, _) = TABLE.as_chunks();
    let (first, tag) = home(ngram, slots.len());
    let probed = slots[first..].iter().chain(slots);
    let mut taken = probed
        .map(|bytes| u32::from_le_bytes(*bytes))
        .take_while(|slot| *slot != EMPTY);
    let slot = taken.find(|slot| slot & !WEIGHT_MASK == tag)?;
    Some(i32::from(slot as i8))
}
