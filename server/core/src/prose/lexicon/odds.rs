//! How much more a clause is like the examples of small talk than like the meaningful ones: naive Bayes over n-grams.
//!
//! The build script counts the sentences in `vocabulary/examples`.

use super::ngrams::{EMPTY, UNIT, WEIGHT_MASK, home, ngrams};

static TABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/odds"));

/// What an unknown word counts against small talk, since it is likely to name a part of the work.
const UNKNOWN_WORD: i32 = -2 * UNIT;
/// A stretch of words with less than this is about the work.
const MIN_STRETCH: i32 = -10 * UNIT;

/// The odds for small talk, as a natural logarithm. `None` if some stretch of the words speaks against it,
/// however warm the rest is.
pub fn odds(words: &[&str], is_question: bool) -> Option<i32> {
    let mut total = 0;
    // The lowest sum of a stretch that ends at this word.
    let mut stretch = 0;
    for ngrams in ngrams(words, is_question) {
        let is_known = weight(ngrams[0]).is_some();
        let own = if is_known { 0 } else { UNKNOWN_WORD };
        let sum = own + ngrams.into_iter().filter_map(weight).sum::<i32>();
        total += sum;
        stretch = (stretch + sum).min(0);
        if stretch < MIN_STRETCH {
            return None;
        }
    }
    Some(total / UNIT)
}

/// Some example has each of these words.
pub fn are_known(words: &[&str]) -> bool {
    ngrams(words, false).all(|[word, ..]| weight(word).is_some())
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
