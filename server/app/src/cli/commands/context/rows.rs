//! Chooses the rows that fit a screen: the largest parts, and the rest in sums.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use liacl_core::base::text::{list, plural};
use liacl_core::workspace::agents::{Group, PROJECT_INSTRUCTIONS, ProblemKind, When};

use super::report::{AgentReport, File, Files, Report};

/// The rows that the starts of all agents share, and the fewest that one gets.
const START_ROWS: usize = 14;
const MIN_START_ROWS: usize = 5;
/// For each of the other kinds of row.
const OTHER_ROWS: usize = 3;
const NOTE_LINES: usize = 6;

pub struct Row {
    pub tokens: usize,
    pub name: String,
    pub remark: String,
    /// Its largest sections or entries.
    pub parts: Vec<Row>,
}

pub struct Rows {
    pub start: Vec<Row>,
    /// What is not in the start, each kind under its word.
    pub others: [(&'static str, Vec<Row>); 3],
}

impl Row {
    fn new(tokens: usize, name: impl Into<String>, remark: impl Into<String>) -> Self {
        Self {
            tokens,
            name: name.into(),
            remark: remark.into(),
            parts: Vec::new(),
        }
    }
}

impl Rows {
    pub fn new(agent: &AgentReport, report: &Report) -> Self {
        let limit = |rows: usize| if report.shows_all { usize::MAX } else { rows };
        let start_rows = (START_ROWS / report.agents.len()).max(MIN_START_ROWS);
        let other_rows = limit(if report.agents.len() > 2 {
            1
        } else {
            OTHER_ROWS
        });
        let unpaid = |when| files(largest_first(&agent.files, when), other_rows);
        Self {
            start: start(agent, limit(start_rows)),
            others: [
                ("plugin", plugins(agent, limit(OTHER_ROWS))),
                ("later", unpaid(When::Later)),
                ("never", unpaid(When::Never)),
            ],
        }
    }
}

fn largest_first<'a>(files: &'a Files, when: When) -> Vec<&'a File<'a>> {
    let mut chosen: Vec<&File> = files
        .all
        .iter()
        .filter(|file| file.item.when == when)
        .collect();
    chosen.sort_by_key(|file| Reverse(file.tokens));
    chosen
}

fn start(agent: &AgentReport, most: usize) -> Vec<Row> {
    let lists = lists(agent);
    let texts = largest_first(&agent.files, When::Start);
    let mut rows = files(texts.clone(), (most / 2).max(2));
    let named = if rows.len() < texts.len() {
        rows.len() - 1
    } else {
        rows.len()
    };
    for (row, file) in rows.iter_mut().zip(texts).take(named) {
        let map = agent.meter.parts(file.item);
        let sections = map
            .largest_parts(usize::MAX)
            .into_iter()
            .filter(|part| part.tokens > 0);
        row.parts = sections
            .map(|part| Row::new(part.tokens, &part.name, ""))
            .collect();
    }
    rows.extend(lists);
    rows.sort_by_key(|row| Reverse(row.tokens));
    let room = most.saturating_sub(rows.len());
    keep_largest_parts(&mut rows, room);
    rows
}

/// A row for each file. Where there are more than `most`, the last row sums the rest.
fn files(files: Vec<&File>, most: usize) -> Vec<Row> {
    let named = if files.len() > most {
        most - 1
    } else {
        files.len()
    };
    let (shown, rest) = files.split_at(named);
    let mut rows: Vec<Row> = shown
        .iter()
        .map(|file| Row::new(file.tokens, &file.name, remark(file)))
        .collect();
    if let Some(first) = rest.first() {
        let is_alike = rest
            .iter()
            .all(|file| file.item.reason == first.item.reason);
        let lead = if shown.is_empty() { "" } else { "and " };
        let tokens = rest.iter().map(|file| file.tokens).sum();
        rows.push(Row::new(
            tokens,
            format!("{lead}{}", counted(rest)),
            if is_alike { &first.item.reason } else { "" },
        ));
    }
    rows
}

fn remark(file: &File) -> String {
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
    remarks.join(", ")
}

/// One row for the skills, one for the commands and one for the subagents.
fn lists(agent: &AgentReport) -> Vec<Row> {
    let mut rows = Vec::new();
    for files in by_group(&largest_first(&agent.files, When::Listed)).into_values() {
        let bare = files
            .iter()
            .filter(|file| {
                file.item
                    .entry
                    .as_ref()
                    .is_some_and(|it| !it.has_description())
            })
            .count();
        let sent = match bare {
            0 => "descriptions".into(),
            _ if bare == files.len() => "names only".into(),
            _ => format!("descriptions, but {bare} by name only"),
        };
        let bodies = agent
            .meter
            .show(files.iter().filter_map(|file| file.body).sum());
        let tokens = files.iter().map(|file| file.tokens).sum();
        rows.push(Row {
            parts: files
                .iter()
                .map(|file| Row::new(file.tokens, &file.name, ""))
                .collect(),
            ..Row::new(
                tokens,
                counted(&files),
                format!("{sent}; {bodies} more on use"),
            )
        });
    }
    rows
}

/// Keeps the `most` largest parts of all rows together. A lone part would say no more than its row.
fn keep_largest_parts(rows: &mut [Row], most: usize) {
    let mut ranks = Vec::new();
    for (index, row) in rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.parts.len() > 1 || most > START_ROWS)
    {
        ranks.extend(row.parts.iter().map(|part| (Reverse(part.tokens), index)));
    }
    ranks.sort();
    let mut kept = vec![0; rows.len()];
    for (_, index) in ranks.into_iter().take(most) {
        kept[index] += 1;
    }
    for (row, kept) in rows.iter_mut().zip(kept) {
        row.parts.truncate(kept);
    }
}

