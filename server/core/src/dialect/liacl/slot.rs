//! What can be typed where.

use super::lexer::{self, Keyword};
use super::{known_field, timestamp};
use crate::base::markdown::strip_list_marker;
use crate::base::text::is_word_char;
use crate::dialect::facts::{Expected, Message, Slot};
use crate::dialect::{Snippet, last_word};
use crate::schema::{Dialect, Form, Forms, Kind, Scope};

pub fn at(before: &str, within: Option<&Message>) -> Slot {
    let part = before
        .rsplit_once(" / ")
        .map_or(before, |(_, part)| part)
        .trim_start();
    let part = strip_list_marker(part)
        .filter(|item| field(item).is_some())
        .unwrap_or(part);
    let word = last_word(part);
    let lead = &part[..part.len() - word.len()];
    let slot = |fits| Slot {
        typed: word.len(),
        fits,
    };
    let is_open = within.is_some_and(|message| message.unclosed && message.lines().len() > 1);
    match (lead, within) {
        ("@", _) if is_open => Slot {
            typed: part.len(),
            fits: vec![Expected::Code(Kind::Keyword, ""), Expected::Message],
        },
        ("@", _) => Slot {
            typed: part.len(),
            fits: vec![Expected::Message, Expected::Code(Kind::Keyword, "")],
        },
        ("", None) => slot(vec![Expected::Message]),
        ("", Some(_)) => slot(vec![Expected::Field]),
        _ => match lexer::keyword(lead) {
            Some(opening) if opening.keyword == Keyword::Message && !lead.contains(':') => {
                let fits = [
                    Expected::Code(Kind::Type, ""),
                    Expected::Code(Kind::Priority, ""),
                    Expected::Timestamp,
                ];
                slot(
                    fits.into_iter()
                        .skip(lexer::words(opening.rest).count())
                        .take(1)
                        .collect(),
                )
            }
            _ if within.is_some() => in_value(part, lead, word),
            _ => slot(Vec::new()),
        },
    }
}

/// The key that starts `text`, and its value.
fn field(text: &str) -> Option<(&str, &str)> {
    lexer::field(text).map(|key| (key.name, key.rest.trim_start()))
}

fn in_value(part: &str, lead: &str, word: &str) -> Slot {
    let slot = |fits| Slot {
        typed: word.len(),
        fits,
    };
    // On the routing line, the last key is the one being filled in.
    let route = lead.rsplit(' ').find_map(|word| {
        field(word).filter(|(key, _)| known_field(key).is_some_and(|field| field.header))
    });
    let first = field(lead);
    let field = first.and_then(|(key, _)| known_field(key));
    let (field, value) = match (route, field) {
        (Some((key, _)), field) if field.is_none_or(|field| field.header) => (
            known_field(key),
            lead.rfind(key).map_or(lead, |at| {
                lead[at + key.len()..].trim_start_matches([':', ' '])
            }),
        ),
        _ => (field, first.map_or(lead, |(_, value)| value)),
    };
    let item = part.rsplit([' ', '|', ',']).next().unwrap_or(part);
    let item = item
        .strip_prefix(first.map_or("", |(key, _)| key))
        .map_or(item, |rest| rest.trim_start_matches(':'));
    let takes = field.and_then(|field| field.takes);
    if let Some((prefix, path)) = item.split_once(':').filter(|_| takes != Some(Kind::Role)) {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        return Slot {
            typed: name.len(),
            fits: vec![Expected::Path {
                prefix: prefix.into(),
                folder: folder.into(),
            }],
        };
    }
    let only_codes = value
        .chars()
        .all(|c| is_word_char(c) || "+,/| ".contains(c));
    let starts_item = value.is_empty() || value.trim_end().ends_with(['+', ',', '/', '|']);
    slot(match takes {
        Some(Kind::Prefix) if starts_item => vec![Expected::Code(Kind::Prefix, ":")],
        Some(Kind::Output) if value.is_empty() => vec![
            Expected::Code(Kind::Output, ""),
            Expected::Code(Kind::Prefix, ":"),
        ],
        Some(Kind::Output) if value.trim_end().ends_with("->") => {
            vec![Expected::Code(Kind::Prefix, ":")]
        }
        Some(Kind::Role) if !starts_item => vec![Expected::HeaderField],
        Some(Kind::Prefix | Kind::Output) => Vec::new(),
        Some(kind) if starts_item && only_codes => vec![Expected::Code(kind, "")],
        _ if word.starts_with("E-") => vec![Expected::Code(Kind::Error, "")],
        _ => Vec::new(),
    })
}

pub fn snippets(scope: &Scope, forms: Forms, now: jiff::civil::DateTime) -> Vec<Snippet> {
    let time = timestamp::standard(now);
    let mut snippets = Vec::new();
    for entry in scope.codes(Dialect::Liacl, Kind::Type) {
        let label = format!("@MSG {}", entry.code);
        let format = scope.formats.of_type(&entry.code);
        let fields = required_fields(forms.get(Some(&entry.code)).declared_by(format));
        snippets.push(Snippet {
            body: format!("{label} ${{1:P3}} {time}\n{fields}\n@END"),
            label,
            meaning: entry.meaning.clone(),
        });
    }
    snippets
}

/// The header and body of a snippet, with a tab stop for each required key.
fn required_fields(form: Form) -> String {
    // Anything but a word is no key, and could be read as snippet syntax.
    let (header_keys, body_keys): (Vec<&str>, Vec<&str>) = form
        .required_by_type()
        .filter(|key| key.chars().all(is_word_char))
        .partition(|key| form.is_header(key));

    // The priority has the first stop.
    let mut stops = 2..;
    let mut route = Vec::new();
    for (key, stop) in form.always_required().zip(&mut stops) {
        route.push(format!("{key}:${stop}"));
    }
    let mut lines = vec![route.join(" ")];
    for (key, stop) in header_keys.into_iter().zip(&mut stops) {
        lines.push(format!("{key}:${stop}"));
    }
    lines.push("---".into());
    for (key, stop) in body_keys.into_iter().zip(&mut stops) {
        lines.push(format!("{key}: ${stop}"));
    }
    lines.push("---".into());
    lines.join("\n")
}
