//! The keys of a message, for the rules about its form and for hovers.

use std::borrow::Cow;

use super::declared;
use super::keys::takes_codes;
use super::tree::{Field, Message, Tree};
use crate::dialect::facts::{self, Fields, Occurrence};
use crate::dialect::template::is_unfilled;
use crate::dialect::{MessageView, TextRange};
use crate::schema::{Dialect, Form, Format, Forms, Kind};

pub fn of(view: MessageView<'_>) -> Option<Fields<'_>> {
    let lacking = |keyword: TextRange, part| Fields {
        anchor: keyword.span(),
        absent: vec![part],
        ..Fields::default()
    };
    match view.tree() {
        Tree::Message(message) if message.is_template(view.text()) && !view.is_live => None,
        Tree::Message(message) => Some(of_message(message, view)),
        Tree::Index(index) if index.query.is_none() => {
            Some(lacking(index.keyword, "a query in quotes"))
        }
        Tree::Fetch(fetch) if fetch.ranks.is_empty() => Some(lacking(fetch.keyword, "a rank")),
        Tree::Index(_) | Tree::Fetch(_) => None,
    }
}

fn of_message<'a>(message: &'a Message, view: MessageView<'a>) -> Fields<'a> {
    let opening = &message.opening;
    let entry = |word| {
        view.scope
            .loose(Dialect::Liacl, Kind::Type, view.slice(word))
    };
    let message_type = opening
        .message_type
        .and_then(entry)
        .map(|entry| entry.code.as_str());
    let may_repeat_key = view.message.may_repeat_key;
    let form = may_repeat_key.then(|| Forms::builtin(Dialect::Liacl).get(message_type));
    let parts = [
        ("a type", opening.message_type),
        ("a priority", opening.priority),
        ("a timestamp", opening.time),
    ];
    let absent = parts.into_iter().filter(|(_, part)| part.is_none());
    let format = message_type.and_then(|name| view.scope.formats.of_type(name));
    let mut fields = Fields {
        anchor: opening.message_type.unwrap_or(message.keyword).span(),
        message_type,
        format,
        absent: absent.map(|(name, _)| name).collect(),
        has_form: true,
        given: message
            .fields
            .iter()
            .map(|field| given(field, form, view))
            .collect(),
        excerpt: message.is_excerpt,
        insert_at: message
            .insert_after
            .map(|[header, body]| (header.end(), body.end())),
    };
    if let Some(format) = format {
        add_declared_values(&mut fields.given, message, format, view);
    }
    fields
}

fn add_declared_values<'a>(
    given: &mut [facts::Field<'a>],
    message: &Message,
    format: &'a Format,
    view: MessageView<'a>,
) {
    for (given, field) in given.iter_mut().zip(&message.fields) {
        if let Some(part) = declared::part(field, format, view.text()) {
            let reading = declared::reading(field, part, view.text(), view.is_live);
            given.name = Cow::Borrowed(&part.entry.code);
            given.empty |= field.later_lines.is_empty() && reading.is_missing(view.is_live);
            given.value = reading.standard();
        }
    }
}

/// With no `form`, no key is marked as single.
fn given<'a>(field: &Field, form: Option<Form>, view: MessageView<'a>) -> facts::Field<'a> {
    let is_code_list = field.known.is_some_and(takes_codes);
    let is_blank = |line: TextRange| {
        let line = view.slice(line);
        if is_code_list {
            line.chars()
                .all(|c| matches!(c, '+' | ',' | '/' | '|') || c.is_whitespace())
        } else {
            view.is_live && is_unfilled(line)
        }
    };
    facts::Field {
        key: field.key.span(),
        name: match field.known {
            Some(known) => Cow::Borrowed(&known.code),
            None => Cow::Owned(view.slice(field.key).to_uppercase()),
        },
        empty: field.filled().all(is_blank),
        value: None,
        single: field
            .known
            .zip(form)
            .is_some_and(|(known, form)| !known.repeats && form.allows(known)),
        branch: field.branch,
    }
}

/// Whether `codes` gives it, so that the facts need not hold it.
pub fn is_quiet_keyword(word: &str) -> bool {
    matches!(word, "@MSG" | "@END")
}

/// The keywords and known keys in standard spelling. Those in another are among the facts, since `fmt` mends them.
pub fn codes(view: MessageView) -> Vec<Occurrence> {
    let (keywords, fields) = match view.tree() {
        Tree::Message(message) => ([Some(message.keyword), message.end], &message.fields[..]),
        Tree::Index(index) => ([None, index.end], &[][..]),
        Tree::Fetch(_) => return Vec::new(),
    };
    let keywords = keywords.into_iter().flatten();
    let quiet = keywords.filter(|word| is_quiet_keyword(view.slice(*word)));
    let standard = fields
        .iter()
        .filter(|field| field.is(view.slice(field.key)));
    quiet
        .filter_map(|word| view.builtin(word, Kind::Keyword))
        .chain(standard.filter_map(|field| view.builtin(field.key, Kind::Field)))
        .collect()
}
