//! Finds the counterparts of a statement by the words that they share. Rare words count most.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::twins::Twin;
use crate::prose::compare::read::Side;
use crate::prose::lexicon::Sense;
use crate::prose::lexicon::meaning::Key;

/// Of the statements with a common word, only so many around the expected place are tried. That
/// keeps the time linear.
const MAX_CANDIDATES: usize = 24;
/// One sentence may become a list.
pub const MAX_COUNTERPARTS: usize = 12;
/// Statements so near each other may be halves of one.
const NEAR: usize = 2;
/// A statement far from the expected place has to share this much.
const MIN_FAR_SHARE: f64 = 0.4;

/// The statements of `to` that have each word, in order.
#[derive(Default)]
struct Index(FxHashMap<Key, Vec<usize>>);

impl Index {
    fn add(&mut self, side: &Side, statement: usize) {
        for key in keys(side, statement) {
            self.0.entry(key).or_default().push(statement);
        }
    }

    fn count(&self, key: Key) -> usize {
        self.0.get(&key).map_or(0, Vec::len)
    }

    fn around(&self, key: Key, expected: usize) -> &[usize] {
        let all = self.0.get(&key).map_or(&[][..], Vec::as_slice);
        let middle = all.partition_point(|it| *it < expected);
        let start = middle.saturating_sub(MAX_CANDIDATES / 2);
        &all[start..all.len().min(start + MAX_CANDIDATES)]
    }
}

/// Each once.
fn keys(side: &Side, statement: usize) -> Vec<Key> {
    let words = &side.words[side.words_of(statement)];
    let mut keys: Vec<Key> = words.iter().filter_map(|word| word.key).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// What the other side has of one statement.
pub struct Found {
    pub twin: Option<Twin>,
    /// The statements that say some of it, the best first.
    pub counterparts: Vec<usize>,
    /// The one to show beside it, however little they share.
    pub nearest: Option<usize>,
}

/// It is asked about each statement of `from` in turn.
pub struct Search<'a> {
    from: &'a Side<'a>,
    to: &'a Side<'a>,
    own_files: &'a [Option<usize>],
    /// Only a statement that is new can be the rewrite of one that has gone.
    changed: Index,
    all: Index,
    is_changed: Vec<bool>,
    /// Where the last statement was found.
    expected: usize,
}

/// The shared words of a candidate, with their weights.
type Shared = Vec<(Key, f64)>;

impl<'a> Search<'a> {
    pub fn new(
        from: &'a Side<'a>,
        to: &'a Side<'a>,
        own_files: &'a [Option<usize>],
        twins: &[Option<Twin>],
    ) -> Self {
        let mut is_changed = vec![true; to.statements.len()];
        for twin in twins {
            if let Some(Twin::Own(at)) = *twin {
                is_changed[at] = false;
            }
        }
        let mut search = Self {
            from,
            to,
            own_files,
            changed: Index::default(),
            all: Index::default(),
            is_changed,
            expected: 0,
        };
        for statement in 0..to.statements.len() {
            search.all.add(to, statement);
            if search.is_changed[statement] {
                search.changed.add(to, statement);
            }
        }
        search
    }

    pub fn find(&mut self, statement: usize, twin: Option<Twin>) -> Found {
        self.follow_file(statement);
        let mut counterparts = match twin {
            Some(Twin::Own(twin)) => vec![twin],
            _ => self.counterparts(statement),
        };
        let mut twin = twin;
        if let Some(Twin::Shared(copy)) = twin {
            // A copy elsewhere must not hide how this one was rewritten.
            if self.has_most_words(statement, &counterparts) {
                twin = None;
            } else {
                counterparts = vec![copy];
            }
        }
        let best = counterparts.first().copied();
        if !matches!(twin, Some(Twin::Shared(_))) {
            self.expected = best.unwrap_or(self.expected);
        }
        Found {
            twin,
            counterparts,
            nearest: best.or_else(|| self.nearest(statement)),
        }
    }

