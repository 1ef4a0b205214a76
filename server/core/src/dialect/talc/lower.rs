use super::tree::{Diff, Part, Results, Tree};
use crate::base::text::distance;
use crate::dialect::expand::date_in_english;
use crate::dialect::facts::{
    Field, Fields, Place, SyntaxError, Target, TimeError, Usage, ValueKind,
};
use crate::dialect::template::{has_placeholder, is_omission, is_unfilled};
use crate::dialect::{Lowering, is_digits, number};
use crate::schema::{Kind, Vocabulary};

pub fn message(tree: &Tree, out: &mut Lowering) {
    let mut message = out.message(&[tree.line]);
    let first = tree
        .version
        .or(tree.parts.first().map(|part| part.text))
        .unwrap_or(tree.line);
    message.head = out.span(first);
    match tree.version {
        Some(version) if has_placeholder(version) => out.placeholder(version),
        Some(version) => drop(out.exact_code(version, Kind::Keyword, Usage::Closed)),
        None => out.syntax_error(first, SyntaxError::NoVersion),
    }
    let mut fields = Fields {
        anchor: message.head,
        has_form: true,
        insert_at: Some((message.head.end, message.head.end)),
        ..Fields::default()
    };
    let mut after_action = false;
    for part in &tree.parts {
        let Some(key) = part.key.filter(|_| part.unclosed.is_none()) else {
            match part.unclosed {
                Some(bracket) => out.syntax_error(bracket, SyntaxError::UnclosedBracket),
                None if is_omission(part.text) || has_placeholder(part.text) => {
                    out.placeholder(part.text)
                }
                None => out.syntax_error(part.text, SyntaxError::PartWithoutColon),
            }
            // The part that cannot be read may be the type.
            fields.excerpt |= part.unclosed.is_some()
                || part.text.starts_with('T')
                || has_placeholder(part.text)
                || is_omission(part.text);
            continue;
        };
        let Some(known) = Vocabulary::of(out.dialect).codes.exact(Kind::Field, key) else {
            if after_action {
                out.mentions(part.value, &[]);
            } else {
                out.exact_code(key, Kind::Field, Usage::Closed);
                fields.excerpt |= distance(key, "T") == 0 || distance(key, "type") == 0;
            }
            continue;
        };
        out.known(key, Kind::Field);
        after_action |= key == "A";
        let (empty, single) = (part.value.is_empty(), known.header);
        fields.given.push(Field {
            key: out.span(key),
            name: known.code.as_str().into(),
            empty,
            single,
            branch: 0,
        });
        if key == "NL" && out.place != Place::Json && !empty {
            message.free_text.push(out.span(part.value));
        }
        value(key, part, out);
    }
    message.fields = Some(Box::new(fields));
    out.facts.messages.push(message);
}

fn value(key: &str, part: &Part, out: &mut Lowering) {
    let value = part.value;
    match key {
        "R" => results(value, out),
        "NL" => out.mentions(value, &[]),
        _ if is_unfilled(value) => out.placeholder(value),
        _ if !out.is_live && (has_placeholder(value) || is_omission(value)) => {}
        "K" => {
            out.value(
                value,
                ValueKind::Pair {
                    complete: value.contains('='),
                },
            );
            out.mentions(value, &[]);
        }
        _ if value.is_empty() => {}
        "S" => out.occurrence(
            value,
            Kind::State,
            out.scope.any_case(out.dialect, Kind::State, value),
            Usage::Open,
        ),
        "P" => drop(out.exact_code(value, Kind::Priority, Usage::Closed)),
        "TS" => out.value(value, ValueKind::Time(time(value))),
        "ID" => out.link(value, Target::Id),
        "RE" => out.link(value, Target::Reply),
        "D" => {
            let diff = Diff::of(value);
            out.mentions(diff.path, &[]);
            if let Some((range, from, to)) = diff.lines {
                out.value(
                    range,
                    ValueKind::Lines {
                        from: number(from),
                        to: number(to),
                    },
                );
                out.link(
                    range,
                    Target::Line {
                        file: out.span(diff.path),
                        line: number(from),
                    },
                );
            }
        }
        _ => out.mentions(value, &[]),
    }
}

pub fn time(seconds: &str) -> Result<String, TimeError> {
    let whole = seconds
        .split_once('.')
        .filter(|(_, fraction)| is_digits(fraction))
        .map_or(seconds, |(whole, _)| whole);
    if !is_digits(whole) {
        return Err(TimeError::NotUnixSeconds);
    }
    Ok(
        match whole
            .parse()
            .ok()
            .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok())
        {
            Some(time) => format!(
                "{} UTC",
                date_in_english(jiff::tz::Offset::UTC.to_datetime(time))
            ),
            None => "after the year 9999, if these are seconds".into(),
        },
    )
}

fn results(value: &str, out: &mut Lowering) {
    let results = Results::of(value);
    let omissions = || {
        results
            .items
            .iter()
            .map(|item| item.text)
            .filter(|text| is_omission(text))
    };
    if is_digits(results.count) && omissions().next().is_none() {
        out.stated_count(results.count, results.items.len(), "result");
    }
    for text in omissions()
        .chain([results.count])
        .filter(|text| is_unfilled(text))
    {
        out.placeholder(text);
    }
    for item in &results.items {
        item.label.and_then(|label| out.known(label, Kind::Label));
        for text in std::iter::once(item.key).chain(item.location) {
            out.mentions(text, &[]);
        }
        match item.priority.filter(|priority| !priority.is_empty()) {
            Some(priority) if has_placeholder(priority) => out.placeholder(priority),
            Some(priority) => drop(out.exact_code(priority, Kind::Priority, Usage::Closed)),
            None => {}
        }
    }
}
