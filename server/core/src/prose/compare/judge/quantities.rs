//! Numbers that are lost, changed or added, and units that changed.

use rustc_hash::FxHashSet;

use super::findings::Findings;
use crate::base::text::Span;
use crate::document::Document;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Form, Shape, Side, Word, digit_values};
use crate::prose::compare::{Kind, Original};
use crate::prose::lexicon::Sense;
use crate::prose::lexicon::meaning::{Key, Unit, meanings};

/// "30 days" may become "a month", and "1,024 KB" "1 MB".
const TOLERANCE: f64 = 0.025;

pub fn judge(direction: Direction, originals: &[Original], found: &mut Findings) {
    let kept = stated_numbers(direction.to);
    let mut replacements = FxHashSet::default();
    let mut reported = FxHashSet::default();
    for (at, word) in direction.changed_words() {
        if let Some(other) = changed_unit(direction, at) {
            let (old, new) = (
                with_unit(direction.from, at),
                with_unit(direction.to, other),
            );
            found
                .faults
                .push(direction.replacement(Kind::Unit, old, new));
            continue;
        }
        if !is_unexplained(direction, at) {
            continue;
        }
        if let Some(other) = replacement(direction, at) {
            replacements.insert(other);
            let difference = direction.replacement(Kind::Number, at..at + 1, other..other + 1);
            found.faults.push(difference);
        } else if (is_surely_amount(word) || is_bound(direction.from, at)) && !is_trivial(word) {
            let is_gone = word.shape == Shape::Digits && !kept.contains(&word.key);
            if !is_gone || reported.insert(word.key) {
                found.add(direction.difference(Kind::Number, at..at + 1), is_gone);
            }
        }
    }
    judge_added(direction, originals, &replacements, found);
}

fn judge_added(
    direction: Direction,
    originals: &[Original],
    replacements: &FxHashSet<usize>,
    found: &mut Findings,
) {
    let back = direction.reversed();
    let old = stated_numbers(direction.from);
    let successors = originals.iter().filter(|it| it.must_be_kept);
    let successors: FxHashSet<usize> = successors.filter_map(|it| it.successor).collect();
    for (at, word) in back.changed_words() {
        if !is_unexplained(back, at) || replacements.contains(&at) || !is_amount(back.from, at) {
            continue;
        }
        let difference = back.difference(Kind::AddedNumber, at..at + 1);
        // Another file may have changed for reasons of its own.
        let source = back.counterparts(word.statement).first();
        let is_rewrite = successors.contains(&difference.words.file)
            || source.is_some_and(|it| {
                originals[direction.from.statements[*it].place.file].must_be_kept
            });
        if is_rewrite {
            found.add(
                difference,
                is_surely_amount(word) && !old.contains(&word.key),
            );
        }
    }
}

/// A number in words may be a figure of speech, unless it has a unit.
fn is_surely_amount(word: &Word) -> bool {
    word.shape == Shape::Digits || word.unit.is_some()
}

/// The "five" of "fewer than five".
fn is_bound(side: &Side, at: usize) -> bool {
    let before = side.clause_of(at).start.max(at.saturating_sub(1))..at;
    side.has_any(
        before,
        &[Sense::AtMost, Sense::AtLeast, Sense::More, Sense::Less],
    )
}

/// Every number that `side` can be read to state, in its code too.
fn stated_numbers(side: &Side) -> FxHashSet<Option<Key>> {
    let digits = side.documents.iter().flat_map(|it| digit_values(&it.text));
    let numbers = side.words.iter().filter(|it| it.is_number());
    let digits = digits.map(|it| Some(Key::exact(&it)));
    digits.chain(numbers.map(|it| it.key)).collect()
}

/// "1 test" is "a test", and "0 errors" is "no errors".
fn is_trivial(word: &Word) -> bool {
    word.value.is_some_and(|it| it == 0.0 || it == 1.0)
}

/// Not the digits of "k8s", the "(2)" of a list in a sentence, or those in the head of a message.
fn is_amount(side: &Side, at: usize) -> bool {
    let place = side.place_of(at..at + 1);
    let document = side.documents[place.file];
    let (before, after) = (
        &document.text[..place.span.start],
        &document.text[place.span.end..],
    );
    let is_numbering = after.starts_with(')') && place.span.len() == 1 && !before.ends_with(' ');
    let is_message = side.statements[side.words[at].statement].form == Form::Message;
    (!is_message || is_in_free_text(document, place.span))
        && !is_numbering
        && !before.ends_with(char::is_alphabetic)
        && !is_trivial(&side.words[at])
}

fn is_in_free_text(document: &Document, span: Span) -> bool {
    let Some(message) = document.message_at(span.start) else {
        return false;
    };
    let index = message.free_text.partition_point(|it| it.end <= span.start);
    message
        .free_text
        .get(index)
        .is_some_and(|it| it.covers(span))
}

