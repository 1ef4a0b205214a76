//! The report for a terminal, with bars.

use super::report::{AgentReport, NO_AGENT, NOT_COUNTED, Report};
use super::rows::{self, Row, Rows};
use crate::cli::output::{BAR_WIDTH, bar};
use crate::cli::terminal::{BOLD, DIM, GREEN, RED, escaped};

pub fn report(report: &Report) -> String {
    if report.agents.is_empty() {
        return format!("{NO_AGENT}\n");
    }
    let mut text = String::new();
    for agent in &report.agents {
        text += &headline(agent);
        text += &table(agent, &Rows::new(agent, report));
        text.push('\n');
    }
    text += &format!("{DIM}{NOT_COUNTED}{DIM:#}\n");
    for line in rows::remarks(report) {
        text += &format!("{}\n", escaped(&line));
    }
    text
}

fn headline(agent: &AgentReport) -> String {
    let mut line = format!("{BOLD}{}{BOLD:#}", agent.headline());
    if let Some(verdict) = agent.verdict() {
        let style = if agent.is_over_budget() { RED } else { GREEN };
        line += &format!(", {style}{verdict}{style:#}");
    }
    format!("{line} {DIM}({}){DIM:#}\n", agent.method())
}

fn table(agent: &AgentReport, rows: &Rows) -> String {
    let others = rows.others.iter().flat_map(|(_, rows)| rows);
    let largest = rows.start.iter().chain(others).map(|row| row.tokens).max();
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
    for row in &rows.start {
        text += &line(row, &bar(row.tokens, full), "");
        for part in &row.parts {
            text += &line(part, &bar(part.tokens, full), "  ");
        }
    }
    for (word, rows) in &rows.others {
        for row in rows {
            text += &line(row, &format!("{DIM}{word:BAR_WIDTH$}{DIM:#}"), "");
        }
    }
    text
}
