use liacl_core::base::text::relative;
use liacl_core::base::text::{Unit, plural};
use liacl_core::base::tokens::Tokenizer;
use liacl_core::document::{Document, FileKind};
use liacl_core::ide::budget::Budget;
use liacl_core::workspace::cost::{Costs, Part, PartKind, each_file_once};
use serde_json::{Value, json};

use crate::cli::session::Session;
use crate::cli::terminal::{self, BOLD, CYAN, DIM, RED, escaped};
use crate::cli::{Exit, Outcome, options::Format};
use crate::cli::{options::Inputs, source::Origin, source::Source};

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
    /// Its other names.
    links: Vec<String>,
    budget: Option<Budget>,
    /// The line, the first words and the tokens of each.
    messages: Vec<(usize, String, usize)>,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let costs = session.costs(session.tokenizer(arguments.tokenizer, &arguments.inputs));
    let mut files = session.each(
        &crate::cli::discover::texts(&arguments.inputs, session),
        |source| count_file(source, arguments, session, costs),
    );
    files.sort_by_key(|counted| std::cmp::Reverse(counted.file.tokens));
    let distinct = each_file_once(files.iter().map(|counted| &counted.file));
    match arguments.format {
        Format::Text => terminal::print(&text(&files, &distinct, arguments, costs.tokenizer))?,
        Format::Json => terminal::print_json(&json!({
            "tokenizer": costs.tokenizer,
            "exact": costs.tokenizer.is_exact(),
            "total": distinct.iter().sum::<usize>(),
            "files": files.iter().map(|counted| file_json(counted, arguments, session)).collect::<Vec<_>>(),
        }))?,
    }
    Ok(Exit::Clean)
}

/// A file with several names is listed under the one that tells most, as a link can bring imports or a budget.
fn count_file(
    source: &Source,
    arguments: &Arguments,
    session: &Session,
    costs: Costs,
) -> Result<Option<Counted>, crate::cli::Failure> {
    let Some(loaded) = session
        .load(source)
        .map_err(|error| source.cannot_read(error))?
    else {
        return Ok(None);
    };
    let mut counts = Vec::new();
    let mut add = |name: &Source, document: &Document| {
        // In a folder, a README is no cost to an agent.
        if name.origin == Origin::Walked
            && !document.is_prompt
            && document.kind == FileKind::Markdown
        {
            return;
        }
        let mut counted = count(document, &name.name, arguments, costs);
        counted.links = source
            .with_links()
            .filter(|other| other.path != name.path)
            .map(|it| it.name.clone())
            .collect();
        if arguments.loaded || counted.budget.is_some() {
            session
                .workspace
                .unread_imports(document)
                .iter()
                .for_each(|it| session.add_failure(&session.cannot_read(it)));
        }
        counts.push(counted);
    };
    add(source, &loaded.document);
    for link in &source.links {
        add(link, &session.parse_as(link, &loaded.document));
    }
    let weight = |it: &Counted| {
        (
            it.budget.is_some_and(Budget::is_exceeded),
            it.file.tokens,
            it.budget.is_some(),
        )
    };
    Ok(counts.into_iter().rev().max_by_key(weight))
}

fn count(document: &Document, name: &str, arguments: &Arguments, costs: Costs) -> Counted {
    let file = if arguments.loaded {
        costs.map(document)
    } else {
        costs.map_as_saved(document)
    };
    let budget = document
        .settings()
        .budget(&document.path)
        .and_then(|_| costs.total(document).budget);
    let lines = document.line_index(Unit::Byte);
    let messages = document
        .facts
        .messages
        .iter()
        .filter(|_| arguments.sections || arguments.format == Format::Json)
        .map(|message| {
            let opening = document
                .slice(message.first_line())
                .chars()
                .take(48)
                .collect();
            (
                lines.line_of(message.span.start) + 1,
                opening,
                costs.message(document, message),
            )
        });
    Counted {
        file: Part {
            name: name.into(),
            ..file
        },
        links: Vec::new(),
        budget,
        messages: messages.collect(),
    }
}

