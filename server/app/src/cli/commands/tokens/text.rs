//! The counts as a table with bars.

use liacl_core::base::text::plural;
use liacl_core::workspace::cost::{Budget, Part, PartKind, each_file_once};

use super::count::{CountedFile, Counts};
use crate::cli::output::bar;
use crate::cli::terminal::{BOLD, DIM, RED, escaped};

/// So many of the largest files are listed, unless all are asked for.
const MAX_FILES: usize = 30;

pub fn report(counts: &Counts, lists_all: bool) -> String {
    // A row for the rest would take the room of the one file that it stands for.
    let lists_all = lists_all || counts.files.len() <= MAX_FILES + 1;
    let mut table = Table::new(counts);
    let mut rest = Vec::new();
    for (rank, file) in counts.files.iter().enumerate() {
        if !lists_all && rank >= MAX_FILES && !needs_a_row(file) {
            rest.push(&file.part);
            continue;
        }
        table.add_row(file.part.tokens, &title(file));
        table.add_parts_of(&file.part, 1);
        for message in &file.messages {
            let opening = escaped(&message.opening);
            let label = format!("  {DIM}line {}:{DIM:#} {opening}", message.line);
            table.add_row(message.tokens, &label);
        }
    }
    if !rest.is_empty() {
        table.add_rest(&rest);
    }
    table.text + &summary(counts)
}

fn needs_a_row(file: &CountedFile) -> bool {
    let is_at_fault = |budget: Budget| budget.is_exceeded() || budget.is_unchecked();
    file.is_named || file.budget.is_some_and(is_at_fault)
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

    /// It has no bar, since the sum may be many times the largest file.
    fn add_rest(&mut self, files: &[&Part]) {
        let tokens = each_file_once(files.iter().copied()).iter().sum();
        let files = plural(files.len(), "more file");
        let label = format!("{DIM}in {files}; --all lists them{DIM:#}");
        self.add_row_with_bar(tokens, &bar(0, self.full_bar), &label);
    }

    fn add_row(&mut self, tokens: usize, label: &str) {
        self.add_row_with_bar(tokens, &bar(tokens, self.full_bar), label);
    }

    fn add_row_with_bar(&mut self, tokens: usize, bar: &str, label: &str) {
        let number = self.counts.tokenizer.show(tokens);
        let width = self.number_width;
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
    let mut summary = format!("{BOLD}{total}{BOLD:#} tokens in {files} ({method})\n");
    if counts.detail.imports && counts.files.len() > 1 {
        summary += &format!(
            "{DIM}This adds up every file. `liacl context` shows what each agent really starts with.{DIM:#}\n"
        );
    }
    summary
}
