//! A message in plain English.

use super::timestamp::Timestamp;
use super::tree::{Field, Index, Message, Tree};
use crate::base::text::list;
use crate::dialect::MessageView;
use crate::dialect::expand::Expander;

pub fn read_out(view: MessageView) -> String {
    match view.tree() {
        Tree::Message(message) => read_message(message, view),
        Tree::Index(index) => read_index(index, view),
        Tree::Fetch(fetch) => {
            let ranks = view.slice(fetch.ranks).split(',').map(str::trim);
            format!("Load the memories ranked {}.", list(ranks, "and"))
        }
    }
}

fn read_message(message: &Message, view: MessageView) -> String {
    let expander = Expander::new(view);
    let opening = &message.opening;
    let mut english = match opening.message_type {
        Some(word) => expander.expand(word),
        None => "Message".into(),
    };
    for (word, field) in ["from", "to"].into_iter().zip(message.route()) {
        if let Some(field) = field {
            english += &format!(" {word} {}", read_value(field, &expander));
        }
    }
    if let Some(word) = opening.priority {
        english += &format!(", {} priority", expander.expand(word).to_lowercase());
    }
    if let Some(text) = opening.time.map(|time| view.slice(time)) {
        let parsed = Timestamp::parse(text);
        english += ", ";
        english += &parsed.map_or(text.into(), |parsed| parsed.time().english(text));
    }
    english.push('.');

    for field in message.fields_after_route() {
        let name = field
            .known
            .map_or(view.slice(field.key), |known| &known.meaning);
        english += &format!("\n{name}: {}", read_value(field, &expander));
    }
    for line in &message.loose_text {
        english.extend(["\n", &expander.expand(*line)]);
    }
    english
}

fn read_value(field: &Field, expander: &Expander) -> String {
    let lines: Vec<String> = field.filled().map(|line| expander.expand(line)).collect();
    match field.block {
        Some(_) => lines.join("\n  ").replace("\n  }", "\n}"),
        None => lines.join(" "),
    }
}

fn read_index(index: &Index, view: MessageView) -> String {
    let expander = Expander::new(view);
    let query = index.query.map_or("", |query| view.slice(query));
    let count = index.count.map_or("these", |count| view.slice(count));
    let mut english = format!("A memory search for \"{query}\" found {count}:");
    for entry in &index.entries {
        english += &format!("\n{}. {}", view.slice(entry.rank), view.slice(entry.file));
        if let Some(size) = entry.size {
            let size = view
                .slice(size)
                .replace('~', "about ")
                .replace("tokens", "tok");
            english += &format!(" ({})", size.replace("tok", " tokens"));
        }
        if let Some(summary) = entry.summary {
            english += &format!(": {}", expander.expand(summary));
        }
    }
    english
}
