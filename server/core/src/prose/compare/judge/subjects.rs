//! "The client calls the server" that has become "the server calls the client".

use std::ops::Range;

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::Side;
use crate::prose::lexicon::Sense;

/// A longer run before a word is more than its subject.
const MAX_SUBJECT_WORDS: usize = 3;
/// What a verb is done to stands within so many words after it.
const OBJECT_REACH: usize = 5;
/// A second use of the verb is looked for within so many words.
const REPEAT_REACH: usize = 12;
const MODALS: &[Sense] = &[Sense::Must, Sense::Should, Sense::May, Sense::Can];
/// These say the same whichever of the two comes first.
const MUTUAL_VERBS: [&str; 8] = [
    "match",
    "equal",
    "resembl",
    "meet",
    "join",
    "overlap",
    "contradict",
    "mean",
];

/// The words on both sides of a verb.
struct Roles {
    subject: Range<usize>,
    object: Range<usize>,
}

pub fn judge(direction: Direction, found: &mut Findings) {
    for (at, _) in direction.changed_words() {
        if let Some((old, new)) = swapped_subjects(direction, at) {
            let difference = direction.replacement(Kind::Swapped, old..old + 1, new..new + 1);
            // Two clauses with the same verb may only have changed places.
            let is_repeated = direction
                .from
                .is_repeated(at, words_near(direction.from, at));
            found.add(difference, !is_repeated);
        }
    }
}

/// The words of its statement that stand around `verb`.
fn words_near(side: &Side, verb: usize) -> Range<usize> {
    let statement = side.words_of(side.words[verb].statement);
    let start = statement.start.max(verb.saturating_sub(REPEAT_REACH));
    start..statement.end.min(verb + REPEAT_REACH)
}

/// The old subject of `verb` and its new one, if each is the object on the other side.
fn swapped_subjects(direction: Direction, verb: usize) -> Option<(usize, usize)> {
    let old = roles(direction.from, verb)?;
    let new = roles(direction.to, direction.own_partner(verb)?)?;
    let old_subject = subject_turned_object(direction, &old, &new)?;
    let new_subject = subject_turned_object(direction.reversed(), &new, &old)?;
    Some((old_subject, new_subject))
}

/// A word that stands on both sides of the verb tells nothing.
fn subject_turned_object(direction: Direction, own: &Roles, other: &Roles) -> Option<usize> {
    let Direction { from, to, .. } = direction;
    from.named(own.subject.clone()).find(|at| {
        let key = from.words[*at].key;
        to.has_key(&other.object, key)
            && !to.has_key(&other.subject, key)
            && !from.has_key(&own.object, key)
    })
}

/// Those around the word at `at`, if it reads as a verb in the active voice.
fn roles(side: &Side, at: usize) -> Option<Roles> {
    let clause = side.clause_of(at);
    let subject = side.named(clause.start..at);
    let last = subject.clone().next_back()?;
    if subject.count() > MAX_SUBJECT_WORDS || at + 1 == clause.end {
        return None;
    }
    let written = side.written(at);
    let agrees = written.ends_with('s') || side.written(last).ends_with('s');
    let is_verb = agrees || side.has_any(last..at, MODALS);
    let is_participle = written.ends_with("ed") || written.ends_with("ing");
    let follows_subject = !side.between(at - 1, at).contains(char::is_alphabetic);
    // A preposition ends the object: in "tests run nightly in CI", CI is none.
    let is_in_object = |word: &usize| {
        let mut gap = side.between(word - 1, *word).split_whitespace();
        gap.all(|it| ["the", "a", "an", "`"].contains(&it))
    };
    let reach = at + 1..clause.end.min(at + 1 + OBJECT_REACH);
    let object = at + 1..reach.take_while(is_in_object).last()? + 1;
    let is_mutual = MUTUAL_VERBS.iter().any(|it| written.starts_with(it));
    (is_verb && !is_participle && follows_subject && !is_mutual).then(|| Roles {
        subject: clause.start..last + 1,
        object,
    })
}
