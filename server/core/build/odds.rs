//! Weighs each n-gram by how often it occurs in small talk, and how often in sentences that carry meaning.

#[path = "../src/prose/lexicon/ngrams.rs"]
mod ngrams;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use self::ngrams::{EMPTY, UNIT, home, ngrams, without_joint};
use super::{Outcome, little_endian};

const CLAUSE_ENDS: [char; 8] = [',', ';', ':', '.', '!', '?', '—', '…'];

pub fn write(path: &Path) -> Outcome {
    let vocabulary: toml::Table = fs::read_to_string("vocabulary/small-talk.toml")?.parse()?;
    let count_file = |name: &str| {
        let examples = fs::read_to_string(format!("vocabulary/examples/{name}.txt"));
        examples.map(|examples| Counts::of(&examples, &vocabulary["contractions"]))
    };
    let (talk, meaningful) = (count_file("small-talk")?, count_file("meaningful")?);

    let seen: BTreeSet<&u64> = talk.each.keys().chain(meaningful.each.keys()).collect();
    let mut slots = vec![EMPTY; seen.len() * 3 / 2];
    for &ngram in seen {
        let weight = (talk.share(ngram) / meaningful.share(ngram)).ln() * f64::from(UNIT);
        let (mut slot, tag) = home(ngram, slots.len());
        while slots[slot] != EMPTY {
            slot = (slot + 1) % slots.len();
        }
        slots[slot] = tag | u32::from((weight.round() as i8).cast_unsigned());
    }
    fs::write(path, little_endian(&slots))?;
    Ok(())
}

#[derive(Default)]
struct Counts {
    each: BTreeMap<u64, u32>,
    total: u32,
}

impl Counts {
    fn of(examples: &str, contractions: &toml::Value) -> Self {
        let mut counts = Self::default();
        let examples = examples.to_lowercase().replace('’', "'");
        let sentences = examples.lines().filter(|line| !line.starts_with('#'));
        for clause in sentences.flat_map(|sentence| sentence.split_inclusive(CLAUSE_ENDS)) {
            let words = words_of(clause, contractions);
            if words.is_empty() {
                continue;
            }
            for ngram in ngrams(without_joint(&words), clause.ends_with('?')).flatten() {
                *counts.each.entry(ngram).or_default() += 1;
                counts.total += 1;
            }
        }
        counts
    }

    /// One is added to each count, so that an n-gram which only the other side has proves little.
    fn share(&self, ngram: u64) -> f64 {
        f64::from(self.each.get(&ngram).unwrap_or(&0) + 1) / f64::from(self.total)
    }
}

fn words_of<'a>(clause: &'a str, contractions: &'a toml::Value) -> Vec<&'a str> {
    let mut words = Vec::new();
    for word in clause.trim_end_matches(CLAUSE_ENDS).split_whitespace() {
        let spelled_out = contractions.get(word).and_then(toml::Value::as_str);
        words.extend(spelled_out.unwrap_or(word).split(' '));
    }
    words
}