fn text(
    files: &[Counted],
    distinct: &[usize],
    arguments: &Arguments,
    tokenizer: Tokenizer,
) -> String {
    let total: usize = distinct.iter().sum();
    let largest = files
        .first()
        .map_or(1, |counted| counted.file.tokens.max(1));
    let width = tokenizer.show(total).chars().count();
    let row = |tokens: usize, label: &str| {
        format!(
            "{:>width$}  {CYAN}{:BAR_WIDTH$}{CYAN:#}  {label}\n",
            tokenizer.show(tokens),
            bar(tokens, largest)
        )
    };
    let mut report = String::new();
    for counted @ Counted { file, messages, .. } in files {
        report += &row(file.tokens, &title(counted));
        let mut pending: Vec<(usize, &Part)> =
            file.children.iter().rev().map(|part| (1, part)).collect();
        while let Some((depth, part)) = pending.pop() {
            if part.kind == PartKind::File || arguments.sections {
                let mark = if part.kind == PartKind::File { "@" } else { "" };
                report += &row(
                    part.tokens,
                    &format!("{}{mark}{}", "  ".repeat(depth), escaped(&part.name)),
                );
                pending.extend(part.children.iter().rev().map(|child| (depth + 1, child)));
            }
        }
        report.extend(messages.iter().map(|(line, opening, tokens)| {
            row(
                *tokens,
                &format!("  {DIM}line {line}:{DIM:#} {}", escaped(opening)),
            )
        }));
    }
    let method = if tokenizer.is_exact() {
        tokenizer.to_string()
    } else {
        format!("an estimate for {tokenizer}, scaled from cl100k")
    };
    let listed: usize = files.iter().map(|counted| counted.file.tokens).sum();
    let once = if listed > total {
        ", each counted once"
    } else {
        ""
    };
    let files = plural(distinct.len(), "file");
    report
        + &format!(
            "{BOLD}{}{BOLD:#} tokens in {files}{once} ({method})\n",
            tokenizer.show(total)
        )
}

fn title(counted: &Counted) -> String {
    let mut title = format!("{BOLD}{}{BOLD:#}", escaped(&counted.file.name));
    if !counted.links.is_empty() {
        title += &format!("  {DIM}also {}{DIM:#}", escaped(&counted.links.join(", ")));
    }
    let Some(budget) = counted.budget else {
        return title;
    };
    let limit = budget.tokenizer.exact().show(budget.limit);
    if budget.is_exceeded() {
        format!("{title}  {RED}over its budget of {limit}{RED:#}")
    } else if budget.is_unchecked() {
        format!("{title}  {RED}its budget of {limit} cannot be checked{RED:#}")
    } else {
        format!("{title}  {DIM}within its budget of {limit}{DIM:#}")
    }
}

fn bar(tokens: usize, largest: usize) -> String {
    let eighths = (tokens * BAR_WIDTH * 8)
        .div_ceil(largest)
        .min(BAR_WIDTH * 8);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn file_json(counted: &Counted, arguments: &Arguments, session: &Session) -> Value {
    let mut file = part_json(&counted.file, arguments, session);
    file["path"] = counted.file.name.as_str().into();
    file["budget"] = counted.budget.map(|budget| budget.limit).into();
    file["links"] = counted.links.clone().into();
    file["messages"] = counted
        .messages
        .iter()
        .map(|(line, _, tokens)| json!({ "line": line, "tokens": tokens }))
        .collect();
    file
}

fn part_json(part: &Part, arguments: &Arguments, session: &Session) -> Value {
    let children = |kind| {
        part.children
            .iter()
            .filter(move |child| child.kind == kind)
            .map(|child| part_json(child, arguments, session))
    };
    let mut value = match part.kind {
        PartKind::File => {
            json!({ "path": relative(&part.path, &session.folder), "tokens": part.tokens })
        }
        PartKind::Section => {
            json!({ "title": part.name, "line": part.line + 1, "tokens": part.tokens })
        }
    };
    if arguments.sections {
        value["sections"] = children(PartKind::Section).collect();
    }
    if arguments.loaded && part.kind == PartKind::File {
        value["imports"] = children(PartKind::File).collect();
    }
    value
}
