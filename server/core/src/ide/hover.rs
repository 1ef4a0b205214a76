use super::cursor::{self, UnderCursor};
use crate::base::text::Span;
use crate::dialect::facts::{Link, Message, Occurrence, Target, Value, ValueKind};
use crate::dialect::grammar;
use crate::document::Document;
use crate::schema::{Entry, Kind};
use crate::workspace::cost::{Costs, Price};

/// A longer reading would not fit a hover.
const MAX_ENGLISH: usize = 3000;

pub struct Hover {
    pub span: Span,
    paragraphs: Vec<Paragraph>,
}

enum Paragraph {
    /// A word and what it means.
    Term(String, String),
    Text(String),
    Aside(String),
    Lines(String),
}

pub fn hover(document: &Document, offset: usize, costs: Costs) -> Option<Hover> {
    let UnderCursor {
        code,
        link,
        value,
        import,
        message,
    } = cursor::at(document, offset);
    let mut found = link
        .and_then(|link| of_link(document, link, costs))
        .or_else(|| of_code(document, code?, costs))
        .or_else(|| of_value(document, value?))
        .or_else(|| of_import(document, import?, costs));
    let reads_out = |message: &&Message| {
        message.head.touches(offset) || (found.is_none() && message.first_line().touches(offset))
    };
    if let Some(message) = message.filter(reads_out) {
        let mut english =
            grammar(message.dialect).english(&message.source(&document.text), &document.scope);
        if english.len() > MAX_ENGLISH {
            english.replace_range(english.floor_char_boundary(MAX_ENGLISH).., "…");
        }
        found
            .get_or_insert(Hover {
                span: message.first_line(),
                paragraphs: Vec::new(),
            })
            .paragraphs
            .push(Paragraph::Lines(english));
    }
    found
}

fn of_code(document: &Document, code: &Occurrence, costs: Costs) -> Option<Hover> {
    let entry = code.entry.as_ref()?;
    let mut paragraphs = vec![Paragraph::Term(entry.code.clone(), entry.meaning.clone())];
    paragraphs.extend((!entry.detail.is_empty()).then(|| Paragraph::Text(entry.detail.clone())));
    let noun = entry.kind.noun(code.dialect);
    let mut source = match &entry.origin {
        Some(origin) if origin.identity == document.identity => {
            format!("Team {noun}, declared in this file.")
        }
        Some(origin) => format!(
            "Team {noun}, declared in {}.",
            document.name_of(&origin.path)
        ),
        None => format!(
            "{} {noun}.",
            code.dialect
                .unwrap_or(crate::schema::Dialect::OF_PROSE)
                .name()
        ),
    };
    if Price::applies_to(entry.kind) {
        source += &format!(" {}.", Price::of(entry, costs.tokenizer).verdict());
    }
    paragraphs.push(Paragraph::Aside(source));
    Some(Hover {
        span: code.span,
        paragraphs,
    })
}

fn of_link(document: &Document, link: &Link, costs: Costs) -> Option<Hover> {
    let written = document.slice(link.span).to_owned();
    let paragraphs = match &link.target {
        Target::Pointer { prefix, path, .. } => {
            let is_prefix = |entry: &&std::sync::Arc<Entry>| entry.kind == Kind::Prefix;
            let entry = cursor::at(document, link.span.start)
                .code?
                .entry
                .as_ref()
                .filter(is_prefix)?;
            let file = costs
                .workspace
                .pointer_path(document, prefix, document.slice(*path));
            let place = file.map(|file| {
                let size = costs.workspace.files.read(&file).ok().map(|text| {
                    format!(
                        ", {} tokens ({})",
                        costs.tokenizer.show(costs.text(&text)),
                        costs.tokenizer
                    )
                });
                Paragraph::Aside(format!(
                    "Leads to {}{}.",
                    document.name_of(&file),
                    size.unwrap_or_default()
                ))
            });
            std::iter::once(Paragraph::Term(written, entry.meaning.clone()))
                .chain(place)
                .collect()
        }
        Target::Here(entry) => vec![Paragraph::Lines(document.slice(*entry).into())],
        Target::Line { .. } | Target::Id | Target::Reply => return None,
    };
    Some(Hover {
        span: link.span,
        paragraphs,
    })
}

fn of_value(document: &Document, value: &Value) -> Option<Hover> {
    let meaning = match &value.kind {
        ValueKind::Time(time) => time.clone().ok()?,
        ValueKind::Percent(number) => format!("{number}% done"),
        ValueKind::Lines { from, to } if from == to => format!("Line {from}"),
        ValueKind::Lines { from, to } => format!("Lines {from} to {to}"),
        ValueKind::Attempt { number, of } => format!("Attempt {number} of {of}"),
        ValueKind::Task(id) => format!("Task {id}"),
        ValueKind::Rank { .. } | ValueKind::Pair { .. } | ValueKind::Unfilled => return None,
    };
    Some(Hover {
        span: value.span,
        paragraphs: vec![Paragraph::Term(document.slice(value.span).into(), meaning)],
    })
}

fn of_import(document: &Document, import: crate::document::Import, costs: Costs) -> Option<Hover> {
    let file = costs
        .workspace
        .import_path(document, import)
        .filter(|_| costs.workspace.follows_imports(document))?;
    let tokens = costs
        .tokenizer
        .show(costs.text(&costs.workspace.files.read(&file).ok()?));
    let term = Paragraph::Term(
        document.slice(import.span).into(),
        format!("Import of {tokens} tokens ({})", costs.tokenizer),
    );
    Some(Hover {
        span: import.span,
        paragraphs: vec![term],
    })
}

impl Hover {
    pub fn plain(&self) -> String {
        self.join(|paragraph| match paragraph {
            Paragraph::Term(word, meaning) => format!("{word}: {meaning}"),
            Paragraph::Text(text) | Paragraph::Aside(text) | Paragraph::Lines(text) => text.clone(),
        })
    }

    /// A user's text cannot become a link, an image or HTML here.
    pub fn markdown(&self) -> String {
        self.join(|paragraph| match paragraph {
            Paragraph::Term(word, meaning) => {
                format!("{} {}", code_span(word), emphasized(meaning, "**"))
            }
            Paragraph::Text(text) => emphasized(text, ""),
            Paragraph::Aside(text) => emphasized(text, "*"),
            Paragraph::Lines(text) => format!(
                "{0}text\n{text}\n{0}",
                "`".repeat(longest_run(text).max(2) + 1)
            ),
        })
    }

    fn join(&self, render: impl Fn(&Paragraph) -> String) -> String {
        self.paragraphs
            .iter()
            .map(render)
            .collect::<Vec<_>>()
            .join("\n\n")
    }
}

fn longest_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn code_span(text: &str) -> String {
    let pad = if text.contains('`') { " " } else { "" };
    format!("{0}{pad}{text}{pad}{0}", "`".repeat(longest_run(text) + 1))
}

/// Words that could be markup go into code spans: some editors show a backslash escape as it is.
fn emphasized(text: &str, mark: &str) -> String {
    let is_markup = |word: &str| {
        word.contains(['\\', '`', '*', '[', ']', '<', '&', '~', '$'])
            || word.contains("://")
            || word.contains("www.")
            || word
                .split(char::is_alphanumeric)
                .any(|gap| gap.contains('_') && gap != "_")
            || word.starts_with('_')
            || word.ends_with('_')
    };
    let words: Vec<String> = text
        .split_whitespace()
        .map(|word| {
            if is_markup(word) {
                code_span(word)
            } else {
                word.into()
            }
        })
        .collect();
    format!("{mark}{}{mark}", words.join(" "))
}
