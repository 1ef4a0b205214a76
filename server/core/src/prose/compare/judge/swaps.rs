//! Two numbers that have changed places: each now has the words around it that the other had.

use std::collections::BTreeSet;

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Form, Side};
use crate::prose::lexicon::Sense;
use crate::prose::lexicon::meaning::Key;

/// Each number is tried against so many of those after it.
const REACH: usize = 3;
/// The words so near a number are tried on their own, since a rewrite may move the others about.
const NEAR: usize = 3;
/// The columns of a longer row are not counted, which keeps the time linear.
const MAX_ROW_BYTES: usize = 1000;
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
    !is_range
        && VIEWS
            .into_iter()
            .any(|view| have_crossed(direction, first, second, view))
}

/// Which of the words around a number it is known by.
#[derive(Clone, Copy)]
enum View {
    /// Its unit may have stayed behind.
    WithUnit,
    WithoutUnit,
    Near,
}

const VIEWS: [View; 3] = [View::WithUnit, View::WithoutUnit, View::Near];

fn have_crossed(
    direction: Direction,
    first: (usize, usize),
    second: (usize, usize),
    view: View,
) -> bool {
    let [old_first, old_second] = distinct(direction.from, [first.0, second.0], view);
    let [new_first, new_second] = distinct(direction.to, [first.1, second.1], view);
    let shared = |a: &BTreeSet<Key>, b: &BTreeSet<Key>| a.intersection(b).count();
    let stayed = shared(&old_first, &new_first) + shared(&old_second, &new_second);
    let crossed = [
        shared(&old_first, &new_second),
        shared(&old_second, &new_first),
    ];
    let has_both_crossed = crossed[0] > 0 && crossed[1] > 0;
    let crossed = crossed[0] + crossed[1];
    let is_all_seen = !matches!(view, View::Near);
    (is_all_seen && stayed == 0 && crossed >= 2) || (has_both_crossed && crossed > 2 * stayed)
}

/// For each of two numbers, the words around it that the other lacks.
fn distinct(side: &Side, numbers: [usize; 2], view: View) -> [BTreeSet<Key>; 2] {
    let [first, second] = numbers.map(|at| surroundings(side, at, view));
    [&first - &second, &second - &first]
}

/// The words of its clause, and of those beside it that have no number of their own.
fn surroundings(side: &Side, number: usize, view: View) -> BTreeSet<Key> {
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
    if clause.start > all.start {
        let before = side.clause_of(clause.start - 1);
        let first = &side.words[clause.start];
        // So does "weekdays" to that of "On weekdays, keep 6".
        let is_opening = before.start == all.start && !first.has(Sense::And);
        if (first.after == Break::Hard || is_opening) && !before.clone().any(|at| is_number(&at)) {
            words.extend(before);
        }
    }
    let is_unit = |at: usize| at == number + 1 && side.words[at].unit.is_some();
    words.retain(|at| match view {
        View::WithUnit => true,
        View::WithoutUnit => !is_unit(*at),
        View::Near => !is_unit(*at) && at.abs_diff(number) <= NEAR,
    });
    words.retain(|at| !is_number(at));
    let mut keys: BTreeSet<Key> = words.iter().filter_map(|at| side.words[*at].key).collect();
    keys.extend(column_head(side, number).filter_map(|at| side.words[at].key));
    keys
}

/// The words at the head of the column that `word` stands in, if it is in a table.
fn column_head<'a>(side: &'a Side, word: usize) -> impl Iterator<Item = usize> + 'a {
    let row = |at: &usize| {
        let statement = &side.statements[*at];
        statement.form == Form::Row && statement.place.span.len() <= MAX_ROW_BYTES
    };
    let own = Some(side.words[word].statement).filter(row);
    let head = own.and_then(|it| side.statements[it].lead_in).filter(row);
    let words = head.into_iter().flat_map(|it| side.words_of(it));
    words.filter(move |it| column(side, *it) == column(side, word))
}

fn column(side: &Side, word: usize) -> usize {
    let word = &side.words[word];
    let row = side.statements[word.statement].place;
    let before = side
        .text(row)
        .get(..word.span.start.saturating_sub(row.span.start));
    before.unwrap_or_default().matches('|').count()
}
