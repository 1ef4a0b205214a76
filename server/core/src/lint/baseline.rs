//! Which findings are new: the project did not have them earlier, wherever their lines stood.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::finding::Finding;
use crate::base::text::Span;
use crate::document::Document;

/// Which lines a finding has to share with an earlier one: the line above, its own and the line below.
type Fit = [bool; 3];

/// The best fits are taken first, so that of two equal findings the added one is the new one.
const FITS: [Fit; 6] = [
    [true, true, true],
    [true, true, false],
    [false, true, true],
    [false, true, false],
    EDITED_IN_PLACE,
    ANYWHERE,
];
const EDITED_IN_PLACE: Fit = [true, false, true];
/// Only for a finding about a whole file.
const ANYWHERE: Fit = [false; 3];
/// A line that has gone to another file has to be the same.
const FITS_ACROSS_FILES: &[Fit] = FITS.split_at(4).0;
/// Of a longer span, the start tells it from others.
const MAX_COMPARED_BYTES: usize = 80;

/// The findings of one text.
#[derive(Default)]
pub struct Baseline(Vec<Fingerprint>);

/// A finding without its position and its figures.
#[derive(Clone, Copy)]
struct Fingerprint {
    fault: u64,
    lines: [u64; 3],
    size: usize,
    is_for_whole_file: bool,
}

/// Earlier findings, each of which may be matched once.
struct Pool {
    left: Vec<Option<Fingerprint>>,
    by_key: FxHashMap<u64, Vec<usize>>,
}

impl Baseline {
    pub fn of(document: &Document, findings: &[Finding]) -> Self {
        if findings.is_empty() {
            return Self::default();
        }
        let lines = hashed_lines(document);
        let fingerprint = |finding| Fingerprint::of(finding, document, &lines);
        Self(findings.iter().map(fingerprint).collect())
    }

    /// Those of `findings` that it does not have, or that have grown.
    pub fn only_new(&self, document: &Document, mut findings: Vec<Finding>) -> Vec<Finding> {
        let now = Self::of(document, &findings);
        let mut matches = Pool::of(&self.0).take(&now.0, &FITS).into_iter();
        findings.retain(|new| {
            matches
                .next()
                .flatten()
                .is_none_or(|old| new.size > old.size)
        });
        findings
    }

    /// For each of the `changed` files, the findings that it has gained and another has lost. Each file
    /// comes with what it had and what it has.
    pub fn moved(changed: Vec<(PathBuf, Self, Self)>) -> BTreeMap<PathBuf, Self> {
        let mut lost = Vec::new();
        let mut gained = Vec::new();
        for (path, then, now) in changed {
            let mut pool = Pool::of(&then.0);
            let matches = now.0.iter().zip(pool.take(&now.0, &FITS));
            let unmatched = matches.filter_map(|(new, old)| old.is_none().then_some(*new));
            gained.push((path, Vec::from_iter(unmatched)));
            lost.extend(pool.left.into_iter().flatten());
        }
        let mut lost = Pool::of(&lost);
        let mut moved = BTreeMap::new();
        for (path, gained) in gained {
            let matches = lost.take(&gained, FITS_ACROSS_FILES).into_iter();
            moved.insert(path, Self(matches.flatten().collect()));
        }
        moved
    }
}

impl Pool {
    fn of(earlier: &[Fingerprint]) -> Self {
        let mut by_key: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (index, old) in earlier.iter().enumerate() {
            for key in FITS.iter().filter_map(|fit| old.key(*fit)) {
                by_key.entry(key).or_default().push(index);
            }
        }
        let left = earlier.iter().copied().map(Some).collect();
        Self { left, by_key }
    }

    /// The earlier finding for each of those of `now`.
    fn take(&mut self, now: &[Fingerprint], fits: &[Fit]) -> Vec<Option<Fingerprint>> {
        let mut matches = vec![None; now.len()];
        for fit in fits {
            for (new, old) in now.iter().zip(&mut matches) {
                *old = old.or_else(|| self.take_one(new.key(*fit)?));
            }
        }
        matches
    }

    fn take_one(&mut self, key: u64) -> Option<Fingerprint> {
        let places = self.by_key.get_mut(&key)?;
        loop {
            if let Some(old) = self.left[places.pop()?].take() {
                return Some(old);
            }
        }
    }
}

impl Fingerprint {
    fn of(finding: &Finding, document: &Document, lines: &[(Span, u64)]) -> Self {
        let Finding {
            rule,
            span,
            size,
            is_for_whole_file,
            ..
        } = *finding;
        let problem = finding
            .problem
            .replace(|c: char| c.is_ascii_digit() || c == ',', "");
        let marked = (!is_for_whole_file).then(|| first_words(document.slice(span)));
        let own = lines.partition_point(|(line, _)| line.end < span.start);
        let hash_of =
            |index: Option<usize>| index.and_then(|it| lines.get(it)).map_or(0, |it| it.1);
        Self {
            fault: hash((rule, problem, marked)),
            lines: [own.checked_sub(1), Some(own), Some(own + 1)].map(hash_of),
            size,
            is_for_whole_file,
        }
    }

    fn key(&self, fit: Fit) -> Option<u64> {
        let compared = [0, 1, 2].map(|index| fit[index].then_some(self.lines[index]));
        (fit != ANYWHERE || self.is_for_whole_file).then(|| hash((self.fault, compared)))
    }
}

/// Those that are not blank.
fn hashed_lines(document: &Document) -> Vec<(Span, u64)> {
    let mut lines = Vec::new();
    for line in &document.outline.lines {
        let words: Vec<&str> = document.slice(*line).split_whitespace().collect();
        if !words.is_empty() {
            lines.push((*line, hash(words)));
        }
    }
    lines
}

fn first_words(marked: &str) -> Vec<&str> {
    let start = &marked[..marked.floor_char_boundary(MAX_COMPARED_BYTES)];
    let first_line = start.split(['\n', '\r']).next().unwrap_or_default();
    first_line.split_whitespace().collect()
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
