//! One line of a report, and the lines for lists of files.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use liacl_core::base::text::{list, plural};
use liacl_core::workspace::agents::{Group, PROJECT_INSTRUCTIONS};

use super::report::File;

pub struct Row {
    pub tokens: usize,
    pub name: String,
    pub remark: String,
    /// Its sections or entries, largest first.
    pub parts: Vec<Row>,
}

impl Row {
    pub fn new(tokens: usize, name: impl Into<String>, remark: impl Into<String>) -> Self {
        Self {
            tokens,
            name: name.into(),
            remark: remark.into(),
            parts: Vec::new(),
        }
    }

    pub fn of_file(file: &File) -> Self {
        let item = file.item;
        let mut remarks = Vec::new();
        if let Some(link) = &file.link {
            remarks.push(format!("as {link}"));
        }
        if item.copies > 1 {
            remarks.push(format!("sent {} times", item.copies));
        }
        if item.reason != PROJECT_INSTRUCTIONS {
            remarks.push(item.reason.clone());
        }
        Self::new(file.tokens, &file.name, remarks.join(", "))
    }

    /// With their reason, if they all have the same.
    pub fn sum(files: &[&File]) -> Self {
        let tokens = files.iter().map(|file| file.tokens).sum();
        let reason = files.first().map_or("", |file| &file.item.reason);
        let is_shared = files.iter().all(|file| file.item.reason == reason);
        Self::new(tokens, counted(files), if is_shared { reason } else { "" })
    }

    /// It and all its parts, each with its depth.
    pub fn flattened(&self, depth: usize) -> Vec<(&Self, usize)> {
        let parts = self.parts.iter().flat_map(|part| part.flattened(depth + 1));
        std::iter::once((self, depth)).chain(parts).collect()
    }
}

/// At most `most` rows. If that is too few, the last sums the rest.
pub fn rows_of(files: &[&File], most: usize, row: impl Fn(&File) -> Row) -> Vec<Row> {
    if files.len() <= most {
        return files.iter().map(|file| row(file)).collect();
    }
    let (named, rest) = files.split_at(most.saturating_sub(1));
    let mut rows: Vec<Row> = named.iter().map(|file| row(file)).collect();
    let mut sum = Row::sum(rest);
    if !named.is_empty() {
        let noun = match by_group(rest).into_keys().collect::<Vec<_>>()[..] {
            [only] => only.noun(),
            _ => "file",
        };
        sum.name = format!("and {}", plural(rest.len(), &format!("more {noun}")));
    }
    rows.push(sum);
    rows
}

pub fn largest_first(rows: &mut [Row]) {
    rows.sort_by_key(|row| Reverse(row.tokens));
}

pub fn by_group<'a>(files: &[&'a File<'a>]) -> BTreeMap<Group, Vec<&'a File<'a>>> {
    let mut groups: BTreeMap<Group, Vec<&File>> = BTreeMap::new();
    for file in files {
        groups.entry(file.item.group).or_default().push(file);
    }
    groups
}

/// "2 rules and 1 skill"
pub fn counted(files: &[&File]) -> String {
    let mut counts = Vec::new();
    for (group, files) in by_group(files) {
        counts.push(plural(files.len(), group.noun()));
    }
    list(counts, "and")
}
