//! The findings about values that a format does not allow, for `unknown-code` and `invalid-value`.

use std::sync::Arc;

use crate::base::text::{Span, distance, list, quoted};
use crate::dialect::facts::FormatFault;
use crate::document::Document;
use crate::lint::finding::{Finding, Findings};
use crate::schema::{Entry, Part, folded, suggest};

/// The advice lists no more values than these.
const MAX_LISTED: usize = 13;

pub fn outside_the_set(document: &Document) -> Findings<'_> {
    let faults = document.facts.format_faults.iter();
    Box::new(faults.filter_map(|(span, fault)| match fault {
        FormatFault::UnknownValue(field) => Some(unknown(document, *span, field)),
        _ => None,
    }))
}

pub fn invalid(document: &Document) -> Findings<'_> {
    let faults = document.facts.format_faults.iter();
    Box::new(faults.filter_map(|(span, fault)| {
        let written = quoted(document.slice(*span));
        match fault {
            FormatFault::NoNumber(field) => {
                let advice = format!("write `{}` in digits", field.entry.code);
                Some(Finding::new(
                    *span,
                    format!("{written} is no number"),
                    advice,
                ))
            }
            FormatFault::SecondValue { field, first } => {
                let (key, earlier) = (&field.entry.code, quoted(document.slice(*first)));
                let problem = format!("`{key}` is both {earlier} and {written}");
                Some(Finding::new(*span, problem, "keep one").related(*first, "first given here"))
            }
            _ => None,
        }
    }))
}

fn unknown(document: &Document, span: Span, field: &Part) -> Finding {
    let written = document.slice(span);
    let problem = format!("{} is no value of `{}`", quoted(written), field.entry.code);
    let nearest = nearest(written, field.values());
    let choices = field.values().iter().take(MAX_LISTED);
    let mut choices: Vec<String> = choices.map(|value| quoted(&value.code)).collect();
    if field.values().len() > MAX_LISTED {
        choices.push("another of the template's".into());
    }
    let advice = match nearest {
        Some(value) => format!("did you mean `{}`?", value.code),
        None => format!("use {}", list(choices, "or")),
    };

    let mut finding = Finding::new(span, problem, advice);
    if let Some(value) = nearest {
        finding = finding.guess(&value.code);
    } else if !written.contains(char::is_whitespace) {
        // Among several guesses only a person chooses, so `--unsafe-fixes` takes none.
        for value in field.values().iter().take(MAX_LISTED) {
            finding = finding.guess(&value.code);
        }
    }
    match &field.entry.origin {
        Some(origin) => finding.linked_to(&origin.path, origin.span, "declared here"),
        None => finding,
    }
}

/// Never the opposite, as `DONE` would be of `NOT DONE` or `NONE`.
fn nearest<'a>(written: &str, values: &'a [Arc<Entry>]) -> Option<&'a Arc<Entry>> {
    let words = folded(written);
    let typos = |value: &&Arc<Entry>| distance(&words, &folded(&value.code));
    let has_same_start =
        |value: &&Arc<Entry>| folded(&value.code).chars().next() == words.chars().next();
    let closest = values.iter().filter(has_same_start).min_by_key(typos)?;
    let most = if words.len() >= 6 { 2 } else { 1 };
    if typos(&closest) <= most {
        return Some(closest);
    }
    // `FAILURE` for `FAIL`, or `NEEDS` for the one value that starts so.
    let is_one_word = !words.contains(' ');
    let starts_alike = |value: &&Arc<Entry>| {
        let code = folded(&value.code);
        words.len() >= 3 && (code.starts_with(&words) || (is_one_word && words.starts_with(&code)))
    };
    match values.iter().filter(starts_alike).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        [] if is_one_word => suggest(written, values.iter().filter(has_same_start)).pop(),
        _ => None,
    }
}
