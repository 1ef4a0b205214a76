//! One figure, before and after.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use liacl_core::base::text::plural;
use liacl_core::workspace::cost::Meter;
use serde::Serialize;

/// A table has so many rows, and a file so many of its sections.
const MAX_ROWS: usize = 15;
const MAX_SECTIONS: usize = 3;

#[derive(Clone, Serialize)]
pub struct Change {
    /// A path, a section's title or a plugin's name.
    pub name: String,
    /// `None` where it was not there.
    pub before: Option<usize>,
    pub after: Option<usize>,
    pub change: isize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Change>,
}

pub type Counts = BTreeMap<String, usize>;

impl Change {
    pub fn new(name: impl Into<String>, before: Option<usize>, after: Option<usize>) -> Self {
        let [old, new] = [before, after].map(|it| it.unwrap_or(0).cast_signed());
        Self {
            name: name.into(),
            before,
            after,
            change: new - old,
            sections: Vec::new(),
        }
    }

    /// Before, after and the change, as they are printed.
    pub fn figures(&self, meter: Meter) -> [String; 3] {
        let show = |tokens: Option<usize>| tokens.map_or("none".into(), |it| meter.show(it));
        let sign = match self.change {
            ..0 => "-",
            0 => "",
            _ => "+",
        };
        let change = format!("{sign}{}", meter.show(self.change.unsigned_abs()));
        [show(self.before), show(self.after), change]
    }
}

/// The counts that differ, with the largest change first.
pub fn between(before: &Counts, after: &Counts) -> Vec<Change> {
    let removed = before.keys().filter(|name| !after.contains_key(*name));
    let mut changes = Vec::new();
    for name in after.keys().chain(removed) {
        changes.push(Change::new(
            name,
            before.get(name).copied(),
            after.get(name).copied(),
        ));
    }
    changes.retain(|change| change.before != change.after);
    largest_first(&mut changes);
    changes
}

pub fn largest_first(changes: &mut [Change]) {
    changes.sort_by_key(|change| Reverse(change.change.unsigned_abs()));
}

/// The rows of a table, each with its depth. Unless it `shows_all`, the last sums the rest.
pub fn rows(changes: &[Change], shows_all: bool) -> Vec<(Change, usize)> {
    let is_cut = !shows_all && changes.len() > MAX_ROWS;
    let (shown, rest) = changes.split_at(if is_cut { MAX_ROWS - 1 } else { changes.len() });
    let most_sections = if shows_all { usize::MAX } else { MAX_SECTIONS };
    let mut rows = Vec::new();
    for change in shown {
        rows.push((change.clone(), 0));
        let sections = change.sections.iter().take(most_sections);
        rows.extend(sections.map(|section| (section.clone(), 1)));
    }
    if is_cut {
        let name = format!("and {}", plural(rest.len(), "more file"));
        rows.push((sum(name, rest), 0));
    }
    rows
}

pub fn sum(name: impl Into<String>, changes: &[Change]) -> Change {
    let before = changes.iter().filter_map(|change| change.before).sum();
    let after = changes.iter().filter_map(|change| change.after).sum();
    Change::new(name, Some(before), Some(after))
}
