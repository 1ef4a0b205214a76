//! Both sides and both alignments, seen from one side: the questions that judges ask.

use std::ops::Range;

use super::both_ways::Alignment;
use super::twins::Twin;
use crate::prose::compare::read::{Side, Word};
use crate::prose::compare::{Difference, Kind};

/// How far from the partner of its neighbour a word's replacement may stand.
const REACH: usize = 3;

/// Statements and words are indices. Unless a method says otherwise, it takes those of `from` and gives those of `to`.
#[derive(Clone, Copy)]
pub struct Direction<'a> {
    pub from: &'a Side<'a>,
    pub to: &'a Side<'a>,
    ahead: &'a Alignment,
    back: &'a Alignment,
}

impl<'a> Direction<'a> {
    pub fn new(
        from: &'a Side<'a>,
        to: &'a Side<'a>,
        ahead: &'a Alignment,
        back: &'a Alignment,
    ) -> Self {
        Self {
            from,
            to,
            ahead,
            back,
        }
    }

    pub fn reversed(self) -> Self {
        Self::new(self.to, self.from, self.back, self.ahead)
    }

    pub fn is_same(self, statement: usize) -> bool {
        self.ahead.statements[statement].twin.is_some()
    }

    /// It is gone from its place, but the other side has a copy of it that stood there before.
    pub fn is_only_copied(self, statement: usize) -> bool {
        matches!(self.ahead.statements[statement].twin, Some(Twin::Shared(_)))
    }

    /// The statements of `from` that the other side does not have word for word.
    pub fn changed(self) -> impl Iterator<Item = usize> {
        (0..self.from.statements.len()).filter(move |it| !self.is_same(*it))
    }

    pub fn changed_words(self) -> impl Iterator<Item = (usize, &'a Word)> {
        let words = self.changed().flat_map(move |it| self.from.words_of(it));
        words.map(move |at| (at, &self.from.words[at]))
    }

    pub fn counterparts(self, statement: usize) -> &'a [usize] {
        &self.ahead.statements[statement].counterparts
    }

    /// The words of its counterparts and of their lead-ins.
    pub fn counterpart_words(self, statement: usize) -> impl Iterator<Item = usize> + 'a {
        let counterparts = self.counterparts(statement).iter();
        let statements = counterparts.flat_map(move |it| self.to.with_lead_ins(*it));
        statements.flat_map(move |it| self.to.words_of(it))
    }

    pub fn partner(self, word: usize) -> Option<usize> {
        self.ahead.partners.get(word).copied().flatten()
    }

    /// Its partner, unless that is better explained by another statement.
    pub fn own_partner(self, word: usize) -> Option<usize> {
        let partner = self.partner(word)?;
        let source = self.back.partners[partner];
        let is_own = source
            .is_none_or(|it| self.from.words[it].statement == self.from.words[word].statement);
        is_own.then_some(partner)
    }

    /// It names something, its statement has changed, and no counterpart has it.
    pub fn is_lost(self, word: usize) -> bool {
        let Word { key, statement, .. } = self.from.words[word];
        key.is_some() && !self.is_same(statement) && self.partner(word).is_none()
    }

    /// The same for a word of `to`.
    pub fn is_new(self, word: usize) -> bool {
        self.reversed().is_lost(word)
    }

    /// The words that stand about where `words` would: near the partners of their nearest kept neighbours.
    pub fn facing(self, words: Range<usize>) -> Vec<usize> {
        let all = self.from.words_of(self.from.words[words.start].statement);
        let left = (all.start..words.start)
            .rev()
            .find_map(|at| self.partner(at));
        let right = (words.end..all.end).find_map(|at| self.partner(at));
        let mut facing = Vec::new();
        for anchor in left.into_iter().chain(right) {
            let all = self.to.words_of(self.to.words[anchor].statement);
            facing.extend(
                anchor.saturating_sub(REACH).max(all.start)..all.end.min(anchor + REACH + 1),
            );
        }
        facing.sort_unstable();
        facing.dedup();
        facing
    }

    /// `facing`, and the clauses that the other words of its clause have gone to.
    pub fn facing_clause(self, word: usize) -> Vec<usize> {
        let mut facing = self.facing(word..word + 1);
        let partners = self
            .from
            .clause_of(word)
            .filter_map(|it| self.own_partner(it));
        let mut clauses: Vec<_> = partners.map(|it| self.to.clause_of(it)).collect();
        clauses.dedup();
        facing.extend(clauses.into_iter().flatten());
        facing
    }

    /// Several words are new in the nearest text, so they may say what `statement` said.
    pub fn may_be_reworded(self, statement: usize) -> bool {
        let nearest = self.ahead.statements[statement].nearest.into_iter();
        let words = nearest.flat_map(|it| self.to.words_of(it));
        words.filter(|it| self.is_new(*it)).count() > 1
    }

    /// About `words`, which are in one statement.
    pub fn difference(self, kind: Kind, words: Range<usize>) -> Difference {
        let statement = self.from.words[words.start].statement;
        let clause = self.from.clause_of(words.start);
        let partner = words
            .clone()
            .chain(clause)
            .find_map(|at| self.own_partner(at));
        let nearest = partner.map(|it| self.to.words[it].statement);
        let mut difference = self.about_statement(kind, statement);
        difference.words = self.from.place_of(words);
        difference.nearest = nearest
            .map(|it| self.to.statements[it].place)
            .or(difference.nearest);
        difference
    }

    pub fn about_statement(self, kind: Kind, statement: usize) -> Difference {
        let place = self.from.statements[statement].place;
        Difference {
            kind,
            words: place,
            instead: None,
            statement: Some(place),
            nearest: self.ahead.statements[statement]
                .nearest
                .filter(|it| self.is_related(statement, *it))
                .map(|it| self.to.statements[it].place),
        }
    }

    /// `other` has some of the words of `statement`, or is so new that it may have taken its place.
    fn is_related(self, statement: usize, other: usize) -> bool {
        let own = &self.from.words[self.from.words_of(statement)];
        let words = self.to.named(self.to.words_of(other));
        let is_shared = |at: &usize| own.iter().any(|it| it.key == self.to.words[*at].key);
        let shared = words.clone().filter(is_shared).count();
        let new = words.clone().filter(|it| self.is_new(*it)).count();
        let is_its_rewrite = self.reversed().counterparts(other).first() == Some(&statement);
        is_its_rewrite || shared > 1 || 2 * (shared + new) > words.count()
    }

    /// `words` have become `instead`, which are words of `to`.
    pub fn replacement(self, kind: Kind, words: Range<usize>, instead: Range<usize>) -> Difference {
        let nearest = self.to.words[instead.start].statement;
        Difference {
            instead: Some(self.to.place_of(instead)),
            nearest: Some(self.to.statements[nearest].place),
            ..self.difference(kind, words)
        }
    }
}
