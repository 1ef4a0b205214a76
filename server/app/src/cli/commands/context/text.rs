//! The report for a terminal, with bars.

use liacl_core::base::text::list;

use super::report::{AgentReport, NO_AGENT, NOT_COUNTED, Report};
use super::row::Row;
use super::table::Table;
use crate::cli::output::{BAR_WIDTH, bar};
use crate::cli::terminal::{BOLD, DIM, GREEN, RED, escaped};

pub fn report(report: &Report) -> String {
    if report.agents.is_empty() {
        return format!("{NO_AGENT}\n");
    }
    let mut text = String::new();
    for agent in &report.agents {
        text += &headline(agent);
        text += &lines(agent, &Table::new(agent, report));
        text.push('\n');
    }
    text += &format!("{DIM}{NOT_COUNTED}{DIM:#}\n");
    if !report.other_readers.is_empty() {
        let agents = list(
            report.other_readers.iter().map(|agent| agent.title()),
            "and",
        );
        text += &format!("{DIM}{agents} would load some of these files too; see --agent.{DIM:#}\n");
    }
    text + &remarks(report)
}

pub fn remarks(report: &Report) -> String {
    let lines = report.remarks().into_iter();
    lines
        .map(|line| escaped(&line).into_owned() + "\n")
        .collect()
}

pub fn headline(agent: &AgentReport) -> String {
    let mut line = format!("{BOLD}{}{BOLD:#}", agent.headline());
    if let Some(verdict) = agent.verdict() {
        let style = if agent.is_over_budget() { RED } else { GREEN };
        line += &format!(", {style}{verdict}{style:#}");
    }
    format!("{line} {DIM}({}){DIM:#}\n", agent.method())
}

fn lines(agent: &AgentReport, table: &Table) -> String {
    let others = table.others.iter().map(|(_, row)| row);
    let largest = table.start.iter().chain(others).map(|row| row.tokens).max();
    let width = agent.meter.show(largest.unwrap_or(0)).chars().count();
    let line = |row: &Row, middle: &str, indent: &str| {
        let number = agent.meter.show(row.tokens);
        let mut line = format!("{number:>width$}  {middle}  {indent}{}", escaped(&row.name));
        if !row.remark.is_empty() {
            line += &format!("  {DIM}{}{DIM:#}", escaped(&row.remark));
        }
        line + "\n"
    };

    let mut text = String::new();
    let full = agent.files.start;
    for (row, depth) in table.start.iter().flat_map(|row| row.flattened(0)) {
        text += &line(row, &bar(row.tokens, full), &"  ".repeat(depth));
    }
    for (word, row) in &table.others {
        text += &line(row, &format!("{DIM}{word:BAR_WIDTH$}{DIM:#}"), "");
    }
    text
}
