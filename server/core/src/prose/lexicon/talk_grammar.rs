//! Reads `vocabulary/small-talk.toml`, and matches its patterns.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::lists::WordSet;
use super::pattern::{Choice, Kinds, Places, Words};
use super::traits::{Trait, Traits};

pub static FILE: LazyLock<File> = LazyLock::new(|| {
    let json = include_str!(concat!(env!("OUT_DIR"), "/small-talk.json"));
    serde_json::from_str(json).expect("a test reads this file")
});

pub static GRAMMAR: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::new(&FILE).expect("a test reads this file"));

/// The vocabulary file says what each part is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub stress: WordSet,
    pub conjunctions: WordSet,
    pub conditions: WordSet,
    pub addresses: WordSet,
    pub emoji: String,
    pub contractions: BTreeMap<String, String>,
    openers: String,
    joints: String,
    cues: String,
    meaningful: String,
    kinds: BTreeMap<String, String>,
    group: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    #[serde(default)]
    traits: Vec<Trait>,
    patterns: String,
}

pub struct Grammar {
    kinds: Kinds,
    openers: Choice,
    joints: Choice,
    cues: Choice,
    meaningful: Choice,
    groups: Vec<(Traits, Choice)>,
}

impl Grammar {
    fn new(file: &'static File) -> Result<Self, &'static str> {
        let written = file.kinds.iter();
        let kinds = Kinds::new(&written.map(|(name, it)| (&**name, &**it)).collect())?;
        let mut groups = Vec::new();
        for group in &file.group {
            groups.push((Traits::of(&group.traits), kinds.parse(&group.patterns)?));
        }
        Ok(Self {
            openers: kinds.parse(&file.openers)?,
            joints: kinds.parse(&file.joints)?,
            cues: kinds.parse(&file.cues)?,
            meaningful: kinds.parse(&file.meaningful)?,
            groups,
            kinds,
        })
    }

    /// A clause may join several patterns. It has the traits of the first group that fits the last of them.
    pub fn traits(&self, words: &Words) -> Option<Traits> {
        let end: Places = 1 << words.words.len();
        let mut starts = 1 | self.kinds.ends(&self.openers, words, 1);
        let mut tried = 0;
        while starts != 0 {
            tried |= starts;
            let mut reached = 0;
            for (traits, choice) in &self.groups {
                let ends = self.kinds.ends(choice, words, starts);
                if ends & end != 0 {
                    return Some(*traits);
                }
                if !traits.has(Trait::Unfinished) {
                    reached |= ends;
                }
            }
            starts = self.kinds.ends(&self.joints, words, reached) & !tried;
        }
        None
    }

    pub fn has_cue(&self, words: &Words) -> bool {
        self.holds(&self.cues, words)
    }

    pub fn is_meaningful(&self, words: &Words) -> bool {
        self.holds(&self.meaningful, words)
    }

    fn holds(&self, choice: &Choice, words: &Words) -> bool {
        let everywhere: Places = (1 << words.words.len()) - 1;
        self.kinds.ends(choice, words, everywhere) != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_defined_and_used() {
        assert_eq!(Grammar::new(&FILE).err(), None);
        let patterns = FILE.group.iter().map(|group| &group.patterns);
        let patterns = patterns.chain([&FILE.openers, &FILE.joints, &FILE.cues, &FILE.meaningful]);
        let all = String::from_iter(patterns.chain(FILE.kinds.values()).map(String::as_str));
        for name in FILE.kinds.keys() {
            assert!(all.contains(&format!("<{name}>")), "{name}");
        }
    }
}
