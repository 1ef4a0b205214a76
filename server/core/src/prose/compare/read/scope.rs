//! How far the negations of a statement reach.

use super::words::{Break, Polarity, Word};
use crate::prose::lexicon::Sense;

/// A clause of so few words may be one of a list: "Keys, tokens and passwords are never logged."
const MAX_ITEM_WORDS: usize = 3;

fn clauses(words: &mut [Word]) -> impl DoubleEndedIterator<Item = &mut [Word]> {
    words.chunk_by_mut(|_, next| next.after == Break::None)
}

/// The comma that ends a condition parts more than one in a list does.
pub fn close_conditions(words: &mut [Word]) {
    let mut is_open = false;
    for clause in clauses(words) {
        let length = clause.len();
        let first = &mut clause[0];
        if is_open && !first.has(Sense::And) && length >= MAX_ITEM_WORDS {
            first.after = Break::Hard;
        }
        if first.after == Break::Hard {
            is_open = first.opens_condition();
        }
    }
}

/// `base` is the polarity that the statement has from its lead-in.
pub fn mark_polarity(words: &mut [Word], base: Polarity) {
    let mut carried = base;
    let mut follows_label = false;
    for clause in clauses(words) {
        // "Never:" reaches over its colon.
        if clause[0].after == Break::Hard && !follows_label {
            carried = base;
        }
        if clause.iter().any(Word::is_negative) {
            carried = Polarity::Unclear;
        }
        let mut polarity = carried;
        for word in clause.iter_mut() {
            word.polarity = polarity;
            if word.has(Sense::Not) {
                polarity = Polarity::Negated;
            }
        }
        follows_label = clause.last().is_some_and(Word::is_negative) && clause.len() == 1;
    }
    mark_subjects(words);
}

/// The short clauses before "… are not logged" or "(never)" may be what is negated.
fn mark_subjects(words: &mut [Word]) {
    let mut reaches_back = false;
    for clause in clauses(words).rev() {
        reaches_back &= clause.len() <= MAX_ITEM_WORDS;
        for word in clause.iter_mut() {
            if reaches_back && word.polarity == Polarity::Plain {
                word.polarity = Polarity::Unclear;
            }
        }
        let first_named = clause.iter().position(|it| it.key.is_some());
        if let Some(negative) = clause.iter().position(Word::is_negative) {
            reaches_back |= first_named.is_none_or(|first| first < negative);
        }
        reaches_back &= clause[0].after != Break::Hard || first_named.is_none();
    }
}
