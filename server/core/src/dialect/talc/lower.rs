//! A tree as facts.

use jiff::Timestamp;
use jiff::tz::Offset;

use super::fields::known_key;
use super::tree::{Diff, Part, Results, Tree};
use crate::dialect::dress::STOPS;
use crate::dialect::facts::{Place, Target, Time, TimeError, Usage, ValueKind};
use crate::dialect::template::{has_placeholder, is_omission, is_unfilled};
use crate::dialect::{Lowering, is_digits, number};
use crate::schema::Kind;

pub fn message(tree: Tree, out: &mut Lowering) {
    match tree.version.map(|version| out.slice(version)) {
        // `fields::codes` gives it when it is asked for.
        None | Some("T1") => {}
        Some(version) if has_placeholder(version) => out.placeholder(version),
        Some(version) => _ = out.exact_code(version, Kind::Keyword, Usage::Closed),
    }
    let mut after_action = false;
    for part in &tree.parts {
        let Some(field) = part.field() else {
            if let Part::Omission(text) = part {
                out.placeholder(out.slice(*text));
            }
            continue;
        };
        let (key, value) = (out.slice(field.key), out.slice(field.value));
        if known_key(key).is_none() {
            // After an action it is a parameter of that.
            if after_action {
                out.mentions(value, &[]);
            } else {
                out.exact_code(key, Kind::Field, Usage::Closed);
            }
            continue;
        }
        after_action |= key == "A";
        match part {
            Part::Results(results) => lower_results(results, out),
            _ => lower_value(key, value, out),
        }
    }

    let fields = tree.parts.iter().filter_map(Part::field);
    let text = out.text;
    out.note_keys(fields.map(|field| field.key.slice(text)));

    let first_part = tree.parts.first().map(Part::range);
    let head = tree.version.or(first_part).unwrap_or(tree.line);
    out.add_message([tree.line.span()], head.span(), tree);
}

fn lower_value(key: &str, value: &str, out: &mut Lowering) {
    match key {
        "NL" => {
            if out.place != Place::Json && !value.is_empty() {
                out.free_text.push(out.span(value));
            }
            out.mentions(value, &[]);
        }
        _ if is_unfilled(value) => out.placeholder(value),
        _ if !out.is_live && (has_placeholder(value) || is_omission(value)) => {}
        "K" => {
            let complete = value.contains('=');
            out.value(value, ValueKind::Pair { complete });
            out.mentions(value, &[]);
        }
        _ if value.is_empty() => {}
        "S" => {
            let status = out.undressed_word(value);
            let entry = out.scope.any_case(out.dialect, Kind::State, status);
            out.occurrence(status, Kind::State, entry, Usage::Open);
        }
        "P" => {
            let priority = out.undressed_word(value);
            out.exact_code(priority, Kind::Priority, Usage::Closed);
        }
        "TS" => {
            let seconds = out.undressed_word(value);
            out.value(seconds, ValueKind::Time(time(seconds)));
        }
        "ID" => out.link(value, Target::Id),
        "RE" => out.link(value, Target::Reply),
        "D" => lower_diff(&Diff::of(value), out),
        _ => out.mentions(value, &[]),
    }
}

pub fn time(seconds: &str) -> Result<Time, TimeError> {
    let whole = match seconds.split_once('.') {
        Some((whole, fraction)) if is_digits(fraction) => whole,
        _ => seconds,
    };
    if !is_digits(whole) {
        return Err(TimeError::NotUnixSeconds);
    }
    let seconds = whole.parse().ok();
    let time = seconds.and_then(|seconds| Timestamp::from_second(seconds).ok());
    Ok(time.map_or(Time::TooLate, |time| {
        Time::Utc(Offset::UTC.to_datetime(time))
    }))
}

fn lower_diff(diff: &Diff, out: &mut Lowering) {
    out.mentions(diff.path, &[]);
    let Some(lines) = diff.lines else { return };
    let (from, to) = (number(lines.from), number(lines.to));
    out.value(lines.text, ValueKind::Lines { from, to });
    let file = out.span(diff.path);
    out.link(lines.text, Target::Line { file, line: from });
}

fn lower_results(results: &Results, out: &mut Lowering) {
    let count = out.slice(results.count);
    if is_unfilled(count) {
        out.placeholder(count);
    }
    let mut is_complete = true;
    for item in &results.items {
        let text = out.slice(item.text);
        is_complete &= !is_omission(text);
        if is_unfilled(text) {
            out.placeholder(text);
        }
        for text in [item.key].into_iter().chain(item.location) {
            out.mentions(out.slice(text), &[]);
        }
        match item.priority.map(|priority| out.slice(priority)) {
            None | Some("") => {}
            Some(priority) if has_placeholder(priority) => out.placeholder(priority),
            Some(priority) => _ = out.exact_code(priority, Kind::Priority, Usage::Closed),
        }
    }
    if is_complete && is_digits(count) {
        out.stated_count(count, results.items.len(), "result");
    }

    let value = out.slice(results.field.value);
    if let Some(bare) = value.strip_suffix(STOPS).filter(|bare| bare.ends_with(']')) {
        out.undress_around(value, bare);
    }
}
