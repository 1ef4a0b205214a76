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
    for (at, word) in direction.changed_words() {
        if !direction.is_lost(at) {
            continue;
        }
        let is_name = word.shape == Shape::Name
            && old.is_name(direction.from, at)
            && !is_abbreviated(direction, at);
        let instead = is_name
            .then(|| other_name(direction, at, &old, &new))
            .flatten()
            .or_else(|| other_command(direction, at))
            .or_else(|| other_of_its_kind(direction, at));
        if let Some(other) = instead {
            let difference = direction.replacement(Kind::Name, at..at + 1, other..other + 1);
            found.faults.push(difference);
        } else if is_name && !new.keys.contains(&word.key) && reported.insert(word.key) {
            let difference = direction.difference(Kind::Name, at..at + 1);
            found.review.push(difference);
        }
    }
}

/// The new name that stands where the one at `at` stood.
fn other_name(
    direction: Direction,
    at: usize,
    old: &Vocabulary,
    new: &Vocabulary,
) -> Option<usize> {
    let Direction { from, to, .. } = direction;
    let is_new_name = |other: &usize| {
        direction.is_new(*other)
            && new.is_name(to, *other)
            && !is_abbreviated(direction.reversed(), *other)
    };
    let in_place = direction.facing(at..at + 1).into_iter().find(is_new_name);
    if in_place.is_some() || new.keys.contains(&from.words[at].key) {
        return in_place;
    }
    // If each side has its name alone, the two need not stand at the same place.
    let others = direction.counterpart_words(from.words[at].statement);
    others
        .filter(|it| !old.keys.contains(&to.words[*it].key))
        .find(is_new_name)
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
    let own_initials = initials(from, statement);
    let is_other_form = |other: usize| {
        let written = to.written(other);
        let lowered = written.to_lowercase();
        let is_our_initials =
            text::is_capitals(written) && lowered.len() > 1 && own_initials.contains(&lowered);
        is_our_initials || is_start_of_other(&name, &lowered)
    };
    let mut new_words = direction
        .counterpart_words(statement)
        .filter(|it| direction.is_new(*it));
    let mut counterparts = direction.counterparts(statement).iter();
    let letters = name.trim_end_matches('s');
    new_words.any(is_other_form)
        || (name.len() > 1 && counterparts.any(|it| initials(to, *it).contains(letters)))
}

fn is_start_of_other(one: &str, other: &str) -> bool {
    one.len().min(other.len()) > 2 && (one.starts_with(other) || other.starts_with(one))
}

/// The first letter of each of its words, in small letters.
fn initials(side: &Side, statement: usize) -> String {
    let written = side.text(side.statements[statement].place);
    let words = text::words(written).flat_map(|it| it.split('-'));
    let letters = words.filter_map(|it| it.chars().next());
    letters.flat_map(char::to_lowercase).collect()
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

/// It stands between "the" and the next word.
fn says_which(side: &Side, at: usize) -> bool {
    let (word, next) = (&side.words[at], &side.words[at + 1]);
    let is_joined = word.span.end + 1 == next.span.start && next.after == Break::None;
    is_joined && side.word_before(at).ends_with("the")
}
