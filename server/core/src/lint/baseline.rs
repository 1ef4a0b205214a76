//! Which findings are new: an earlier text of the file did not have them, wherever their lines stood.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::finding::Finding;
use crate::base::text::Span;
use crate::document::Document;

/// How much of its surroundings a finding has to share with an earlier one: the line above, its own
/// line and the line below. The best fits are taken first, so that of two equal findings the added
/// one is the new one. The last lets somebody edit a line without mending it.
const FITS: [[bool; 3]; 5] = [
    [true, true, true],
    [true, true, false],
    [false, true, true],
    [false, true, false],
    [true, false, true],
];
/// Of a longer span, the start tells it from others.
const MAX_COMPARED_BYTES: usize = 80;

/// The findings that some files had earlier.
#[derive(Default)]
pub struct Baseline(Vec<Fingerprint>);

/// A finding without its position and its figures.
struct Fingerprint {
    fault: u64,
    lines: [u64; 3],
    size: usize,
}

impl Baseline {
    pub fn add(&mut self, document: &Document, findings: &[Finding]) {
        self.0.extend(fingerprints(document, findings));
    }

    /// Those of `findings` that it does not have, or that have grown.
    pub fn only_new(&self, document: &Document, mut findings: Vec<Finding>) -> Vec<Finding> {
        if self.0.is_empty() {
            return findings;
        }
        let now = fingerprints(document, &findings);
        let mut is_new = vec![true; now.len()];
        let mut is_unmatched = vec![true; now.len()];
        let mut earlier: Vec<&Fingerprint> = self.0.iter().collect();
        for fit in FITS {
            let mut by_key: FxHashMap<u64, Vec<&Fingerprint>> = FxHashMap::default();
            for old in earlier {
                by_key.entry(old.key(fit)).or_default().push(old);
            }
            for (index, new) in now.iter().enumerate() {
                if is_unmatched[index]
                    && let Some(old) = by_key.get_mut(&new.key(fit)).and_then(Vec::pop)
                {
                    is_unmatched[index] = false;
                    is_new[index] = new.size > old.size;
                }
            }
            earlier = by_key.into_values().flatten().collect();
        }
        let mut is_new = is_new.into_iter();
        findings.retain(|_| is_new.next() == Some(true));
        findings
    }
}

impl Fingerprint {
    fn key(&self, fit: [bool; 3]) -> u64 {
        let compared = [0, 1, 2].map(|index| fit[index].then_some(self.lines[index]));
        hash((self.fault, compared))
    }
}

fn fingerprints(document: &Document, findings: &[Finding]) -> Vec<Fingerprint> {
    if findings.is_empty() {
        return Vec::new();
    }
    let lines = hashed_lines(document);
    let line_at = |index: Option<usize>| Some(lines.get(index?)?.1);
    let mut fingerprints = Vec::new();
    for finding in findings {
        let problem = finding
            .problem
            .replace(|c: char| c.is_ascii_digit() || c == ',', "");
        let own = lines.partition_point(|(line, _)| line.end < finding.span.start);
        let mut around = [own.checked_sub(1), Some(own), Some(own + 1)].map(line_at);
        let mut marked = first_words(document.slice(finding.span));
        if finding.is_for_whole_file {
            (around, marked) = Default::default();
        }
        fingerprints.push(Fingerprint {
            fault: hash((finding.rule, problem, marked)),
            lines: around.map(Option::unwrap_or_default),
            size: finding.size,
        });
    }
    fingerprints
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
