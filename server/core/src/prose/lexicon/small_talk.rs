//! Reads `vocabulary/small-talk.toml`, and tells whether the words of a clause are small talk.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::lists::WordSet;
use super::pattern::{Choice, Kinds, MAX_WORDS, Places, Words};

static FILE: LazyLock<File> = LazyLock::new(|| {
    let json = include_str!(concat!(env!("OUT_DIR"), "/small-talk.json"));
    serde_json::from_str(json).expect("a test reads this file")
});

static GRAMMAR: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::new(&FILE).expect("a test reads this file"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    stress: WordSet,
    openers: String,
    joints: String,
    meaningful: String,
    emoji: String,
    contractions: BTreeMap<String, String>,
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

/// The vocabulary file says what each one means.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    Sure,
    Leads,
    Trails,
    Asks,
    Answers,
    Unfinished,
    Continues,
    Free,
}

/// What holds for one clause of small talk.
#[derive(Clone, Copy, Default)]
pub struct Traits(u8);

impl Traits {
    pub fn has(self, wanted: Trait) -> bool {
        self.0 & 1 << wanted as u8 != 0
    }

    fn of(traits: &[Trait]) -> Self {
        Self(traits.iter().fold(0, |bits, it| bits | 1 << *it as u8))
    }
}

struct Grammar {
    kinds: Kinds,
    openers: Choice,
    joints: Choice,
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
            meaningful: kinds.parse(&file.meaningful)?,
            groups,
            kinds,
        })
    }

    /// A clause may join several patterns. It has the traits of the first group that fits the last of them.
    fn traits(&self, words: &Words) -> Option<Traits> {
        let end: Places = 1 << words.words.len();
        let mut starts = 1 | self.kinds.ends(&self.openers, words, 1);
        let is_meaningful =
            LazyCell::new(|| self.kinds.ends(&self.meaningful, words, end - 1) != 0);
        let mut tried = 0;
        while starts != 0 {
            tried |= starts;
            let mut reached = 0;
            for (traits, choice) in &self.groups {
                let ends = self.kinds.ends(choice, words, starts);
                if ends == 0 || traits.has(Trait::Free) && *is_meaningful {
                    continue;
                }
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
}

/// `None` unless `words` are small talk from first to last. `may_be_topic` is asked about each word.
pub fn traits(words: &[&str], may_be_topic: impl Fn(&str) -> bool) -> Option<Traits> {
    if words.len() > MAX_WORDS {
        return None;
    }
    let places = |is_wanted: &dyn Fn(&str) -> bool| {
        let wanted = words.iter().enumerate().filter(|(_, word)| is_wanted(word));
        wanted.map(|(place, _)| 1 << place).sum()
    };
    GRAMMAR.traits(&Words {
        words,
        stress: places(&|word| FILE.stress.has(word)),
        topics: places(&may_be_topic),
    })
}

/// The words that a contraction or a short form such as "thx" stands for.
pub fn spelled_out(word: &str) -> Option<&'static str> {
    FILE.contractions.get(word).map(String::as_str)
}

/// An emoji that shows a mood. Those that give a status, such as a tick, are none.
pub fn is_mood(token: &str) -> bool {
    let is_modifier = |c| matches!(c, '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}');
    let is_face = matches!(token, ":)" | ":-)" | ":D" | ";)" | ":(");
    is_face
        || (!token.is_ascii()
            && token
                .chars()
                .all(|c| is_modifier(c) || FILE.emoji.contains(c)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_defined_and_used() {
        assert_eq!(Grammar::new(&FILE).err(), None);
        let patterns = FILE.group.iter().map(|group| &group.patterns);
        let patterns = patterns.chain([&FILE.openers, &FILE.joints, &FILE.meaningful]);
        let all = String::from_iter(patterns.chain(FILE.kinds.values()).map(String::as_str));
        for name in FILE.kinds.keys() {
            assert!(all.contains(&format!("<{name}>")), "{name}");
        }
    }
}
