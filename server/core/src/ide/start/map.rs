//! All that one agent loads, as rows that fit a page.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::base::text::{Unit, plural, relative};
use crate::document::front_matter::description_line;
use crate::workspace::agents::{Group, Item, Loading, When};
use crate::workspace::cost::{Meter, Part};

/// A longer list keeps its largest rows, and sums the rest in its last.
const MAX_ROWS: usize = 12;

pub struct StartMap {
    /// They add up to the start.
    pub parts: Vec<Row>,
    pub later: Vec<Row>,
    pub never: Vec<Row>,
}

pub struct Row {
    pub kind: RowKind,
    pub name: String,
    /// `None` for a row that stands for several places.
    pub path: Option<Arc<Path>>,
    /// From 0.
    pub line: usize,
    /// With those of its children.
    pub tokens: usize,
    pub reason: Option<String>,
    pub children: Vec<Row>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RowKind {
    File,
    Section,
    /// The skills, the commands or the subagents.
    Group,
    Entry,
    Rest,
}

impl StartMap {
    /// The names of files start at `folder`.
    pub fn new(loading: &Loading, meter: Meter, folder: &Path) -> Self {
        let mut texts = Vec::new();
        let mut groups: BTreeMap<Group, Vec<&Item>> = BTreeMap::new();
        let mut later = Vec::new();
        let mut never = Vec::new();
        for item in &loading.items {
            match item.when {
                When::Start => texts.push(Row {
                    children: sections(&meter.parts(item)),
                    ..file(item, meter, folder)
                }),
                When::Listed => groups.entry(item.group).or_default().push(item),
                When::Later => later.push(file(item, meter, folder)),
                When::Never => never.push(file(item, meter, folder)),
            }
        }

        let mut parts = shortened(texts, "file");
        let mut later = shortened(later, "file");
        for (group, items) in groups {
            parts.push(entries(group, &items, meter));
            later.push(bodies(group, &items, meter));
        }
        Self {
            parts,
            later,
            never: shortened(never, "file"),
        }
    }
}

impl Row {
    fn new(kind: RowKind, name: String, tokens: usize) -> Self {
        Self {
            kind,
            name,
            path: None,
            line: 0,
            tokens,
            reason: None,
            children: Vec::new(),
        }
    }

    fn at(self, path: &Arc<Path>, line: usize) -> Self {
        Self {
            path: Some(Arc::clone(path)),
            line,
            ..self
        }
    }
}

fn file(item: &Item, meter: Meter, folder: &Path) -> Row {
    let name = relative(&item.path, folder);
    Row {
        reason: Some(item.reason.clone()),
        ..Row::new(RowKind::File, name, meter.tokens(item)).at(&item.path, 0)
    }
}

/// One level of them. A lone title stands for the whole file, so its subsections take its place.
fn sections(file: &Part) -> Vec<Row> {
    let outermost = match &file.children[..] {
        [title] => &title.children,
        _ => &file.children,
    };
    let mut rows = Vec::new();
    for section in outermost {
        let row = Row::new(RowKind::Section, section.name.clone(), section.tokens);
        rows.push(row.at(&file.path, section.line));
    }
    shortened(rows, "section")
}

fn entries(group: Group, items: &[&Item], meter: Meter) -> Row {
    let mut rows: Vec<Row> = items.iter().map(|item| entry(item, meter)).collect();
    rows.sort_by_key(|row| Reverse(row.tokens));
    let name = format!("{}, as listed", plural(items.len(), group.noun()));
    let tokens = sum(&rows);
    Row {
        children: shortened(rows, group.noun()),
        ..Row::new(RowKind::Group, name, tokens)
    }
}

fn entry(item: &Item, meter: Meter) -> Row {
    // Every skill's file has the same name.
    let name = match item.group {
        Group::Skill => item.path.parent().and_then(Path::file_name),
        _ => item.path.file_stem(),
    };
    let name = name.unwrap_or_default().to_string_lossy().into();
    let line = description_line(&item.document.text).map_or(0, |line| {
        item.document.line_index(Unit::Byte).line_of(line.start)
    });
    Row {
        reason: Some(item.reason.clone()),
        ..Row::new(RowKind::Entry, name, meter.tokens(item)).at(&item.path, line)
    }
}

fn bodies(group: Group, items: &[&Item], meter: Meter) -> Row {
    let name = format!("{}, in full", plural(items.len(), group.noun()));
    let tokens = items.iter().filter_map(|item| meter.body(item)).sum();
    Row {
        reason: Some("when used".into()),
        ..Row::new(RowKind::Group, name, tokens)
    }
}

/// The rows that stay keep their order.
fn shortened(rows: Vec<Row>, noun: &str) -> Vec<Row> {
    if rows.len() <= MAX_ROWS {
        return rows;
    }
    let total = sum(&rows);
    let mut ranked: Vec<(usize, Row)> = rows.into_iter().enumerate().collect();
    ranked.sort_by_key(|(_, row)| Reverse(row.tokens));
    let rest = ranked.split_off(MAX_ROWS - 1);
    ranked.sort_by_key(|(position, _)| *position);

    let mut kept: Vec<Row> = ranked.into_iter().map(|(_, row)| row).collect();
    let name = plural(rest.len(), &format!("more {noun}"));
    kept.push(Row::new(RowKind::Rest, name, total - sum(&kept)));
    kept
}

fn sum(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.tokens).sum()
}
