//! Chooses the rows of one agent that fit a screen: the largest parts, and the rest in sums.

use std::cmp::Reverse;
use std::collections::HashSet;

use liacl_core::base::text::plural;
use liacl_core::workspace::agents::When;
use liacl_core::workspace::cost::Part;

use super::report::{AgentReport, File, Report};
use super::row::{Row, by_group, counted, largest_first, rows_of};

/// The rows for the start of a lone agent, of the first of several, and of each further one.
const LONE_ROWS: usize = 14;
const FIRST_ROWS: usize = 8;
const FURTHER_ROWS: usize = 4;
/// For each kind of row outside the start. With more than two agents, one row sums each kind.
const OTHER_ROWS: usize = 3;

pub struct Table {
    pub start: Vec<Row>,
    /// What is not in the start, each row under the word for when it is loaded.
    pub others: Vec<(&'static str, Row)>,
}

impl Table {
    pub fn new(agent: &AgentReport, report: &Report) -> Self {
        let (start_rows, other_rows) = room(agent, report);
        let mut later = agent.files.of(When::Later);
        if !report.shows_all {
            // The rows of the plugins stand for these.
            let in_plugins = agent.plugins.iter().flat_map(|(_, files)| &files.all);
            let in_plugins: HashSet<_> = in_plugins.map(|file| file.item.identity()).collect();
            later.retain(|file| !in_plugins.contains(file.item.identity()));
        }

        let mut others = Vec::new();
        let mut add = |word, rows: Vec<Row>| others.extend(rows.into_iter().map(|row| (word, row)));
        add("plugin", plugins(agent, other_rows.max(OTHER_ROWS)));
        add("later", rows_of(&later, other_rows, Row::of_file));
        add(
            "never",
            rows_of(&agent.files.of(When::Never), other_rows, Row::of_file),
        );
        Self {
            start: start(agent, start_rows),
            others,
        }
    }
}

/// The most rows for its start, and for each other kind.
fn room(agent: &AgentReport, report: &Report) -> (usize, usize) {
    let other_rows = if report.agents.len() > 2 {
        1
    } else {
        OTHER_ROWS
    };
    match &report.agents[..] {
        _ if report.shows_all => (usize::MAX, usize::MAX),
        [_] => (LONE_ROWS, other_rows),
        [first, ..] if first.agent == agent.agent => (FIRST_ROWS, other_rows),
        _ => (FURTHER_ROWS, other_rows),
    }
}

fn start(agent: &AgentReport, most: usize) -> Vec<Row> {
    let with_sections = |file: &File| Row {
        parts: sections(agent.meter.parts(file.item).main_sections()),
        ..Row::of_file(file)
    };
    let texts = agent.files.of(When::Start);
    let mut rows = rows_of(&texts, (most / 2).max(OTHER_ROWS), with_sections);
    let has_sum = rows.len() < texts.len();
    let sum = rows.pop_if(|_| has_sum);
    for files in by_group(&agent.files.of(When::Listed)).values() {
        rows.push(list_row(files, agent));
    }
    largest_first(&mut rows);
    rows.extend(sum);
    let room = most.saturating_sub(rows.len());
    keep_largest_parts(&mut rows, room);
    rows
}

/// A lone section would say no more than the row above it.
fn sections(parts: &[Part]) -> Vec<Row> {
    if parts.len() < 2 {
        return Vec::new();
    }
    let mut rows = Vec::new();
    for part in parts.iter().filter(|part| part.tokens > 0) {
        rows.push(Row {
            parts: sections(&part.children),
            ..Row::new(part.tokens, &part.name, format!("line {}", part.line + 1))
        });
    }
    largest_first(&mut rows);
    rows
}

/// The row for all skills, all commands or all subagents.
fn list_row(files: &[&File], agent: &AgentReport) -> Row {
    let is_bare = |file: &&&File| {
        file.item
            .entry
            .as_ref()
            .is_some_and(|it| !it.has_description())
    };
    let sent = match files.iter().filter(is_bare).count() {
        0 => "listed".into(),
        bare if bare == files.len() => "listed by name only".into(),
        bare => format!("listed, {bare} by name only"),
    };
    let bodies = files.iter().filter_map(|file| file.body).sum();
    let remark = format!("{sent}; {} more on use", agent.meter.show(bodies));
    match files {
        [only] => Row::new(only.tokens, &only.name, remark),
        _ => Row {
            parts: files
                .iter()
                .map(|file| Row::new(file.tokens, &file.name, ""))
                .collect(),
            remark,
            ..Row::sum(files)
        },
    }
}

/// Keeps the `most` largest parts of all rows together, at any depth.
fn keep_largest_parts(rows: &mut [Row], most: usize) {
    let parts = rows
        .iter()
        .flat_map(|row| row.flattened(0).into_iter().skip(1));
    let mut sizes: Vec<usize> = parts.map(|(part, _)| part.tokens).collect();
    if sizes.len() <= most {
        return;
    }
    sizes.sort_by_key(|tokens| Reverse(*tokens));
    let border = sizes[most];
    let mut ties = sizes[..most]
        .iter()
        .filter(|tokens| **tokens == border)
        .count();
    for row in rows {
        drop_small_parts(row, border, &mut ties);
    }
}

/// Parts larger than `border` stay, and so many `ties` of just that size.
fn drop_small_parts(row: &mut Row, border: usize, ties: &mut usize) {
    row.parts.retain_mut(|part| {
        let is_kept_tie = part.tokens == border && *ties > 0;
        if is_kept_tie {
            *ties -= 1;
        } else if part.tokens <= border {
            return false;
        }
        drop_small_parts(part, border, ties);
        true
    });
}

fn plugins(agent: &AgentReport, most: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for (name, files) in &agent.plugins {
        let listed = files.of(When::Listed);
        let adds = if listed.is_empty() {
            "nothing".into()
        } else {
            counted(&listed)
        };
        rows.push(Row::new(
            files.start,
            *name,
            format!("once enabled, lists {adds} in every request"),
        ));
    }
    largest_first(&mut rows);
    if rows.len() > most {
        let rest = rows.split_off(most - 1);
        let tokens = rest.iter().map(|row| row.tokens).sum();
        let name = format!("and {}", plural(rest.len(), "more plugin"));
        rows.push(Row::new(tokens, name, "if all are enabled"));
    }
    rows
}
