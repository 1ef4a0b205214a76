//! The search for phrases in a text.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::FxHashSet;

use super::file::groups;
use super::group::PhraseGroup;
use crate::base::text::{Memo, Span};

/// Plain `check` needs only these.
pub static PLEASANTRIES: LazyLock<PhraseFinder> =
    LazyLock::new(|| PhraseFinder::of(|group| group.class.is_pleasantry()));
/// What prose gets hints for.
pub static HINTED: LazyLock<PhraseFinder> =
    LazyLock::new(|| PhraseFinder::of(|group| group.hint || group.class.is_pleasantry()));
pub static EVERYTHING: LazyLock<PhraseFinder> = LazyLock::new(|| PhraseFinder::of(|_| true));

static TEAM_GROUP: LazyLock<PhraseGroup> = LazyLock::new(PhraseGroup::of_team);

/// The first one or two words of each pleasantry, which `build.rs` lists.
static OPENERS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    include_str!(concat!(env!("OUT_DIR"), "/openers"))
        .lines()
        .collect()
});

/// A quick test that spares most runs of `check` reading the lexicon.
pub fn may_hold_pleasantry(text: &str) -> bool {
    let mut text = text.to_ascii_lowercase();
    if !text.is_ascii() {
        text = text.replace('’', "'");
    }
    let is_opener = |span: Span| OPENERS.contains(span.slice(&text));
    let mut previous: Option<Span> = None;
    let mut start = 0;
    let is_between_words = |byte: &u8| !byte.is_ascii_lowercase() && *byte != b'\'';
    for letters in text.as_bytes().split(is_between_words) {
        let word = Span::new(start, start + letters.len());
        start = word.end + 1;
        if word.is_empty() {
            continue;
        }
        if is_opener(word) || previous.is_some_and(|previous| is_opener(previous.to(word))) {
            return true;
        }
        previous = Some(word);
    }
    false
}

pub struct Phrase {
    pub text: String,
    /// Empty if the phrase just goes.
    pub replacement: &'static str,
    pub group: &'static PhraseGroup,
}

/// A phrase in the text, whose context has yet to be judged.
#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub span: Span,
    pub phrase: &'a Phrase,
}

pub struct PhraseFinder {
    phrases: Vec<Phrase>,
    automaton: Option<AhoCorasick>,
    has_hits: Memo<bool>,
}

impl PhraseFinder {
    fn of(is_wanted: impl Fn(&PhraseGroup) -> bool) -> Self {
        let mut phrases = Vec::new();
        for group in groups().filter(|group| is_wanted(group)) {
            for (text, replacement) in group.entries() {
                add_spellings(&mut phrases, text, replacement, group);
            }
        }
        Self::new(phrases)
    }

    /// The phrases that a team adds.
    pub fn of_team(added: &[String]) -> Self {
        let mut phrases = Vec::new();
        for text in added.iter().map(|text| text.trim()) {
            if !text.is_empty() {
                add_spellings(&mut phrases, text, "", &TEAM_GROUP);
            }
        }
        Self::new(phrases)
    }

    fn new(phrases: Vec<Phrase>) -> Self {
        Self {
            automaton: automaton(&phrases),
            phrases,
            has_hits: Memo::default(),
        }
    }

    /// Few texts have any, and recalling that costs a tenth of the search.
    pub fn has_hits(&self, text: &str, span: Span) -> bool {
        self.has_hits
            .get(span.slice(text), |_| !self.hits(text, span).is_empty())
    }

    /// The phrases that stand in `span` as whole words. They may overlap.
    pub fn hits(&self, text: &str, span: Span) -> Vec<Hit<'_>> {
        let Some(automaton) = &self.automaton else {
            return Vec::new();
        };
        let part = span.slice(text);
        let mut hits = Vec::new();
        for found in automaton.find_overlapping_iter(part) {
            if stands_alone(part, Span::new(found.start(), found.end())) {
                hits.push(Hit {
                    span: Span::new(span.start + found.start(), span.start + found.end()),
                    phrase: &self.phrases[found.pattern()],
                });
            }
        }
        hits
    }
}

/// Adds `text` with each kind of apostrophe.
fn add_spellings(
    phrases: &mut Vec<Phrase>,
    text: &str,
    replacement: &'static str,
    group: &'static PhraseGroup,
) {
    phrases.push(Phrase {
        text: text.to_owned(),
        replacement,
        group,
    });
    if text.contains('\'') {
        phrases.push(Phrase {
            text: text.replace('\'', "’"),
            replacement,
            group,
        });
    }
}

fn automaton(phrases: &[Phrase]) -> Option<AhoCorasick> {
    if phrases.is_empty() {
        return None;
    }
    // A DFA would search faster, but its first build would hold up the first diagnostics.
    AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .kind(Some(AhoCorasickKind::ContiguousNFA))
        .build(phrases.iter().map(|phrase| &phrase.text))
        .ok()
}

/// `span` is no part of a longer word, a path or an address.
pub fn stands_alone(text: &str, span: Span) -> bool {
    let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
    let mut before = text[..span.start]
        .chars()
        .rev()
        .take(4)
        .skip_while(|c| matches!(c, '(' | '*'));
    let mut after = text[span.end..]
        .chars()
        .take(6)
        .skip_while(|c| ",.!?;:)*".contains(*c));
    before.next().is_none_or(is_space) && after.next().is_none_or(is_space)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_misses_no_pleasantry() {
        assert!(
            PLEASANTRIES
                .phrases
                .iter()
                .all(|phrase| may_hold_pleasantry(&format!("Done. {}!", phrase.text)))
        );
        assert!(!may_hold_pleasantry("I have no history of this"));
    }
}
