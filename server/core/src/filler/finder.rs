//! The search for phrases in a text.

use std::sync::LazyLock;

use aho_corasick::nfa::contiguous::NFA;
use aho_corasick::{Anchored, dfa::DFA};
use rustc_hash::FxHashSet;

use super::lexicon::{self, Group};
use crate::text::Span;

/// Plain `check` needs only these.
pub static PLEASANTRIES: LazyLock<Finder> =
    LazyLock::new(|| Finder::of(|group| group.class.is_pleasantry(), Automaton::quick_to_build));
/// What prose gets hints for. It runs over a whole file on every keystroke.
pub static HINTED: LazyLock<Finder> =
    LazyLock::new(|| Finder::of(|group| group.hint || group.class.is_pleasantry(), Automaton::quick_to_run));
pub static EVERYTHING: LazyLock<Finder> = LazyLock::new(|| Finder::of(|_| true, Automaton::quick_to_build));

static TEAM_GROUP: LazyLock<Group> = LazyLock::new(Group::of_team);

static OPENERS: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| include_str!(concat!(env!("OUT_DIR"), "/openers")).lines().collect());

/// A quick test that spares most runs of `check` reading the lexicon.
pub fn may_hold_pleasantry(text: &str) -> bool {
    let text = text.to_ascii_lowercase().replace('’', "'");
    let mut words =
        text.split(|c: char| !c.is_ascii_alphabetic() && c != '\'').map(|word| Span::of(&text, word)).peekable();
    std::iter::from_fn(|| Some((words.next()?, words.peek().copied()))).any(|(word, next)| {
        OPENERS.contains(word.slice(&text)) || next.is_some_and(|next| OPENERS.contains(word.to(next).slice(&text)))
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
    automaton: Option<Automaton>,
}

impl Finder {
    fn of(wanted: impl Fn(&Group) -> bool, build: Build) -> Self {
        let groups = lexicon::groups().filter(|group| wanted(group));
        Self::new(groups.flat_map(|group| group.entries().map(move |(text, twin)| (text, twin, group))), build)
    }

    /// The phrases that a team adds.
    pub fn of_team(phrases: &[String]) -> Self {
        let phrases = phrases.iter().map(|phrase| phrase.trim()).filter(|phrase| !phrase.is_empty());
        Self::new(phrases.map(|text| (text, "", &*TEAM_GROUP)), Automaton::quick_to_build)
    }

    fn new<'a>(entries: impl Iterator<Item = (&'a str, &'static str, &'static Group)>, build: Build) -> Self {
        let mut phrases = Vec::new();
        for (text, twin, group) in entries {
            phrases.push(Phrase { text: text.to_owned(), twin, group });
            phrases.extend(text.contains('\'').then(|| Phrase { text: text.replace('\'', "’"), twin, group }));
        }
        let texts: Vec<&str> = phrases.iter().map(|phrase| phrase.text.as_str()).collect();
        Self { automaton: if texts.is_empty() { None } else { build(&texts) }, phrases }
    }

    /// The phrases that stand in `span` as whole words. They may overlap.
    pub fn hits(&self, text: &str, span: Span) -> Vec<Hit<'_>> {
        let (part, mut hits) = (span.slice(text), Vec::new());
        let found = |place: Span, phrase: usize| {
            if stands_alone(part, place) {
                let span = Span::new(span.start + place.start, span.start + place.end);
                hits.push(Hit { span, phrase: &self.phrases[phrase] });
            }
        };
        match &self.automaton {
            Some(Automaton::Table(table)) => search(table, part, found),
            Some(Automaton::Graph(graph)) => search(graph, part, found),
            None => {}
        }
        hits
    }
}

/// `span` is no part of a longer word, a path or an address.
pub fn stands_alone(text: &str, span: Span) -> bool {
    let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}';
    let mut before = text[..span.start].chars().rev().take(4).skip_while(|c| matches!(c, '(' | '*'));
    let mut after = text[span.end..].chars().take(6).skip_while(|c| ",.!?;:)*".contains(*c));
    before.next().is_none_or(is_gap) && after.next().is_none_or(is_gap)
}

enum Automaton {
    Table(DFA),
    Graph(NFA),
}

type Build = fn(&[&str]) -> Option<Automaton>;

impl Automaton {
    fn quick_to_run(phrases: &[&str]) -> Option<Self> {
        DFA::builder().ascii_case_insensitive(true).prefilter(false).build(phrases).ok().map(Self::Table)
    }

    fn quick_to_build(phrases: &[&str]) -> Option<Self> {
        NFA::builder().ascii_case_insensitive(true).prefilter(false).build(phrases).ok().map(Self::Graph)
    }
}

/// The library's own overlapping search takes three times as many steps for each byte.
fn search(automaton: &impl aho_corasick::automaton::Automaton, text: &str, mut found: impl FnMut(Span, usize)) {
    let Ok(mut state) = automaton.start_state(Anchored::No) else { return };
    for (at, &byte) in text.as_bytes().iter().enumerate() {
        state = automaton.next_state(Anchored::No, state, byte);
        if automaton.is_match(state) && !text.as_bytes().get(at + 1).is_some_and(u8::is_ascii_alphabetic) {
            for phrase in (0..automaton.match_len(state)).map(|index| automaton.match_pattern(state, index)) {
                found(Span::new(at + 1 - automaton.pattern_len(phrase), at + 1), phrase.as_usize());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_misses_no_pleasantry() {
        assert!(PLEASANTRIES.phrases.iter().all(|phrase| may_hold_pleasantry(&format!("Done. {}!", phrase.text))));
        assert!(!may_hold_pleasantry("I have no history of this"));
    }
}
