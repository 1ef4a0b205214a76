//! A message as JSON and as English.

use serde::Serialize;
use serde_json::{Map, Number, Value};

use super::tree::{Field, Item, Tree, without_bullet};
use crate::base::markdown::{indentation, strip_list_marker};
use crate::dialect::TextRange;
use crate::dialect::field_value::Reading;
use crate::schema::{Content, Part};

/// JavaScript would round a longer number.
const MAX_DIGITS: usize = 15;

#[derive(Serialize)]
pub struct Record<'a> {
    format: &'a str,
    /// By the template's keys. A key that stands twice with other text has both, one below the other.
    fields: Map<String, Value>,
    /// What follows a value of a set, or a number.
    #[serde(skip_serializing_if = "Map::is_empty")]
    notes: Map<String, Value>,
    /// The fields that the template does not have.
    #[serde(skip_serializing_if = "Map::is_empty")]
    other: Map<String, Value>,
    /// The lines between its parts that belong to no field.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    text: Vec<&'a str>,
}

impl<'a> Record<'a> {
    pub fn of(tree: &'a Tree, text: &'a str) -> Self {
        let mut record = Self {
            format: &tree.format.name,
            fields: Map::new(),
            notes: Map::new(),
            other: Map::new(),
            text: Vec::new(),
        };
        for item in &tree.items {
            if let Item::Text(line) = item {
                record.text.push(line.slice(text));
            }
        }
        for (field, part, reading) in tree.readings(text) {
            if !reading.is_missing(tree.is_live()) {
                record.add(field, part, &reading, text);
            }
        }
        for field in tree.fields().filter(|field| field.position.is_none()) {
            let value = whole_value(field, text).into();
            append(&mut record.other, field.key.slice(text), value);
        }
        record
    }

    fn add(&mut self, field: &Field, part: &Part, reading: &Reading, text: &str) {
        let key = &part.entry.code;
        let value = match (reading, &part.content) {
            (Reading::Members(found), _) if found.len() == 1 => found[0].1.code.as_str().into(),
            (Reading::Number(digits), _) => number(digits),
            (_, Content::List) => return append(&mut self.fields, key, items(field, text).into()),
            _ => return append(&mut self.fields, key, whole_value(field, text).into()),
        };
        let later_lines = field.lines().skip(1).map(|line| line.slice(text).trim());
        let note = [reading.note(field.first_line(text))]
            .into_iter()
            .chain(later_lines);
        for note in note.filter(|line| !line.is_empty()) {
            append(&mut self.notes, key, note.into());
        }
        // Only a number can stand twice with two values. The second is then kept as a note.
        match self.fields.get(key) {
            None => _ = self.fields.insert(key.clone(), value),
            Some(first) if *first == value => {}
            Some(_) => append(&mut self.notes, key, value.to_string().into()),
        }
    }
}

fn append(object: &mut Map<String, Value>, key: &str, value: Value) {
    match (object.get_mut(key), value) {
        (Some(Value::Array(items)), Value::Array(more)) => items.extend(more),
        (Some(Value::String(text)), Value::String(more)) => {
            text.push('\n');
            text.push_str(&more);
        }
        (_, value) => _ = object.insert(key.into(), value),
    }
}

/// A string where a number would say something else, as for `007` or `1,5`.
fn number(written: &str) -> Value {
    let has_thousands = written
        .split('.')
        .next()
        .is_some_and(|whole| whole.split(',').skip(1).all(|group| group.len() == 3));
    let digits = written.trim_start_matches('+').replace(',', "");
    match digits.parse::<Number>() {
        Ok(number) if has_thousands && digits.len() <= MAX_DIGITS => number.into(),
        _ => written.into(),
    }
}

/// With its blank lines, and without the indentation that its later lines share.
fn whole_value(field: &Field, text: &str) -> String {
    let margin = margin_of(field, text);
    let mut value = String::from(field.value.slice(text));
    let mut end = field.value.end();
    for line in &field.later_lines {
        if !value.is_empty() {
            value += gap_between(end, *line, text);
        }
        let written = line.slice(text);
        let spaces = written.len() - written.trim_start_matches([' ', '\t']).len();
        value += &written[spaces.min(margin)..];
        end = line.end();
    }
    value
}

fn gap_between(end: usize, line: TextRange, text: &str) -> &str {
    let gap = &text[end..line.start()];
    match gap.matches('\n').count().max(gap.matches('\r').count()) {
        0 => gap,
        1 => "\n",
        _ => "\n\n",
    }
}

fn margin_of(field: &Field, text: &str) -> usize {
    let indents = field
        .later_lines
        .iter()
        .map(|it| indentation(it.slice(text)));
    indents.min().unwrap_or(0)
}

/// What is nested in an item stays in its text.
fn items(field: &Field, text: &str) -> Vec<String> {
    let margin = margin_of(field, text);
    let mut items: Vec<String> = Vec::new();
    let mut is_in_bullet = false;
    for line in field.lines().map(|line| line.slice(text)) {
        let is_bullet = strip_list_marker(line).is_some() && indentation(line) <= margin;
        is_in_bullet &= !line.starts_with('#');
        match items.last_mut() {
            Some(item) if is_in_bullet && !is_bullet => *item += &format!("\n{}", line.trim()),
            _ => items.push(without_bullet(line).into()),
        }
        is_in_bullet |= is_bullet;
    }
    items
}

/// The format's name, and then each part without its dress.
pub fn english(tree: &Tree, text: &str) -> String {
    let mut lines = vec![format!("A message in the format {}.", tree.format.name)];
    for item in &tree.items {
        match item {
            Item::Marker(position, _) => lines.push(tree.part(*position).entry.code.clone()),
            Item::Field(field) => {
                let gap = if field.value.is_empty() { "\n" } else { " " };
                let line = format!(
                    "{}:{gap}{}",
                    field.key.slice(text),
                    whole_value(field, text)
                );
                lines.push(line.trim_end().into());
            }
            Item::Text(line) => lines.push(line.slice(text).into()),
            Item::Omission => lines.push("…".into()),
        }
    }
    lines.join("\n")
}