    fn has_most_words(&self, statement: usize, counterparts: &[usize]) -> bool {
        let own = keys(self.from, statement);
        let others: Vec<Key> = counterparts
            .iter()
            .flat_map(|it| keys(self.to, *it))
            .collect();
        2 * own.iter().filter(|key| others.contains(key)).count() > own.len()
    }

    /// The first statement of a file is expected at the start of its own file on the other side.
    fn follow_file(&mut self, statement: usize) {
        let file_of = |at: usize| self.from.statements[at].place.file;
        let is_first = statement == 0 || file_of(statement - 1) != file_of(statement);
        if let Some(own) = self.own_files[file_of(statement)].filter(|_| is_first) {
            self.expected = self.to.statements.partition_point(|it| it.place.file < own);
        }
    }

    fn weight(&self, key: Key) -> f64 {
        1.0 / (self.all.count(key).max(1) as f64).sqrt()
    }

    fn candidates(&self, index: &Index, keys: &[Key]) -> BTreeMap<usize, Shared> {
        let mut candidates: BTreeMap<usize, Shared> = BTreeMap::new();
        for &key in keys {
            for &candidate in index.around(key, self.expected) {
                candidates
                    .entry(candidate)
                    .or_default()
                    .push((key, self.weight(key)));
            }
        }
        candidates
    }

    /// Of two that share as much, the one wins that stands at the expected place, or is negated if `statement` is.
    fn best(
        &self,
        statement: usize,
        candidates: &BTreeMap<usize, Shared>,
        admits: impl Fn(usize, &Shared) -> bool,
    ) -> Option<usize> {
        let was_negated = self.from.markers_of(statement).has(Sense::Not);
        let score = |candidate: usize, shared: &Shared| {
            let distance = (candidate as f64 - self.expected as f64 - 0.6).abs();
            let is_negated = self.to.markers_of(candidate).has(Sense::Not);
            let likeness = if is_negated == was_negated { 1.3 } else { 1.0 };
            total(shared) * (likeness + 0.3 / (1.0 + distance))
        };
        let admitted = candidates
            .iter()
            .filter(|(at, shared)| !shared.is_empty() && admits(**at, shared));
        let scored = admitted.map(|(at, shared)| (*at, score(*at, shared)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
    }

    /// Takes the best candidate, and then the best for the words that are left.
    fn counterparts(&self, statement: usize) -> Vec<usize> {
        let keys = keys(self.from, statement);
        let whole: f64 = keys.iter().map(|key| self.weight(*key)).sum();
        let mut candidates = self.candidates(&self.changed, &keys);
        let mut found: Vec<usize> = Vec::new();
        while found.len() < MAX_COUNTERPARTS {
            let admits = |candidate: usize, shared: &Shared| {
                let is_near = |other: &usize| candidate.abs_diff(*other) <= NEAR;
                let is_expected = found.is_empty() && is_near(&self.expected);
                let is_much = shared.len() >= 3 || total(shared) >= MIN_FAR_SHARE * whole;
                is_expected || is_much || found.iter().any(is_near)
            };
            let Some(best) = self.best(statement, &candidates, admits) else {
                break;
            };
            found.push(best);
            let taken = candidates.remove(&best).unwrap_or_default();
            for shared in candidates.values_mut() {
                shared.retain(|word| !taken.contains(word));
            }
        }
        found
    }

    /// One that shares some words, or else the new statement at the expected place.
    fn nearest(&self, statement: usize) -> Option<usize> {
        let candidates = self.candidates(&self.all, &keys(self.from, statement));
        let is_new = |at: &usize| self.is_changed.get(*at) == Some(&true);
        let in_place = || [self.expected + 1, self.expected].into_iter().find(is_new);
        let is_in_reach = |at: usize| at.abs_diff(self.expected) <= MAX_CANDIDATES;
        self.best(statement, &candidates, |_, shared| shared.len() > 1)
            .or_else(in_place)
            .or_else(|| self.best(statement, &candidates, |at, _| is_in_reach(at)))
    }
}

fn total(shared: &Shared) -> f64 {
    shared.iter().map(|(_, weight)| weight).sum()
}
