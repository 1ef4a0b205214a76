//! The counts as a table with bars.

use liacl_core::base::text::plural;
use liacl_core::workspace::cost::{Budget, Part, PartKind};

use super::count::{CountedFile, Counts};
use crate::cli::output::bar;
use crate::cli::terminal::{BOLD, DIM, RED, escaped};

pub fn report(counts: &Counts) -> String {
    let mut table = Table::new(counts);
    for file in &counts.files {
        table.add_row(file.part.tokens, &title(file));
        table.add_parts_of(&file.part, 1);
        for message in &file.messages {
            let opening = escaped(&message.opening);
            let label = format!("  {DIM}line {}:{DIM:#} {opening}", message.line);
            table.add_row(message.tokens, &label);
        }
    }
    table.text + &summary(counts)
}

struct Table<'a> {
    counts: &'a Counts,
    number_width: usize,
    /// The tokens that fill a bar.
    full_bar: usize,
    text: String,
}

impl<'a> Table<'a> {
    fn new(counts: &'a Counts) -> Self {
        let largest = counts.files.first().map_or(0, |file| file.part.tokens);
        Self {
            counts,
            number_width: counts.tokenizer.show(counts.total).chars().count(),
            full_bar: largest,
            text: String::new(),
        }
    }

    /// The depth is bounded by that of sections and the hops of imports.
    fn add_parts_of(&mut self, parent: &Part, depth: usize) {
        let indent = "  ".repeat(depth);
        for part in &parent.children {
            let mark = match part.kind {
                PartKind::File => "@",
                PartKind::Section if self.counts.detail.sections => "",
                PartKind::Section => continue,
            };
            let name = escaped(&part.name);
            self.add_row(part.tokens, &format!("{indent}{mark}{name}"));
            self.add_parts_of(part, depth + 1);
        }
    }

    fn add_row(&mut self, tokens: usize, label: &str) {
        let number = self.counts.tokenizer.show(tokens);
        let width = self.number_width;
        let bar = bar(tokens, self.full_bar);
        self.text += &format!("{number:>width$}  {bar}  {label}\n");
    }
}

fn title(file: &CountedFile) -> String {
    let mut title = format!("{BOLD}{}{BOLD:#}", escaped(&file.part.name));
    if !file.links.is_empty() {
        title += &format!("  {DIM}also {}{DIM:#}", escaped(&file.links.join(", ")));
    }
    if let Some(budget) = file.budget {
        title += &format!("  {}", verdict(budget));
    }
    title
}

fn verdict(budget: Budget) -> String {
    let limit = budget.tokenizer.exact().show(budget.limit);
    if budget.is_exceeded() {
        format!("{RED}over its budget of {limit}{RED:#}")
    } else if budget.is_unchecked() {
        format!("{RED}its budget of {limit} cannot be checked{RED:#}")
    } else {
        format!("{DIM}within its budget of {limit}{DIM:#}")
    }
}

fn summary(counts: &Counts) -> String {
    let tokenizer = counts.tokenizer;
    let method = if tokenizer.is_exact() {
        tokenizer.to_string()
    } else {
        format!("an estimate for {tokenizer}, scaled from cl100k")
    };
    let mut files = plural(counts.distinct_files, "file");
    let listed: usize = counts.files.iter().map(|file| file.part.tokens).sum();
    if listed > counts.total {
        files += ", each counted once";
    }
    let total = tokenizer.show(counts.total);
    format!("{BOLD}{total}{BOLD:#} tokens in {files} ({method})\n")
}
