//! The steps of a comparison, and its result.

use std::collections::BTreeMap;

use super::alignment::{Direction, align};
use super::difference::Difference;
use super::judge;
use super::original::Original;
use super::read::read;
use crate::base::tokens::Counter;
use crate::document::Document;

#[derive(Default)]
pub struct Comparison {
    /// What is surely wrong, in the order of the originals.
    pub faults: Vec<Difference>,
    /// What a reader has to judge.
    pub review: Vec<Difference>,
    /// How many statements of an original now stand only in a rewrite other than its successor.
    pub moved: BTreeMap<(usize, usize), usize>,
}

/// Text that has gone from one of the `originals` counts as kept in any of the `rewrites`.
pub fn compare(originals: &[Original], rewrites: &[&Document], counter: &Counter) -> Comparison {
    let documents: Vec<&Document> = originals.iter().map(|it| it.document).collect();
    let [before, after] = read(&documents, rewrites, counter);

    let successors: Vec<Option<usize>> = originals.iter().map(|it| it.successor).collect();
    let [forwards, backwards] = align(&before, &after, &successors);
    let direction = Direction::new(&before, &after, &forwards, &backwards);

    let judge::Findings { faults, review } = judge::all(direction, originals);
    Comparison {
        faults,
        review,
        moved: moved(direction, originals),
    }
}

fn moved(direction: Direction, originals: &[Original]) -> BTreeMap<(usize, usize), usize> {
    let mut moved = BTreeMap::new();
    for (index, statement) in direction.from.statements.iter().enumerate() {
        let original = &originals[statement.place.file];
        let Some(&found) = direction.counterparts(index).first() else {
            continue;
        };
        let file = direction.to.statements[found].place.file;
        if original.must_be_kept && original.successor != Some(file) {
            *moved.entry((statement.place.file, file)).or_default() += 1;
        }
    }
    moved
}
