use liacl_core::cost::{Costs, Part, PartKind};
use liacl_core::document::{Document, FileKind};
use liacl_core::project::relative;
use liacl_core::text::{Unit, plural};
use liacl_core::tokens::Tokenizer;
use serde_json::{Value, json};

use super::session::{Inputs, Origin, Session};
use super::terminal::{self, BOLD, CYAN, DIM, RED, escaped};
use super::{Exit, Format, Outcome};

const BAR_WIDTH: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Also count each section and each message
    #[arg(long)]
    sections: bool,
    /// Count a CLAUDE.md as an agent loads it: with its imports, without its comments
    #[arg(long)]
    loaded: bool,
    /// cl100k, o200k, or the estimates claude and claude-legacy
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

struct Counted {
    /// Named as the user would write it.
    file: Part,
    /// The budget, and whether the file is over it.
    budget: Option<(usize, bool)>,
    /// The line, the first words and the tokens of each.
    messages: Vec<(usize, String, usize)>,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let costs = session.costs(arguments.tokenizer, &arguments.inputs.paths[0]);
    let files = session.each(&arguments.inputs, |source| {
        let document = session.load_or_fail(source)?.document;
        // In a folder, a README is no cost to an agent.
        let counts = source.origin != Origin::Walked || document.is_prompt || document.kind != FileKind::Markdown;
        Ok(counts.then(|| count(&document, &source.name, arguments, costs)))
    });
    let mut files: Vec<Counted> = files.into_iter().flatten().collect();
    files.sort_by_key(|counted| std::cmp::Reverse(counted.file.tokens));
    let total: usize = files.iter().map(|counted| counted.file.tokens).sum();
    match arguments.format {
        Format::Text => terminal::print(&text(&files, total, arguments, costs.tokenizer))?,
        Format::Json => {
            let files: Vec<Value> = files.iter().map(|counted| file_json(counted, arguments, session)).collect();
            terminal::print_json(
                &json!({ "tokenizer": costs.tokenizer, "exact": costs.tokenizer.is_exact(), "total": total, "files": files }),
            )?;
        }
    }
    Ok(Exit::Clean)
}

fn count(document: &Document, name: &str, arguments: &Arguments, costs: Costs) -> Counted {
    let file = if arguments.loaded { costs.map(document) } else { costs.map_as_saved(document) };
    // A budget is in the tokens of the settings, whichever are shown.
    let own = Costs { tokenizer: document.settings().tokenizer, ..costs };
    let budget = document.settings().budget(&document.path).map(|budget| (budget, own.loaded(document) > budget));
    let lines = document.line_index(Unit::Byte);
    let messages =
        document.facts.messages.iter().filter(|_| arguments.sections || arguments.format == Format::Json).map(
            |message| {
                let opening = document.slice(message.first_line()).chars().take(48).collect();
                (lines.line_of(message.span.start) + 1, opening, costs.message(document, message))
            },
        );
    Counted { file: Part { name: name.into(), ..file }, budget, messages: messages.collect() }
}

fn text(files: &[Counted], total: usize, arguments: &Arguments, tokenizer: Tokenizer) -> String {
    let largest = files.first().map_or(1, |counted| counted.file.tokens.max(1));
    let width = tokenizer.show(total).chars().count();
    let row = |tokens: usize, label: &str| {
        format!("{:>width$}  {CYAN}{:BAR_WIDTH$}{CYAN:#}  {label}\n", tokenizer.show(tokens), bar(tokens, largest))
    };
    let mut report = String::new();
    for Counted { file, budget, messages } in files {
        let budget = budget.map(|(budget, over)| {
            let (style, word) = if over { (RED, "over its") } else { (DIM, "within its") };
            format!("  {style}{word} budget of {}{style:#}", tokenizer.exact().show(budget))
        });
        report += &row(file.tokens, &format!("{BOLD}{}{BOLD:#}{}", escaped(&file.name), budget.unwrap_or_default()));
        let mut pending: Vec<(usize, &Part)> = file.children.iter().rev().map(|part| (1, part)).collect();
        while let Some((depth, part)) = pending.pop() {
            if part.kind == PartKind::File || arguments.sections {
                let mark = if part.kind == PartKind::File { "@" } else { "" };
                report += &row(part.tokens, &format!("{}{mark}{}", "  ".repeat(depth), escaped(&part.name)));
                pending.extend(part.children.iter().rev().map(|child| (depth + 1, child)));
            }
        }
        report.extend(
            messages.iter().map(|(line, opening, tokens)| {
                row(*tokens, &format!("  {DIM}line {line}:{DIM:#} {}", escaped(opening)))
            }),
        );
    }
    let method = if tokenizer.is_exact() {
        tokenizer.to_string()
    } else {
        format!("an estimate for {tokenizer}, scaled from cl100k")
    };
    report + &format!("{BOLD}{}{BOLD:#} tokens in {} ({method})\n", tokenizer.show(total), plural(files.len(), "file"))
}

fn bar(tokens: usize, largest: usize) -> String {
    let eighths = (tokens * BAR_WIDTH * 8).div_ceil(largest).min(BAR_WIDTH * 8);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn file_json(counted: &Counted, arguments: &Arguments, session: &Session) -> Value {
    let mut file = part_json(&counted.file, arguments, session);
    file["path"] = counted.file.name.as_str().into();
    file["budget"] = counted.budget.map(|(budget, _)| budget).into();
    file["messages"] =
        counted.messages.iter().map(|(line, _, tokens)| json!({ "line": line, "tokens": tokens })).collect();
    file
}

fn part_json(part: &Part, arguments: &Arguments, session: &Session) -> Value {
    let children = |kind| {
        part.children.iter().filter(move |child| child.kind == kind).map(|child| part_json(child, arguments, session))
    };
    let mut value = match part.kind {
        PartKind::File => json!({ "path": relative(&part.path, &session.folder), "tokens": part.tokens }),
        PartKind::Section => json!({ "title": part.name, "line": part.line + 1, "tokens": part.tokens }),
    };
    if arguments.sections {
        value["sections"] = children(PartKind::Section).collect();
    }
    if arguments.loaded && part.kind == PartKind::File {
        value["imports"] = children(PartKind::File).collect();
    }
    value
}
