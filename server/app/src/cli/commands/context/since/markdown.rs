//! The changes for a pull request or a job's summary.

use liacl_core::workspace::cost::Meter;

use super::change::{self, Change};
use super::comparison::Comparison;
use crate::cli::commands::context::markdown::{cell, code, remarks};
use crate::cli::commands::context::report::Report;

pub fn report(report: &Report, since: &Comparison) -> String {
    let mut text = format!("### Tokens since {}\n\n", code(since.name));
    if !report.agents.is_empty() {
        text += &head("Sent with every request");
    }
    let mut methods = String::new();
    for (agent, start) in report.agents.iter().zip(&since.agents) {
        text += &total(&start.start, agent.meter);
        text += &lines(start.rows(report.shows_all), agent.meter);
        let verdict = agent.verdict().map(|it| format!(", **{it}**"));
        let (headline, method) = (agent.headline(), agent.method());
        methods += &format!("- {headline}{} ({method})\n", verdict.unwrap_or_default());
    }
    text += &format!("\n{methods}\n");

    if since.prompts.is_empty() {
        text += "No prompt has changed.\n";
    } else {
        text += &head(&format!("Whole files ({})", since.tokenizer));
        text += &total(&change::sum("Changed prompts", &since.prompts), since.meter);
        text += &lines(change::rows(&since.prompts, report.shows_all), since.meter);
    }
    text + "\n" + &remarks(report)
}

fn head(title: &str) -> String {
    format!("| {title} | Before | After | Change |\n|---|--:|--:|--:|\n")
}

/// Its name is one of ours.
fn total(total: &Change, meter: Meter) -> String {
    let [before, after, change] = total.figures(meter);
    format!(
        "| **{}** | {before} | {after} | **{change}** |\n",
        total.name
    )
}

fn lines(rows: Vec<(Change, usize)>, meter: Meter) -> String {
    let mut text = String::new();
    for (row, depth) in rows {
        let figures = row.figures(meter).join(" | ");
        text += &format!(
            "| {}{} | {figures} |\n",
            "↳ ".repeat(depth),
            cell(&row.name)
        );
    }
    text
}
