//! A word that has given way to its opposite, with no negation to turn it back.

use super::findings::Findings;
use super::trace::relative;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Side, Word};
use crate::prose::lexicon::Sense;
use crate::prose::lexicon::meaning::meanings;

/// Markers that are opposites where they govern the same word.
const OPPOSITE_MARKERS: [(Sense, Sense); 5] = [
    (Sense::Before, Sense::After),
    (Sense::AtMost, Sense::AtLeast),
    (Sense::More, Sense::Less),
    (Sense::If, Sense::Unless),
    (Sense::Every, Sense::Some),
];

/// A negation further off may be about another word: "builds with no tests are rejected".
const MAX_NEGATION_DISTANCE: usize = 2;

pub fn judge(direction: Direction, found: &mut Findings) {
    for (at, word) in direction.changed_words() {
        let other = match word.key {
            Some(_) => opposite_word(direction, at).or_else(|| opposite_prefix(direction, at)),
            None => opposite_marker(direction, at),
        };
        if let Some(other) = other {
            found
                .faults
                .push(direction.replacement(Kind::Opposite, at..at + 1, other..other + 1));
        }
    }
}

/// The new word where the one at `at` stood, if that is one of its opposites.
pub fn facing_opposite(direction: Direction, at: usize) -> Option<usize> {
    let opposites = meanings().opposites(direction.from.words[at].key?);
    if opposites.is_empty() {
        return None;
    }
    let is_opposite = |other: &usize| {
        direction.to.words[*other]
            .key
            .is_some_and(|it| opposites.contains(&it))
    };
    direction
        .facing_clause(at)
        .into_iter()
        .filter(is_opposite)
        .find(|it| direction.is_new(*it))
}

fn opposite_word(direction: Direction, at: usize) -> Option<usize> {
    let other = facing_opposite(direction, at).filter(|_| direction.is_lost(at))?;
    if relative(direction, at).is_some_and(|it| it != other) {
        return None;
    }
    (is_turned(direction.from, at) == is_turned(direction.to, other)).then_some(other)
}

/// "Signed" for "unsigned", with no other negative word to make up for the prefix.
fn opposite_prefix(direction: Direction, at: usize) -> Option<usize> {
    let other = direction.own_partner(at)?;
    let has_only_its_form = |direction: Direction, at: usize| {
        let Direction { from, to, .. } = direction;
        let word = &from.words[at];
        let others = from.words_of(word.statement).filter(|it| *it != at);
        let mut same = direction
            .counterpart_words(word.statement)
            .filter(|it| to.words[*it].key == word.key);
        same.all(|it| to.words[it].is_reversed != word.is_reversed)
            && !from.has_any(
                others,
                &[Sense::Not, Sense::Negative, Sense::Only, Sense::Before],
            )
    };
    let differs = direction.from.words[at].is_reversed != direction.to.words[other].is_reversed;
    (differs && has_only_its_form(direction, at) && has_only_its_form(direction.reversed(), other))
        .then_some(other)
}

/// Whether a prefix, a negation or an "instead of" turns the word around. `None` if one is too far off to tell.
fn is_turned(side: &Side, at: usize) -> Option<bool> {
    let word = &side.words[at];
    let negative =
        (side.run_around(at, Break::Hard).start..at).rfind(|it| side.words[*it].is_negative());
    match negative {
        Some(negative) if at - negative > MAX_NEGATION_DISTANCE => None,
        _ => Some(negative.is_some() != word.is_reversed),
    }
}

/// "After the merge" for "before the merge".
fn opposite_marker(direction: Direction, at: usize) -> Option<usize> {
    let Direction { from, to, .. } = direction;
    let word = &from.words[at];
    let mut pairs = OPPOSITE_MARKERS
        .into_iter()
        .flat_map(|(a, b)| [(a, b), (b, a)]);
    let (own, opposite) = pairs.find(|(own, _)| word.has(*own))?;
    let mut objects = from.named(at + 1..from.clause_of(at).end).take(2);
    let object = objects.find_map(|it| direction.own_partner(it))?;
    let mut leading = (to.clause_of(object).start..object).rev().take(3);
    let other = leading.find(|it| to.words[*it].senses.has_any(&[own, opposite]))?;

    // "Do not merge before it passes" is "merge only after it passes".
    let had_both = from.markers_of(word.statement).has(opposite)
        && to.markers_of(to.words[other].statement).has(own);
    let is_opposite = !to.words[other].has(own) && turns(from, at) == turns(to, other);
    // "While you wait for it" is "until it comes".
    let is_while = |side: &Side, at: usize| side.written(at).eq_ignore_ascii_case("while");
    let is_duration = is_while(from, at) || is_while(to, other);
    (is_opposite && !had_both && !is_duration).then_some(other)
}

/// How many negations and limits the statement of `at` has, and how many words with a negative prefix.
fn turns(side: &Side, at: usize) -> [usize; 3] {
    let words = &side.words[side.words_of(side.words[at].statement)];
    let count = |is_turn: fn(&Word) -> bool| words.iter().filter(|it| is_turn(it)).count();
    [
        count(|it| it.has(Sense::Not)),
        count(|it| it.has(Sense::Only)),
        count(|it| it.is_reversed),
    ]
}
