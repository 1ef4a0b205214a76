//! A `@MSG` as facts.

use std::sync::Arc;

use super::keys::takes_codes;
use super::pointer::{self, Setting};
use super::timestamp::Timestamp;
use super::tree::{Field, Message};
use super::{codes, declared};
use crate::base::text::{Edit, Span, is_capitals, is_word_char};
use crate::dialect::dress::{MARKS, is_final_sign};
use crate::dialect::facts::{Rewrite, RewriteReason, Usage, ValueKind};
use crate::dialect::field_value::Values;
use crate::dialect::template::{has_placeholder, is_ellipsis, is_unfilled};
use crate::dialect::{Lowering, TextRange};
use crate::schema::{Form, Format, Forms, Kind};

pub fn message(message: &Message, out: &mut Lowering) {
    let opening = &message.opening;
    let message_type = filled_in(opening.message_type, out)
        .and_then(|word| out.loose_code(word, Kind::Type, Usage::Closed))
        .map(|entry| entry.code.as_str());
    if let Some(word) = filled_in(opening.priority, out) {
        out.loose_code(word, Kind::Priority, Usage::Closed);
    }
    if let Some(text) = filled_in(opening.time, out) {
        time(text, out);
    }
    let form = Forms::builtin(out.dialect).get(message_type);
    let in_task = message_type == Some("TASK");
    match message_type.and_then(|name| out.scope.formats.of_type(name)) {
        Some(format) => lower_declared_fields(message, format, form, in_task, out),
        None => (message.fields.iter()).for_each(|field| lower_field(field, form, in_task, out)),
    }
    let text = out.text;
    out.note_keys(message.fields.iter().map(|field| match field.known {
        Some(known) => known.code.as_str(),
        None => field.key.slice(text),
    }));
    for line in &message.loose_text {
        pointer::lower(out.slice(*line), Setting::default(), out);
        out.free_text.push(line.span());
    }
    out.free_text.sort_unstable();
}

/// Nothing in a template is checked, but the codes that it does spell out still have hovers.
pub fn template(template: &Message, out: &mut Lowering) {
    let facts = &*out.facts;
    let (codes, values) = (facts.occurrences.len(), facts.values.len());
    let (rewrites, links) = (facts.rewrites.len(), facts.links.len());
    message(template, out);
    let unknown = out
        .facts
        .occurrences
        .extract_if(codes.., |code| code.entry.is_none());
    unknown.for_each(drop);
    out.facts.values.truncate(values);
    out.facts.rewrites.truncate(rewrites);
    out.facts.links.truncate(links);
    out.free_text.clear();
    out.dress.clear();
}

/// A word of the opening, unless it is a placeholder.
fn filled_in<'a>(word: Option<TextRange>, out: &mut Lowering<'a, '_>) -> Option<&'a str> {
    let word = out.slice(word?);
    if has_placeholder(word) || is_ellipsis(word) || word.starts_with("YYYY") {
        out.placeholder(word);
        return None;
    }
    Some(word)
}

fn time(text: &str, out: &mut Lowering) {
    let parsed = Timestamp::parse(text);
    out.value(text, ValueKind::Time(parsed.map(|parsed| parsed.time())));
    if let Some(standard) = parsed.ok().and_then(|parsed| parsed.respelled()) {
        let span = out.span(text);
        out.facts.rewrites.push(Rewrite {
            span,
            reason: Some(RewriteReason::Time(standard.clone())),
            edits: vec![Edit::replace(span, standard)],
        });
    }
}

fn lower_declared_fields(
    message: &Message,
    format: &Arc<Format>,
    form: Form,
    in_task: bool,
    out: &mut Lowering,
) {
    let mut values = Values::default();
    for field in &message.fields {
        let first_code = out.facts.occurrences.len();
        let part = declared::part(field, format, out.text);
        if !part.is_some_and(|part| declared::lower(field, part, &mut values, out)) {
            lower_field(field, form, in_task, out);
        }
        if field.is("FROM") {
            declared::check_senders(format, first_code, out);
        }
    }
}

