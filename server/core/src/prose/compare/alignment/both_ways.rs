//! Aligns statements and then words, from each side to the other.

use super::partners;
use super::statements::{MAX_COUNTERPARTS, Search, twins};
use crate::prose::compare::read::Side;

/// From one side to the other.
pub struct Alignment {
    /// For each statement, whether the other side has it word for word.
    pub(super) is_same: Vec<bool>,
    /// For each statement, those of the other side that say some of it, the best first.
    pub(super) counterparts: Vec<Vec<usize>>,
    /// For each statement, the one to show beside it, however little they share.
    pub(super) nearest: Vec<Option<usize>>,
    /// For each word of a changed statement, the same word in one of its counterparts.
    pub(super) partners: Vec<Option<usize>>,
}

/// Forwards and backwards. `successors` has, for each file of `before`, the one of `after` that took its place.
pub fn align(before: &Side, after: &Side, successors: &[Option<usize>]) -> [Alignment; 2] {
    let mut predecessors = vec![None; after.documents.len()];
    for (index, successor) in successors.iter().enumerate() {
        if let Some(slot) = successor.and_then(|it| predecessors.get_mut(it)) {
            *slot = Some(index);
        }
    }
    let mut forwards = Alignment::of_statements(before, after, successors);
    let mut backwards = Alignment::of_statements(after, before, &predecessors);
    forwards.adopt(&backwards);
    backwards.adopt(&forwards);
    forwards.find_partners(before, after);
    backwards.find_partners(after, before);
    [forwards, backwards]
}

impl Alignment {
    /// `own_files` has, for each file of `from`, the one of `to` where its text is looked for first.
    fn of_statements(from: &Side, to: &Side, own_files: &[Option<usize>]) -> Self {
        let twins = twins(from, to, own_files);
        let mut search = Search::new(from, to, own_files);
        let found = twins
            .iter()
            .enumerate()
            .map(|(statement, twin)| search.find(statement, *twin));
        let (counterparts, nearest) = found.unzip();
        Self {
            is_same: twins.iter().map(Option::is_some).collect(),
            counterparts,
            nearest,
            partners: vec![None; from.words.len()],
        }
    }

    /// A short statement finds the long one that it went into more easily than the other way round.
    fn adopt(&mut self, reverse: &Self) {
        for (statement, found) in reverse.counterparts.iter().enumerate() {
            let Some(&best) = found.first().filter(|_| !reverse.is_same[statement]) else {
                continue;
            };
            let own = &mut self.counterparts[best];
            if own.len() < MAX_COUNTERPARTS && !own.contains(&statement) {
                own.push(statement);
            }
        }
    }

    fn find_partners(&mut self, from: &Side, to: &Side) {
        for (statement, counterparts) in self.counterparts.iter().enumerate() {
            for word in from
                .named(from.words_of(statement))
                .filter(|_| !self.is_same[statement])
            {
                self.partners[word] = partners::best(from, word, to, counterparts);
            }
        }
    }
}
