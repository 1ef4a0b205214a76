//! A comparison as a person reads it.

use anstyle::Style;
use liacl_core::base::text::{plural, quoted};
use liacl_core::prose::compare::Kind;

use super::report::{Entry, Excerpt, Report};
use crate::cli::terminal::{BOLD, CYAN, DIM, GREEN, RED, escaped};

pub fn render(report: &Report) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}\n", report.saving.sentence());
    if let Some(bill) = report.per_million_messages {
        text += &report.saving.bill_sentence(bill.price);
        text.push('\n');
    }
    text += &files(report);
    let title = plural(report.missing.len(), "fault");
    text += &list(&title, RED, &report.missing);
    let title = format!("{} to review", report.review.len());
    text += &list(&title, CYAN, &report.review);
    text.push('\n');
    if report.missing.is_empty() && report.review.is_empty() {
        text += &format!("{GREEN}No fault found, and nothing to review.{GREEN:#}\n");
    }
    text + &format!("{DIM}{}{DIM:#}\n", report.note)
}

fn files(report: &Report) -> String {
    let show = |tokens| report.saving.tokenizer.show(tokens);
    let mut text = String::new();
    for file in report.files.iter().filter(|_| report.files.len() > 1) {
        text += &format!(
            "  {}: {} → {}\n",
            escaped(file.path),
            show(file.before),
            show(file.after)
        );
    }
    for moved in &report.moved {
        let statements = plural(moved.statements, "statement");
        text += &format!(
            "  Found in {}: {statements} of {}\n",
            escaped(moved.to),
            escaped(moved.from)
        );
    }
    text
}

/// Entries about the same two statements show them once.
fn list(title: &str, style: Style, entries: &[Entry]) -> String {
    if entries.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{style}{title}:{style:#}\n");
    let width = entries
        .iter()
        .map(|it| it.kind.name().len())
        .max()
        .unwrap_or(0);
    for group in entries.chunk_by(|a, b| (&a.before, &a.after) == (&b.before, &b.after)) {
        for entry in group {
            text += &format!("  {:<width$}  {}\n", entry.kind.name(), headline(entry));
        }
        let Entry { before, after, .. } = &group[0];
        if before.is_some() || after.is_some() {
            text += &side("before", before.as_ref());
            text += &side("after", after.as_ref());
        }
    }
    text
}

fn headline(entry: &Entry) -> String {
    let Excerpt { text, path, line } = &entry.words;
    let place = format!("{DIM}{}:{line}{DIM:#}", escaped(path));
    let words = |text: &str| escaped(&quoted(&one_line(text))).into_owned();
    match &entry.instead {
        Some(instead) => format!("{} → {}  {place}", words(text), words(instead)),
        None if entry.kind == Kind::Copy => format!("{place}{}", remaining_copy(entry)),
        None if entry.is_whole => place,
        None if entry.added => format!("{} is new  {place}", words(text)),
        None => format!("{}  {place}", words(text)),
    }
}

fn remaining_copy(entry: &Entry) -> String {
    let place = |it: &Excerpt| {
        format!(
            " is gone, but {}:{} says the same",
            escaped(it.path),
            it.line
        )
    };
    entry.after.as_ref().map(place).unwrap_or_default()
}

fn side(label: &str, statement: Option<&Excerpt>) -> String {
    let text = match statement {
        Some(it) => escaped(&one_line(&it.text)).into_owned(),
        None => format!("{DIM}(nothing like it){DIM:#}"),
    };
    format!("    {DIM}{label:>6}:{DIM:#} {text}\n")
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