fn lower_field(field: &Field, form: Form, in_task: bool, out: &mut Lowering) {
    let key = out.slice(field.key);
    // A key of another type is the team's own here, as long as it does not hold what looks like a code.
    let belongs = field.known.is_some_and(|known| form.allows(known));
    if !field.is(key) && (belongs || (field.known.is_some() && is_capitals(key))) {
        out.loose_code(key, Kind::Field, Usage::Mention);
    }
    let takes = field.known.and_then(|known| known.takes);
    let setting = Setting {
        is_list: takes == Some(Kind::Prefix),
        planned: takes == Some(Kind::Output) && in_task,
    };
    for (index, line) in field.filled().enumerate() {
        let line = out.slice(line);
        let text = match index {
            0 => lower_start_of_value(line, field, belongs, out),
            _ => line,
        };
        pointer::lower(text, setting, out);
        let is_structured =
            field.block.is_some() || setting.is_list || (field.in_header && index == 0);
        if !text.is_empty() && !is_structured {
            out.free_text.push(out.span(text));
        }
    }
}

/// Lowers the codes or the number that a value starts with, and returns the text after them.
fn lower_start_of_value<'a>(
    value: &'a str,
    field: &Field,
    belongs: bool,
    out: &mut Lowering<'a, '_>,
) -> &'a str {
    let Some(known) = field.known else {
        return value;
    };
    let is_checked = belongs && (takes_codes(known) || field.is("PCT"));
    if is_checked && out.is_live && is_unfilled(value) {
        out.placeholder(value);
        return value;
    }
    let note = match known.takes {
        _ if field.block.is_some() => return value,
        Some(Kind::Output) => output_type(value, out),
        Some(kind) if takes_codes(known) && (belongs || looks_like_code(value, kind)) => {
            codes::lower(out.unwrapped(value), kind, out)
        }
        _ if is_checked => percent(out.unwrapped(value), out),
        _ => return value,
    };
    if note.len() < value.len() && is_final_sign(note) {
        let spaced = value[..Span::of(value, note).start].trim_end().len();
        out.undress(&value[spaced..Span::of(value, note).end], "");
        return &note[note.len()..];
    }
    note
}

fn first_word(text: &str) -> (&str, &str) {
    let word = text
        .split(|c| !is_word_char(c))
        .next()
        .unwrap_or(text)
        .trim_end_matches('-');
    text.split_at(word.len())
}

fn looks_like_code(value: &str, kind: Kind) -> bool {
    let (word, _) = first_word(value.trim_start_matches(MARKS));
    match kind {
        Kind::Error => word.starts_with("E-"),
        Kind::Operation | Kind::Domain => is_capitals(word) && word.len() <= 4,
        _ => false,
    }
}

/// `OUT: report` is free text; `OUT: report -> mem:a.md` and `OUT: REPORT` name a type.
fn output_type<'a>(value: &'a str, out: &mut Lowering) -> &'a str {
    let (word, rest) = first_word(value);
    let has_destination = rest.trim_start().starts_with("->");
    let has_note = rest.starts_with(char::is_whitespace) && rest.trim_start().starts_with('(');
    let known = out
        .scope
        .any_case(out.dialect, Kind::Output, word)
        .is_some();
    if !known
        || !(has_destination
            || is_capitals(word) && (rest.is_empty() || is_final_sign(rest) || has_note))
    {
        return value;
    }
    out.loose_code(word, Kind::Output, Usage::Mention);
    rest.trim_start()
}

fn percent<'a>(value: &'a str, out: &mut Lowering) -> &'a str {
    let signed = value.trim_start_matches(['~', '≈']);
    let after = signed
        .trim_start_matches(['-', '+'])
        .trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let digits = signed[..signed.len() - after.len()].trim_end_matches('.');
    let after = &signed[digits.len()..];
    // `120/400` is a fraction, not a percentage.
    let Some(number) = digits.parse().ok().filter(|_| !after.starts_with('/')) else {
        return after;
    };
    let note = after.strip_prefix('%').unwrap_or(after);
    out.value(
        &value[..value.len() - note.len()],
        ValueKind::Percent(number),
    );
    note
}
