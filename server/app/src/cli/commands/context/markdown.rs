//! The report for a pull request or a job's summary.

use super::report::{AgentReport, NO_AGENT, NOT_COUNTED, Report};
use super::row::Row;
use super::table::Table;
use crate::cli::terminal::escaped;

pub fn report(report: &Report) -> String {
    if report.agents.is_empty() {
        return format!("{NO_AGENT}\n");
    }
    let mut text = String::new();
    for agent in &report.agents {
        text += &section(agent, &Table::new(agent, report));
    }
    text + &remarks(report)
}

pub fn remarks(report: &Report) -> String {
    let mut text = String::new();
    let remarks = report.remarks();
    if !remarks.is_empty() {
        text += "### Notes\n\n";
        for line in remarks {
            text += &format!("- {}\n", code(&line));
        }
        text.push('\n');
    }
    text + NOT_COUNTED + "\n"
}

fn section(agent: &AgentReport, table: &Table) -> String {
    let mut text = format!("### {}\n\n", agent.headline());
    if let Some(verdict) = agent.verdict() {
        text += &format!("**{verdict}.** ");
    }
    text += &format!(
        "({})\n\n| When | Tokens | Share | What | Why |\n|---|--:|--:|---|---|\n",
        agent.method()
    );
    let share = |row: &Row| {
        format!(
            "{:.0}%",
            100.0 * row.tokens as f64 / agent.files.start.max(1) as f64
        )
    };
    let line = |when: &str, row: &Row, share: &str, indent: &str| {
        let tokens = agent.meter.show(row.tokens);
        format!(
            "| {when} | {tokens} | {share} | {indent}{} | {} |\n",
            cell(&row.name),
            cell(&row.remark)
        )
    };
    for (row, depth) in table.start.iter().flat_map(|row| row.flattened(0)) {
        let when = if depth == 0 { "start" } else { "" };
        text += &line(when, row, &share(row), &"↳ ".repeat(depth));
    }
    for (word, row) in &table.others {
        text += &line(word, row, "", "");
    }
    text + "\n"
}

/// Plain words stand as they are. Anything that could be markup, a link or a mention becomes code.
pub fn cell(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " ,;'≈".contains(c);
    if text.chars().all(is_plain) {
        return text.into();
    }
    code(text).replace('|', "\\|")
}

pub fn code(text: &str) -> String {
    let text = escaped(text);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let marks = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{marks}{padding}{text}{padding}{marks}")
}
