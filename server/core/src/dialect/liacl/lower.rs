//! A `@MSG` as facts.

use std::borrow::Cow;

use super::frame::Frame;
use super::timestamp::Timestamp;
use super::tree::{Block, Field, Tree};
use super::{codes, layout, pointer};
use crate::base::text::{Edit, is_capitals, is_word_char};
use crate::dialect::Lowering;
use crate::dialect::facts::{
    self, Fields, Message, Rewrite, RewriteReason, SyntaxError, Usage, ValueKind,
};
use crate::dialect::template::{has_placeholder, is_ellipsis, is_unfilled};
use crate::schema::{Form, Forms, Kind};

pub fn message(frame: &Frame, message: &mut Message, out: &mut Lowering) {
    let tree = Tree::of(frame, out.scope);
    message.head = out.span(frame.pieces[0].text);
    let before = (
        out.facts.occurrences.len(),
        out.facts.values.len(),
        out.facts.syntax_errors.len(),
        out.facts.rewrites.len(),
    );
    let links = out.facts.links.len();
    let mut fields = opening(frame, &tree, out);
    let form = Forms::builtin(out.dialect).get(fields.message_type.as_deref());
    for field in &tree.fields {
        lower_field(field, form, &mut fields, message, out);
    }
    for text in &tree.loose_text {
        pointer::lower(
            text,
            pointer::Setting {
                is_list: false,
                planned: false,
            },
            out,
        );
        message.free_text.push(out.span(text));
    }
    message.free_text.sort();
    if tree.is_template() && !out.is_live {
        // Nothing in a template is checked, but the codes that it does spell out still have hovers.
        let known: Vec<_> = out
            .facts
            .occurrences
            .drain(before.0..)
            .filter(|code| code.entry.is_some())
            .collect();
        out.facts.occurrences.extend(known);
        out.facts.values.truncate(before.1);
        out.facts.syntax_errors.truncate(before.2);
        out.facts.rewrites.truncate(before.3);
        out.facts.links.truncate(links);
        message.free_text.clear();
        return;
    }
    layout::rewrite(frame, &tree, out);
    fields.insert_at = layout::insertion_points(frame, &tree, out);
    message.unclosed = frame.end().is_none() && !fields.excerpt;
    message.fields = Some(Box::new(fields));
}

/// A word of the opening, unless it is a placeholder.
fn filled_in<'a>(word: Option<&'a str>, out: &mut Lowering) -> Option<&'a str> {
    let word = word?;
    if has_placeholder(word) || is_ellipsis(word) || word.starts_with("YYYY") {
        out.placeholder(word);
        return None;
    }
    Some(word)
}

fn opening(frame: &Frame, tree: &Tree, out: &mut Lowering) -> Fields {
    let parts = [
        ("a type", tree.message_type),
        ("a priority", tree.priority),
        ("a timestamp", tree.timestamp),
    ];
    let message_type = filled_in(tree.message_type, out)
        .and_then(|word| out.loose_code(word, Kind::Type, Usage::Closed));
    if let Some(word) = filled_in(tree.priority, out) {
        out.loose_code(word, Kind::Priority, Usage::Closed);
    }
    if let Some(text) = filled_in(tree.timestamp, out) {
        let time = Timestamp::parse(text);
        out.value(
            text,
            ValueKind::Time(
                time.as_ref()
                    .map(Timestamp::english)
                    .map_err(|reason| *reason),
            ),
        );
        // The standard form may name its zone, so `20270409-1605 UTC` stays.
        let is_standard = |standard: &str| {
            text.strip_prefix(standard)
                .is_some_and(|zone| !zone.starts_with(['0', ':']))
        };
        if let Some(standard) = time
            .ok()
            .and_then(|time| time.standard())
            .filter(|standard| !is_standard(standard))
        {
            let span = out.span(text);
            out.facts.rewrites.push(Rewrite {
                span,
                reason: Some(RewriteReason::Time(standard.clone())),
                edits: vec![Edit::replace(span, standard)],
            });
        }
    }
    Fields {
        anchor: out.span(tree.message_type.unwrap_or(frame.word)),
        message_type: message_type.map(|entry| entry.code.clone()),
        absent: parts
            .into_iter()
            .filter(|(_, part)| part.is_none())
            .map(|(name, _)| name)
            .collect(),
        has_form: true,
        excerpt: frame.is_excerpt() && !out.is_live,
        ..Fields::default()
    }
}

fn lower_field(
    field: &Field,
    form: Form,
    fields: &mut Fields,
    message: &mut Message,
    out: &mut Lowering,
) {
    // A key of another type is the team's own here, as long as it does not hold what looks like a code.
    let belongs = field.known.is_some_and(|known| form.allows(known));
    let takes = field.known.and_then(|known| known.takes);
    if belongs || field.known.is_some() && is_capitals(field.key) {
        out.loose_code(field.key, Kind::Field, Usage::Mention);
    }
    if let Some(Block::Unclosed(brace)) = field.block {
        out.syntax_error(brace, SyntaxError::UnclosedBrace);
    }
    let is_output = takes == Some(Kind::Output);
    let setting = pointer::Setting {
        is_list: takes == Some(Kind::Prefix),
        planned: is_output && fields.message_type.as_deref() == Some("TASK"),
    };
    let is_code_list = !matches!(takes, None | Some(Kind::Prefix | Kind::Output));
    for (index, part) in field.filled().enumerate() {
        let codes_before = out.facts.occurrences.len();
        let text = match takes {
            _ if index == 0
                && belongs
                && (is_code_list || field.is("PCT"))
                && out.is_live
                && is_unfilled(part) =>
            {
                out.placeholder(part);
                part
            }
            _ if index > 0 || field.block.is_some() => part,
            Some(Kind::Output) => output_type(part, out),
            Some(kind) if is_code_list && (belongs || looks_like_code(part, kind)) => {
                codes::lower(part, kind, out)
            }
            _ if belongs && field.is("PCT") => percent(part, out),
            _ => part,
        };
        if belongs && takes == Some(Kind::State) {
            let states = out.facts.occurrences[codes_before..].iter();
            fields.states.extend(
                states.filter_map(|state| Some((state.span, state.entry.as_ref()?.code.clone()))),
            );
        }
        pointer::lower(text, setting, out);
        let is_structured =
            field.block.is_some() || setting.is_list || (field.in_header && index == 0);
        if !text.is_empty() && !is_structured {
            message.free_text.push(out.span(text));
        }
    }
    let is_blank = |part: &str| match is_code_list {
        true => part
            .chars()
            .all(|c| "+,/|".contains(c) || c.is_whitespace()),
        false => out.is_live && is_unfilled(part),
    };
    fields.given.push(facts::Field {
        key: out.span(field.key),
        name: field.known.map_or_else(
            || field.key.to_uppercase().into(),
            |known| Cow::from(known.code.as_str()),
        ),
        empty: field.filled().all(is_blank),
        single: belongs && field.known.is_some_and(|known| !known.repeats),
        branch: field.branch,
    });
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
    let (word, _) = first_word(value);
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
    if !known || !(has_destination || is_capitals(word) && (rest.is_empty() || has_note)) {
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
    let digits = &signed[..signed.len() - after.len()];
    // `120/400` is a fraction, not a percentage.
    if let Some(number) = digits.parse().ok().filter(|_| !after.starts_with('/')) {
        out.value(
            &value[..value.len() - after.strip_prefix('%').unwrap_or(after).len()],
            ValueKind::Percent(number),
        );
    }
    after
}
