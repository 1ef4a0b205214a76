//! Numbers that are lost, changed or added, and units that changed.

use rustc_hash::FxHashSet;

use super::findings::Findings;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Form, Shape, Side, Word, digit_values};
use crate::prose::compare::{Kind, Original};
use crate::prose::lexicon::meaning::{Key, Unit, meanings};

/// "30 days" may become "a month", and "1,024 KB" "1 MB".
const TOLERANCE: f64 = 0.025;

pub fn judge(direction: Direction, originals: &[Original], found: &mut Findings) {
    let kept = stated_numbers(direction.to);
    let mut replacements = FxHashSet::default();
    let mut reported = FxHashSet::default();
    for (at, word) in direction.changed_words() {
        if let Some(other) = changed_unit(direction, at) {
            found.faults.push(direction.replacement(
                Kind::Unit,
                with_unit(direction.from, at),
                with_unit(direction.to, other),
            ));
        } else if is_unexplained(direction, at) {
            let difference = direction.difference(Kind::Number, at..at + 1);
            if let Some(other) = replacement(direction, at) {
                replacements.insert(other);
                found.faults.push(direction.replacement(
                    Kind::Number,
                    at..at + 1,
                    other..other + 1,
                ));
            } else if word.shape == Shape::Digits && !is_trivial(word) && !kept.contains(&word.key)
            {
                found
                    .faults
                    .extend(reported.insert(word.key).then_some(difference));
            } else if word.shape == Shape::Digits || word.unit.is_some() {
                found
                    .review
                    .extend((!is_trivial(word)).then_some(difference));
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
        let is_sure = word.shape == Shape::Digits || word.unit.is_some();
        if is_rewrite && is_sure && !old.contains(&word.key) {
            found.faults.push(difference);
        } else if is_rewrite {
            found.review.push(difference);
        }
    }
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
    let is_prose = side.statements[side.words[at].statement].form != Form::Message
        || document
            .message_at(place.span.start)
            .is_some_and(|message| {
                let index = message
                    .free_text
                    .partition_point(|it| it.end <= place.span.start);
                message
                    .free_text
                    .get(index)
                    .is_some_and(|it| it.covers(place.span))
            });
    is_prose
        && !is_numbering
        && !before.ends_with(char::is_alphabetic)
        && !is_trivial(&side.words[at])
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
    let is_count = |it: &Word| it.shape == Shape::Digits || it.unit.is_some() || !is_trivial(it);
    let is_new = |other: &usize| {
        is_unexplained(direction.reversed(), *other) && is_count(&direction.to.words[*other])
    };
    direction
        .facing(at..at + 1)
        .into_iter()
        .find(is_new)
        .filter(|_| is_count(word))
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
        let partner = direction.own_partner(at)?;
        let has_other_unit = direction.to.words[partner]
            .unit
            .is_some_and(|it| it != unit);
        return (has_other_unit
            && with_unit(direction.from, at).any(|it| is_lost_unit(direction, it)))
        .then_some(partner);
    }
    let stands_alone = |side: &Side, at: usize| {
        !side.clause_of(at).any(|it| {
            it < at
                && at - it <= 2
                && side.words[it].is_number()
                && side.words[it].unit == side.words[at].unit
        })
    };
    let is_other_unit = |other: &usize| {
        let measures_the_same = direction.to.words[*other]
            .unit
            .is_some_and(|it| it.measures == unit.measures);
        measures_the_same
            && direction.is_new(*other)
            && !direction.to.words[*other].is_number()
            && stands_alone(direction.to, *other)
    };
    let is_lost = direction.is_lost(at) && stands_alone(direction.from, at);
    direction
        .facing(at..at + 1)
        .into_iter()
        .find(is_other_unit)
        .filter(|_| is_lost)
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