fn plugins(agent: &AgentReport, most: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for (name, files) in &agent.plugins {
        let listed = largest_first(files, When::Listed);
        let adds = if listed.is_empty() {
            "nothing".into()
        } else {
            counted(&listed)
        };
        rows.push(Row::new(
            files.start,
            *name,
            format!("once enabled, adds {adds} to the start"),
        ));
    }
    rows.sort_by_key(|row| Reverse(row.tokens));
    if rows.len() > most {
        let rest = rows.split_off(most - 1);
        let tokens = rest.iter().map(|row| row.tokens).sum();
        rows.push(Row::new(
            tokens,
            format!("and {}", plural(rest.len(), "plugin")),
            "if all are enabled",
        ));
    }
    rows
}

fn by_group<'a>(files: &[&'a File<'a>]) -> BTreeMap<Group, Vec<&'a File<'a>>> {
    let mut groups: BTreeMap<Group, Vec<&File>> = BTreeMap::new();
    for file in files {
        groups.entry(file.item.group).or_default().push(file);
    }
    groups
}

/// "2 rules and 1 skill"
fn counted(files: &[&File]) -> String {
    let groups = by_group(files);
    list(
        groups
            .iter()
            .map(|(group, files)| plural(files.len(), group.noun())),
        "and",
    )
}

/// The notes and the problems of all agents, one line each. The harmless ones come last.
pub fn remarks(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for note in &report.notes {
        lines.push(format!(
            "{}[{}]: {}:{}: {}",
            note.severity.name(),
            note.rule,
            note.path,
            note.line,
            note.message
        ));
    }
    let mut problems: Vec<_> = report
        .agents
        .iter()
        .flat_map(|agent| &agent.problems)
        .collect();
    // Those are failures, which are printed as such.
    problems.retain(|(_, problem)| !matches!(problem.kind, ProblemKind::Unreadable(_)));
    let is_harmless = |kind: &ProblemKind| {
        matches!(
            kind,
            ProblemKind::FrontMatter {
                is_mended: true,
                ..
            }
        )
    };
    problems.sort_by_key(|(name, problem)| (is_harmless(&problem.kind), name));
    problems.dedup_by_key(|(name, _)| name);
    lines.extend(
        problems
            .iter()
            .map(|(name, problem)| format!("note: {name}: {}", problem.kind)),
    );

    if !report.shows_all && lines.len() > NOTE_LINES {
        let rest = lines.split_off(NOTE_LINES - 1);
        lines.push(format!("and {} more notes; --all shows them", rest.len()));
    }
    lines
}
