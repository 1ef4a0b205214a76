//! Chooses what to say about the thing under the cursor.

use std::path::Path;

use super::content::{Hover, Paragraph};
use crate::base::text::Span;
use crate::dialect::facts::{Link, Message, Occurrence, Target, Value, ValueKind};
use crate::document::{Document, Import};
use crate::ide::cursor::{self, UnderCursor};
use crate::schema::{Dialect, Entry, Kind};
use crate::workspace::cost::{Costs, Price};

/// A longer reading would not fit a hover.
const MAX_ENGLISH_BYTES: usize = 3000;

pub fn hover(document: &Document, offset: usize, costs: Costs) -> Option<Hover> {
    let cursor = cursor::at(document, offset);
    let word_hover = of_word(document, &cursor, costs);
    let Some(message) = cursor.message else {
        return word_hover;
    };

    // A message is read out on its head, and wherever its first line has nothing else to show.
    let on_head = message.head().touches(offset);
    let on_first_line = message.first_line().touches(offset);
    let mut hover = match word_hover {
        Some(hover) if on_head => hover,
        None if on_head || on_first_line => Hover::new(message.first_line(), Vec::new()),
        _ => return word_hover,
    };
    hover.paragraphs.push(in_english(document, message));
    Some(hover)
}

fn of_word(document: &Document, cursor: &UnderCursor, costs: Costs) -> Option<Hover> {
    if let Some(link) = cursor.link
        && let Some(hover) = of_link(document, link, costs)
    {
        return Some(hover);
    }
    if let Some(code) = cursor.code
        && let Some(entry) = &code.entry
    {
        return Some(of_code(document, code, entry, costs));
    }
    if let Some(value) = cursor.value
        && let Some(hover) = of_value(document, value)
    {
        return Some(hover);
    }
    of_import(document, cursor.import?, costs)
}

fn in_english(document: &Document, message: &Message) -> Paragraph {
    let mut english = document.view(message).english();
    if english.len() > MAX_ENGLISH_BYTES {
        english.truncate(english.floor_char_boundary(MAX_ENGLISH_BYTES));
        english.push('…');
    }
    Paragraph::Verbatim(english)
}

fn of_code(document: &Document, code: &Occurrence, entry: &Entry, costs: Costs) -> Hover {
    let mut paragraphs = vec![Paragraph::term(&entry.code, &entry.meaning)];
    if !entry.detail.is_empty() {
        paragraphs.push(Paragraph::Text(entry.detail.clone()));
    }
    let mut aside = source_of(document, entry, code.dialect);
    if Price::applies_to(entry) {
        aside += &format!(" {}.", Price::of(entry, costs.tokenizer).verdict());
    }
    paragraphs.push(Paragraph::Aside(aside));
    Hover::new(code.span, paragraphs)
}

/// A sentence on where a code comes from.
fn source_of(document: &Document, entry: &Entry, dialect: Option<Dialect>) -> String {
    let noun = entry.kind.noun(dialect);
    let Some(origin) = &entry.origin else {
        return format!("{} {noun}.", dialect.unwrap_or(Dialect::OF_PROSE).name());
    };
    if origin.identity == document.identity {
        return format!("Team {noun}, declared in this file.");
    }
    let file = document.name_of(&origin.path);
    format!("Team {noun}, declared in {file}.")
}

fn of_link(document: &Document, link: &Link, costs: Costs) -> Option<Hover> {
    match &link.target {
        Target::Pointer { prefix, path, .. } => of_pointer(
            document,
            link.span,
            &prefix.code,
            document.slice(*path),
            costs,
        ),
        Target::Here(target) => {
            let text = Paragraph::Verbatim(document.slice(*target).into());
            Some(Hover::new(link.span, vec![text]))
        }
        Target::Line { .. } | Target::Id | Target::Reply => None,
    }
}

fn of_pointer(
    document: &Document,
    span: Span,
    prefix: &str,
    path: &str,
    costs: Costs,
) -> Option<Hover> {
    let entry = cursor::at(document, span.start).code?.entry.as_ref()?;
    if entry.kind != Kind::Prefix {
        return None;
    }
    let mut paragraphs = vec![Paragraph::term(document.slice(span), &entry.meaning)];
    if let Some(file) = costs.workspace.pointer_path(document, prefix, path) {
        let name = document.name_of(&file);
        let destination = match size_of_file(&file, costs) {
            Some(size) => format!("Leads to {name}, {size}."),
            None => format!("Leads to {name}."),
        };
        paragraphs.push(Paragraph::Aside(destination));
    }
    Some(Hover::new(span, paragraphs))
}

fn of_value(document: &Document, value: &Value) -> Option<Hover> {
    let meaning = match &value.kind {
        ValueKind::Time(time) => time.ok()?.english(document.slice(value.span)),
        ValueKind::Percent(number) => format!("{number}% done"),
        ValueKind::Lines { from, to } if from == to => format!("Line {from}"),
        ValueKind::Lines { from, to } => format!("Lines {from} to {to}"),
        ValueKind::Attempt { number, of } => format!("Attempt {number} of {of}"),
        ValueKind::Task(id) => format!("Task {id}"),
        ValueKind::Rank { .. } | ValueKind::Pair { .. } | ValueKind::Unfilled => return None,
    };
    let term = Paragraph::term(document.slice(value.span), &meaning);
    Some(Hover::new(value.span, vec![term]))
}

fn of_import(document: &Document, import: Import, costs: Costs) -> Option<Hover> {
    let file = costs.workspace.followed_import(document, import)?;
    let meaning = format!("Import of {}", size_of_file(&file, costs)?);
    let term = Paragraph::term(document.slice(import.span), &meaning);
    Some(Hover::new(import.span, vec![term]))
}

/// "120 tokens (cl100k)", or `None` if the file cannot be read.
fn size_of_file(file: &Path, costs: Costs) -> Option<String> {
    let text = costs.workspace.files.read(file).ok()?;
    let tokens = costs.tokenizer.show(costs.text(&text));
    Some(format!("{tokens} tokens ({})", costs.tokenizer))
}
