//! The changes for a terminal.

use liacl_core::base::text::plural;
use liacl_core::workspace::cost::Meter;

use super::change::{self, Change};
use super::comparison::Comparison;
use crate::cli::commands::context::report::Report;
use crate::cli::commands::context::text::{headline, remarks};
use crate::cli::terminal::{BOLD, DIM, GREEN, PLAIN, RED, escaped};

pub fn report(report: &Report, since: &Comparison) -> String {
    let name = escaped(since.name);
    let mut text = String::new();
    for (agent, start) in report.agents.iter().zip(&since.agents) {
        let total = Change {
            name: format!("since {name}"),
            ..start.start.clone()
        };
        text += &headline(agent);
        text += &lines(total, start.rows(report.shows_all), agent.meter);
    }
    if since.prompts.is_empty() {
        text += &format!("No prompt has changed since {name}.\n");
    } else {
        let prompts = plural(since.prompts.len(), "prompt");
        text += &format!(
            "{BOLD}{prompts} changed{BOLD:#} {DIM}(whole files, {}){DIM:#}\n",
            since.tokenizer
        );
        let total = change::sum(format!("since {name}"), &since.prompts);
        text += &lines(
            total,
            change::rows(&since.prompts, report.shows_all),
            since.meter,
        );
    }
    text + &remarks(report)
}

fn lines(total: Change, rows: Vec<(Change, usize)>, meter: Meter) -> String {
    let rows = rows.into_iter().map(|(change, depth)| (change, depth + 1));
    let rows: Vec<_> = [(total, 0)].into_iter().chain(rows).collect();
    let widths = rows
        .iter()
        .map(|(it, _)| it.figures(meter)[2].chars().count());
    let width = widths.max().unwrap_or(0);
    let mut text = String::new();
    for (row, depth) in rows {
        let [before, after, change] = row.figures(meter);
        let style = match row.change {
            ..0 => GREEN,
            0 => PLAIN,
            _ => RED,
        };
        let name = "  ".repeat(depth) + &escaped(&row.name);
        text +=
            &format!("{style}{change:>width$}{style:#}  {name}  {DIM}{before} → {after}{DIM:#}\n");
    }
    text + "\n"
}
