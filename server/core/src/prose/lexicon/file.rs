//! Reads `vocabulary/filler.toml`, which is compiled in as JSON, when it is first needed.

use std::sync::LazyLock;

use serde::Deserialize;

use super::group::PhraseGroup;
use super::lists::WordLists;

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let json = include_str!(concat!(env!("OUT_DIR"), "/filler.json"));
    serde_json::from_str(json).expect("a test reads this file")
});

pub fn groups() -> impl Iterator<Item = &'static PhraseGroup> {
    LEXICON.group.iter()
}

pub fn words() -> &'static WordLists {
    &LEXICON.words
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lexicon {
    words: WordLists,
    group: Vec<PhraseGroup>,
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::base::tokens::Tokenizer;
    use crate::prose::lexicon::Level;

    fn entries() -> impl Iterator<Item = (&'static PhraseGroup, &'static str, &'static str)> {
        LEXICON.group.iter().flat_map(|group| {
            group
                .entries()
                .map(move |(phrase, replacement)| (group, phrase, replacement))
        })
    }

    #[test]
    fn phrases_are_distinct_and_plainly_written() {
        let mut seen = FxHashSet::default();
        for (group, phrase, _) in entries() {
            assert!(
                seen.insert((phrase, group.at as u8, group.only_after.admits(""))),
                "{phrase}"
            );
            let is_plain = |word: &str| {
                !word.is_empty()
                    && word
                        .chars()
                        .all(|c| c.is_ascii_lowercase() || "I'".contains(c))
            };
            assert!(phrase.split(' ').all(is_plain), "{phrase}");
        }
        assert!(seen.len() > 300);
    }

    #[test]
    fn every_replacement_is_cheaper() {
        let cost = |words: &str| Tokenizer::Cl100k.count(&format!(" {words}"));
        for (_, phrase, replacement) in entries() {
            assert!(
                replacement.is_empty() || cost(replacement) < cost(phrase),
                "{phrase}"
            );
        }
    }

    #[test]
    fn only_pleasantries_lose_a_negation_or_a_constraint() {
        for (group, phrase, replacement) in entries() {
            if group.class.is_pleasantry() {
                continue;
            }
            for word in phrase.split(' ') {
                let must_stay = words().negates(word) || words().constraints.has(word);
                assert!(!must_stay || replacement.contains(word), "{phrase}");
            }
        }
    }

    #[test]
    fn every_safe_group_gets_a_hint_so_that_fixing_hints_is_the_safe_level() {
        for group in groups().filter(|group| group.level() == Level::Safe) {
            assert!(group.hint || group.class.is_pleasantry());
        }
    }
}
