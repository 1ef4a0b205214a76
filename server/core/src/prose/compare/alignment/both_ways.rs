//! Aligns statements and then words, from each side to the other.

use super::partners;
use super::statements::{Found, MAX_COUNTERPARTS, Search};
use super::twins::twins;
use crate::prose::compare::read::Side;

/// From one side to the other.
pub struct Alignment {
    pub(super) statements: Vec<Found>,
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
        let mut search = Search::new(from, to, own_files, &twins);
        let twins = twins.into_iter().enumerate();
        Self {
            statements: twins.map(|(at, twin)| search.find(at, twin)).collect(),
            partners: vec![None; from.words.len()],
        }
    }

    /// A short statement finds the long one that it went into more easily than the other way round.
    fn adopt(&mut self, reverse: &Self) {
        for (statement, found) in reverse.statements.iter().enumerate() {
            let Some(&best) = found.counterparts.first().filter(|_| found.twin.is_none()) else {
                continue;
            };
            let own = &mut self.statements[best].counterparts;
            if own.len() < MAX_COUNTERPARTS && !own.contains(&statement) {
                own.push(statement);
            }
        }
    }

    fn find_partners(&mut self, from: &Side, to: &Side) {
        let statements = self.statements.iter().enumerate();
        for (statement, found) in statements.filter(|(_, it)| it.twin.is_none()) {
            for word in from.named(from.words_of(statement)) {
                self.partners[word] = partners::best(from, word, to, &found.counterparts);
            }
        }
    }
}
