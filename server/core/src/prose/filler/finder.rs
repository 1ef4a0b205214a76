//! The search for phrases in a text.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, Match};
use rustc_hash::FxHashSet;

use super::lexicon::{self, Group};
use crate::base::text::{Memo, Span};

/// Plain `check` needs only these.
pub static PLEASANTRIES: LazyLock<Finder> =
    LazyLock::new(|| Finder::of(|group| group.class.is_pleasantry()));
/// What prose gets hints for.
static HINTED: LazyLock<Finder> =
    LazyLock::new(|| Finder::of(|group| group.hint || group.class.is_pleasantry()));
pub static EVERYTHING: LazyLock<Finder> = LazyLock::new(|| Finder::of(|_| true));

/// The hits of `HINTED` in a block. Few blocks have any, and recalling that costs a tenth of the search.
pub fn hinted_hits(text: &str, block: Span) -> Vec<Hit<'static>> {
    static HAS_HITS: LazyLock<Memo<bool>> = LazyLock::new(Memo::default);
    let mut found = None;
    if !HAS_HITS.get(block.slice(text), |_| {
        !found.insert(HINTED.hits(text, block)).is_empty()
    }) {
        return Vec::new();
    }
    found.unwrap_or_else(|| HINTED.hits(text, block))
}

static TEAM_GROUP: LazyLock<Group> = LazyLock::new(Group::of_team);

static OPENERS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    include_str!(concat!(env!("OUT_DIR"), "/openers"))
        .lines()
        .collect()
});

/// A quick test that spares most runs of `check` reading the lexicon.
pub fn may_hold_pleasantry(text: &str) -> bool {
    let text = text.to_ascii_lowercase().replace('’', "'");
    let mut words = text
        .split(|c: char| !c.is_ascii_alphabetic() && c != '\'')
        .map(|word| Span::of(&text, word))
        .peekable();
    std::iter::from_fn(|| Some((words.next()?, words.peek().copied()))).any(|(word, next)| {
        OPENERS.contains(word.slice(&text))
            || next.is_some_and(|next| OPENERS.contains(word.to(next).slice(&text)))
    })
}

pub struct Phrase {
    pub text: String,
    /// Empty if the phrase just goes.
    pub twin: &'static str,
    pub group: &'static Group,
}

/// A phrase in the text, whose context has yet to be judged.
#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub span: Span,
    pub phrase: &'a Phrase,
}

pub struct Finder {
    phrases: Vec<Phrase>,
    automaton: Option<AhoCorasick>,
}

impl Finder {
    fn of(wanted: impl Fn(&Group) -> bool) -> Self {
        let groups = lexicon::groups().filter(|group| wanted(group));
        Self::new(
            groups.flat_map(|group| group.entries().map(move |(text, twin)| (text, twin, group))),
        )
    }

    /// The phrases that a team adds.
    pub fn of_team(phrases: &[String]) -> Self {
        let phrases = phrases
            .iter()
            .map(|phrase| phrase.trim())
            .filter(|phrase| !phrase.is_empty());
        Self::new(phrases.map(|text| (text, "", &*TEAM_GROUP)))
    }

    fn new<'a>(entries: impl Iterator<Item = (&'a str, &'static str, &'static Group)>) -> Self {
        let mut phrases = Vec::new();
        for (text, twin, group) in entries {
            phrases.push(Phrase {
                text: text.to_owned(),
                twin,
                group,
            });
            phrases.extend(text.contains('\'').then(|| Phrase {
                text: text.replace('\'', "’"),
                twin,
                group,
            }));
        }
        // A DFA would search faster, but its first build would hold up the first diagnostics.
        let mut builder = AhoCorasick::builder();
        builder
            .ascii_case_insensitive(true)
            .kind(Some(AhoCorasickKind::ContiguousNFA));
        let automaton = (!phrases.is_empty()).then(|| {
            builder
                .build(phrases.iter().map(|phrase| &phrase.text))
                .ok()
        });
        Self {
            automaton: automaton.flatten(),
            phrases,
        }
    }

    /// The phrases that stand in `span` as whole words. They may overlap.
    pub fn hits(&self, text: &str, span: Span) -> Vec<Hit<'_>> {
        let part = span.slice(text);
        let found = self
            .automaton
            .iter()
            .flat_map(|automaton| automaton.find_overlapping_iter(part));
        let whole = found.filter(|found| stands_alone(part, Span::new(found.start(), found.end())));
        let hit = |found: Match| Hit {
            span: Span::new(span.start + found.start(), span.start + found.end()),
            phrase: &self.phrases[found.pattern()],
        };
        whole.map(hit).collect()
    }
}

/// `span` is no part of a longer word, a path or an address.
pub fn stands_alone(text: &str, span: Span) -> bool {
    let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}';
    let mut before = text[..span.start]
        .chars()
        .rev()
        .take(4)
        .skip_while(|c| matches!(c, '(' | '*'));
    let mut after = text[span.end..]
        .chars()
        .take(6)
        .skip_while(|c| ",.!?;:)*".contains(*c));
    before.next().is_none_or(is_gap) && after.next().is_none_or(is_gap)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_has_the_same_hits_when_it_is_known_and_has_moved() {
        let starts = |text: &str, start: usize| -> Vec<usize> {
            hinted_hits(text, Span::new(start, text.len()))
                .iter()
                .map(|hit| hit.span.start)
                .collect()
        };
        assert_eq!(starts("Dust prior to painting", 0), [5]);
        assert_eq!(starts("\n\nDust prior to painting", 2), [7]);
    }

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
