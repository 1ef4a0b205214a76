//! Names that are lost, or that another has taken the place of.

use rustc_hash::FxHashSet;

use super::findings::Findings;
use crate::base::text;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Form, Shape, Side};
use crate::prose::lexicon::meaning::Key;
use crate::prose::lexicon::{Sense, words};

pub fn judge(direction: Direction, found: &mut Findings) {
    let [old, new] = [direction.from, direction.to].map(Vocabulary::of);
    let mut reported = FxHashSet::default();
    for (at, word) in direction
        .changed_words()
        .filter(|(at, _)| direction.is_lost(*at))
    {
        let back = direction.reversed();
        let is_name = word.shape == Shape::Name
            && old.is_name(direction.from, at)
            && !is_abbreviated(direction, at);
        let is_new_name = |other: &usize| {
            direction.is_new(*other)
                && new.is_name(direction.to, *other)
                && !is_abbreviated(back, *other)
        };
        let other_name = || direction.facing(at..at + 1).into_iter().find(is_new_name);
        let instead = if is_name { other_name() } else { None };
        let instead = instead.or_else(|| other_command(direction, at));
        if let Some(other) = instead.or_else(|| other_of_its_kind(direction, at)) {
            found
                .faults
                .push(direction.replacement(Kind::Name, at..at + 1, other..other + 1));
        } else if is_name && !new.keys.contains(&word.key) && reported.insert(word.key) {
            found
                .review
                .push(direction.difference(Kind::Name, at..at + 1));
        }
    }
}

/// The words of one side.
struct Vocabulary {
    keys: FxHashSet<Option<Key>>,
    /// Those that it also writes in small letters, and so are no names.
    common: FxHashSet<Option<Key>>,
}

impl Vocabulary {
    fn of(side: &Side) -> Self {
        let is_small = |at: &usize| side.written(*at).starts_with(char::is_lowercase);
        let common = (0..side.words.len()).filter(is_small);
        Self {
            keys: side.words.iter().map(|it| it.key).collect(),
            common: common.map(|at| side.words[at].key).collect(),
        }
    }

    fn is_name(&self, side: &Side, at: usize) -> bool {
        let word = &side.words[at];
        let is_brand =
            word.shape == Shape::Literal && side.written(at).starts_with(char::is_uppercase);
        (word.shape == Shape::Name || is_brand)
            && !self.common.contains(&word.key)
            && !is_in_title(side, at)
    }
}

/// A title gives every word a capital: a heading, or a label such as "**Error Handling**:".
fn is_in_title(side: &Side, at: usize) -> bool {
    let statement = &side.statements[side.words[at].statement];
    let mut clause = side
        .run_around(at, Break::Hard)
        .filter(|it| side.words[*it].key.is_some());
    statement.form == Form::Heading
        || clause.all(|it| !side.written(it).starts_with(char::is_lowercase))
}

/// The counterparts have a longer or a shorter form of it: "Postgres" and "PostgreSQL", "UK" and "United Kingdom".
fn is_abbreviated(direction: Direction, at: usize) -> bool {
    let Direction { from, to, .. } = direction;
    let name = from.written(at).to_lowercase();
    let statement = from.words[at].statement;
    let initials = |text: &str| -> String {
        let words = text::words(text).flat_map(|it| it.split('-'));
        words
            .filter_map(|it| it.chars().next())
            .flat_map(char::to_lowercase)
            .collect()
    };
    let own_initials = initials(from.text(from.statements[statement].place));
    let is_other_form = |other: usize| {
        let written = to.written(other);
        let lowered = written.to_lowercase();
        let is_our_initials =
            text::is_capitals(written) && lowered.len() > 1 && own_initials.contains(&lowered);
        let is_prefix = name.len().min(lowered.len()) > 2
            && (name.starts_with(&lowered) || lowered.starts_with(&name));
        direction.is_new(other) && (is_prefix || is_our_initials)
    };
    let is_their_initials = |other: &usize| {
        initials(to.text(to.statements[*other].place)).contains(name.trim_end_matches('s'))
    };
    direction.counterpart_words(statement).any(is_other_form)
        || (name.len() > 1
            && direction
                .counterparts(statement)
                .iter()
                .any(is_their_initials))
}

/// The "yarn" that has taken the place of "pnpm".
fn other_command(direction: Direction, at: usize) -> Option<usize> {
    let is_command = |side: &Side, at: usize| words().commands.has(side.written(at));
    if !is_command(direction.from, at) || is_abbreviated(direction, at) {
        return None;
    }
    let mut facing = direction.facing(at..at + 1).into_iter();
    facing.find(|it| direction.is_new(*it) && is_command(direction.to, *it))
}

/// The "security" that has taken the place of "platform" in "the platform team".
fn other_of_its_kind(direction: Direction, at: usize) -> Option<usize> {
    let Direction { from, to, .. } = direction;
    let noun = at + 1;
    let says_which = |side: &Side, at: usize| {
        let is_joined = side.words[at].span.end + 1 == side.words[at + 1].span.start;
        let text = &side.documents[side.statements[side.words[at].statement].place.file].text;
        let before = text[..side.words[at].span.start].trim_end();
        is_joined && side.words[at + 1].after == Break::None && before.ends_with("the")
    };
    if !from.clause_of(at).contains(&noun)
        || !from.words[noun].has(Sense::Named)
        || !says_which(from, at)
    {
        return None;
    }
    let other = direction.own_partner(noun)?.checked_sub(1)?;
    (direction.is_new(other) && says_which(to, other) && !is_abbreviated(direction, at))
        .then_some(other)
}
