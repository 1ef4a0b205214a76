//! Values that have gone from one row of a table to another, or from one "label: value" item to another.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Form, Side};
use crate::prose::lexicon::meaning::Key;

/// What a cell says.
type Keys = Vec<Key>;

/// A changed row, and the row of the rewrite with the same label. Each as its cells.
struct Pair {
    old: Vec<Range<usize>>,
    new: Vec<Range<usize>>,
}

pub fn judge(direction: Direction, found: &mut Findings) {
    let Direction { from, to, .. } = direction;
    let table_of = |pair: &Pair| from.statements[from.words[pair.old[0].start].statement].lead_in;
    // Under the same header, the columns are where they were.
    let may_be_reordered = |pair: &Pair| {
        let header = table_of(pair).filter(|it| from.statements[*it].form == Form::Row);
        header.is_none_or(|it| !direction.is_same(it))
    };
    let pairs = pairs(direction);
    for table in pairs.chunk_by(|a, b| table_of(a) == table_of(b)) {
        // For each column and value, how many rows have lost it and how many have gained it.
        let mut changes: FxHashMap<(usize, Keys), [usize; 2]> = FxHashMap::default();
        let mut changed = Vec::new();
        for pair in table {
            for (column, (old, new)) in pair.old.iter().zip(&pair.new).enumerate() {
                let (was, is) = (keys(from, old), keys(to, new));
                let is_still_in_row = pair.new.iter().any(|it| keys(to, it) == was);
                if was != is && !(is_still_in_row && may_be_reordered(pair)) {
                    changes.entry((column, was.clone())).or_default()[0] += 1;
                    changes.entry((column, is.clone())).or_default()[1] += 1;
                    changed.push((column, [was, is], old, new));
                }
            }
        }
        for (column, values, old, new) in changed {
            if values
                .into_iter()
                .all(|it| !changes[&(column, it)].contains(&0))
            {
                let has_number = old.clone().any(|it| from.words[it].is_number());
                let kind = if has_number {
                    Kind::SwappedNumbers
                } else {
                    Kind::Swapped
                };
                found
                    .faults
                    .push(direction.replacement(kind, old.clone(), new.clone()));
            }
        }
    }
}

/// In the order of the original.
fn pairs(direction: Direction) -> Vec<Pair> {
    let Direction { from, to, .. } = direction;
    let new_rows = by_label(direction.reversed());
    let mut pairs = Vec::new();
    for (label, old) in by_label(direction) {
        let new = new_rows.get(&label).copied().flatten();
        if let Some((old, new)) = old.zip(new) {
            let (old, new) = (cells(from, old), cells(to, new));
            pairs.extend((old.len() == new.len()).then_some(Pair { old, new }));
        }
    }
    pairs.sort_by_key(|it| it.old[0].start);
    pairs
}

/// The changed rows and items of `direction.from`, by their first cell. `None` where several have the same.
fn by_label(direction: Direction) -> FxHashMap<Keys, Option<usize>> {
    let side = direction.from;
    let mut rows = FxHashMap::default();
    for statement in direction.changed() {
        if matches!(side.statements[statement].form, Form::Row | Form::Item)
            && let [label, _, ..] = &cells(side, statement)[..]
        {
            rows.entry(keys(side, label))
                .and_modify(|it| *it = None)
                .or_insert(Some(statement));
        }
    }
    rows
}

fn cells(side: &Side, statement: usize) -> Vec<Range<usize>> {
    let starts = side
        .words_of(statement)
        .filter(|it| side.words[*it].after == Break::Hard);
    starts.map(|it| side.run_around(it, Break::Hard)).collect()
}

fn keys(side: &Side, cell: &Range<usize>) -> Keys {
    side.words[cell.clone()]
        .iter()
        .filter_map(|it| it.key)
        .collect()
}
