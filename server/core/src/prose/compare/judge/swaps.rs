//! Two numbers that have changed places: each now has the words around it that the other had.

use std::collections::BTreeSet;

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Side};
use crate::prose::lexicon::meaning::Key;

/// Each number is tried against so many of those after it.
const REACH: usize = 3;
/// With more in one clause, numbers have no words of their own to be known by.
const MAX_CLAUSE_NUMBERS: usize = 6;

pub fn judge(direction: Direction, found: &mut Findings) {
    let numbers = direction
        .changed_words()
        .filter(|(at, word)| word.is_number() && !is_in_series(direction.from, *at));
    let pairs: Vec<(usize, usize)> = numbers
        .filter_map(|(at, _)| Some((at, direction.partner(at)?)))
        .filter(|(_, partner)| !is_in_series(direction.to, *partner))
        .collect();
    for (index, &first) in pairs.iter().enumerate() {
        let mut later = pairs[index + 1..].iter().take(REACH);
        if let Some(&(_, instead)) = later.find(|second| are_swapped(direction, first, **second)) {
            let words = first.0..first.0 + 1;
            found.faults.push(direction.replacement(
                Kind::SwappedNumbers,
                words,
                instead..instead + 1,
            ));
        }
    }
}

fn is_in_series(side: &Side, at: usize) -> bool {
    let numbers = side.clause_of(at).filter(|it| side.words[*it].is_number());
    numbers.count() > MAX_CLAUSE_NUMBERS
}

/// Each pair is a number and its partner.
fn are_swapped(direction: Direction, first: (usize, usize), second: (usize, usize)) -> bool {
    let from = direction.from;
    let statement = |at: usize| from.words[at].statement;
    if from.words[first.0].key == from.words[second.0].key
        || statement(second.0) - statement(first.0) > REACH
    {
        return false;
    }
    let is_range = second.0 == first.0 + 1 && second.1 == first.1 + 1;
    // A unit may move with its number, or stay behind.
    !is_range
        && [true, false]
            .into_iter()
            .any(|with_units| have_crossed(direction, first, second, with_units))
}

fn have_crossed(
    direction: Direction,
    first: (usize, usize),
    second: (usize, usize),
    with_units: bool,
) -> bool {
    let [old_first, old_second] = distinct(direction.from, [first.0, second.0], with_units);
    let [new_first, new_second] = distinct(direction.to, [first.1, second.1], with_units);
    let shared = |a: &BTreeSet<Key>, b: &BTreeSet<Key>| a.intersection(b).count();
    let stayed = shared(&old_first, &new_first) + shared(&old_second, &new_second);
    let crossed = [
        shared(&old_first, &new_second),
        shared(&old_second, &new_first),
    ];
    let has_both_crossed = crossed[0] > 0 && crossed[1] > 0;
    let crossed = crossed[0] + crossed[1];
    (stayed == 0 && crossed >= 2) || (has_both_crossed && crossed > 2 * stayed)
}

/// For each of two numbers, the words around it that the other lacks.
fn distinct(side: &Side, numbers: [usize; 2], with_units: bool) -> [BTreeSet<Key>; 2] {
    let [first, second] = numbers.map(|at| surroundings(side, at, with_units));
    [&first - &second, &second - &first]
}

/// The words of its clause, and of those beside it that have no number of their own.
fn surroundings(side: &Side, number: usize, with_unit: bool) -> BTreeSet<Key> {
    let clause = side.clause_of(number);
    let is_number = |at: &usize| side.words[*at].is_number();
    let distance = |at: usize, to: usize| (at.abs_diff(to), at > to);
    let is_nearest = |at: &usize| {
        clause
            .clone()
            .filter(is_number)
            .min_by_key(|it| distance(*at, *it))
            == Some(number)
    };
    let mut words: Vec<usize> = clause.clone().filter(is_nearest).collect();

    // "Warn" belongs to the number of "warn when the disk is 80% full", and "timeout" to that of "timeout: 5".
    let all = side.words_of(side.words[number].statement);
    if clause.start > all.start && side.words[clause.start].after == Break::Hard {
        let before = side.clause_of(clause.start - 1);
        if !before.clone().any(|at| is_number(&at)) {
            words.extend(before);
        }
    }
    let says_what = |at: &usize| {
        !is_number(at)
            && (with_unit
                || side.words[*at].unit.is_none()
                || at.abs_diff(number) > 1
                || *at < number)
    };
    words
        .into_iter()
        .filter(says_what)
        .filter_map(|at| side.words[at].key)
        .collect()
}