/// It is a number that its counterparts have in no form.
fn is_unexplained(direction: Direction, at: usize) -> bool {
    let word = &direction.from.words[at];
    if !word.is_number() || !direction.is_lost(at) || is_numerator(direction.from, at) {
        return false;
    }
    let says_the_same = |other: usize| {
        let written = direction.to.written(other);
        let implied = meanings().count(&written.to_lowercase());
        let is_in_literal = || digit_values(written).any(|it| Some(Key::exact(&it)) == word.key);
        is_same_amount(word, &direction.to.words[other])
            || (implied.is_some() && implied == word.value)
            || is_in_literal()
    };
    !direction
        .counterpart_words(word.statement)
        .any(says_the_same)
}

/// The "three" of "three quarters", which a rewrite may give as a share.
fn is_numerator(side: &Side, at: usize) -> bool {
    side.clause_of(at).contains(&(at + 1)) && ["quarters", "thirds"].contains(&side.written(at + 1))
}

/// A unit that stands alone counts as one of it: "an hour".
fn amount(word: &Word) -> Option<Unit> {
    let unit = word.unit?;
    let count = if word.is_number() { word.value? } else { 1.0 };
    Some(Unit {
        size: unit.size * count,
        ..unit
    })
}

fn is_same_amount(word: &Word, other: &Word) -> bool {
    let (Some(a), Some(b)) = (amount(word), amount(other)) else {
        return false;
    };
    let tolerance = if word.unit == other.unit {
        0.0
    } else {
        TOLERANCE
    };
    a.measures == b.measures && (a.size - b.size).abs() <= tolerance * a.size
}

/// The new number that stands where the one at `at` stood.
fn replacement(direction: Direction, at: usize) -> Option<usize> {
    let word = &direction.from.words[at];
    // "One" is a pronoun as often as a number.
    let is_count = |it: &Word| is_surely_amount(it) || !is_trivial(it);
    if !is_count(word) {
        return None;
    }
    let mut facing = direction.facing(at..at + 1).into_iter();
    facing
        .find(|it| is_unexplained(direction.reversed(), *it) && is_count(&direction.to.words[*it]))
}

/// The word of `to` that has the same number in another unit, or that turns "per hour" into "per day".
fn changed_unit(direction: Direction, at: usize) -> Option<usize> {
    let word = &direction.from.words[at];
    let unit = word.unit?;
    let is_kept = |other: usize| is_same_amount(word, &direction.to.words[other]);
    if direction.counterpart_words(word.statement).any(is_kept) {
        return None;
    }
    if word.is_number() {
        number_in_other_unit(direction, at, unit)
    } else {
        other_lone_unit(direction, at, unit)
    }
}

fn number_in_other_unit(direction: Direction, at: usize, unit: Unit) -> Option<usize> {
    let partner = direction.own_partner(at)?;
    let new_unit = direction.to.words[partner].unit?;
    let is_lost = with_unit(direction.from, at).any(|it| is_lost_unit(direction, it));
    (new_unit != unit && is_lost).then_some(partner)
}

fn other_lone_unit(direction: Direction, at: usize, unit: Unit) -> Option<usize> {
    let Direction { from, to, .. } = direction;
    if !direction.is_lost(at) || !is_lone_unit(from, at) {
        return None;
    }
    let measures_the_same = |at: usize| {
        to.words[at]
            .unit
            .is_some_and(|it| it.measures == unit.measures)
    };
    let mut facing = direction.facing(at..at + 1).into_iter();
    facing.find(|it| measures_the_same(*it) && direction.is_new(*it) && is_lone_unit(to, *it))
}

/// No number is in it: "per hour".
fn is_lone_unit(side: &Side, at: usize) -> bool {
    let start = side.clause_of(at).start.max(at.saturating_sub(2));
    let is_its_number = |it: &Word| it.is_number() && it.unit == side.words[at].unit;
    !side.words[start..=at].iter().any(is_its_number)
}

fn is_lost_unit(direction: Direction, at: usize) -> bool {
    direction.from.words[at].unit.is_some() && direction.is_lost(at)
}

/// A number and the words up to its unit, which may be a sign before it.
fn with_unit(side: &Side, at: usize) -> std::ops::Range<usize> {
    let unit = side.words[at].unit;
    let mut following = (at + 1..side.clause_of(at).end).take(2);
    let last = following.find(|it| side.words[at].is_number() && side.words[*it].unit == unit);
    let is_sign =
        |it: &usize| unit.is_some() && side.words[*it].unit == unit && !side.words[*it].is_number();
    let sign = (side.clause_of(at).start..at).next_back().filter(is_sign);
    sign.unwrap_or(at)..last.unwrap_or(at) + 1
}
