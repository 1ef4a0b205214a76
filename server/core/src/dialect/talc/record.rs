//! A TALC message as JSON.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::escape::{IN_PART, IN_RESULT, push_escaped, unescape};
use super::fields::known_key;
use super::tree::{self, Item, Part, Tree};
use crate::base::text::{self, Edit, Span};
use crate::dialect::dress::bare_word;
use crate::dialect::json::Record;
use crate::dialect::record::{KeyValues, Number, Text};
use crate::dialect::{Level, MessageView, Spelling, TextRange};
use crate::schema::{Dialect, Entry, Kind, Vocabulary};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TalcRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<Text>,
    /// Spelled out at either level.
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    /// Only a built-in status shows the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply_to: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<Number>,
    /// `R:0[]` is a search that found nothing, which differs from no search.
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<Vec<Found>>,
    #[serde(skip_serializing_if = "KeyValues::is_empty")]
    values: KeyValues,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actions: Vec<Action>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diffs: Vec<Diff>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing)]
    dialect: IgnoredAny,
    #[serde(skip_serializing)]
    derived: IgnoredAny,
    #[serde(skip_serializing)]
    source: IgnoredAny,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Found {
    key: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<Number>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Action {
    name: String,
    #[serde(default, skip_serializing_if = "KeyValues::is_empty")]
    parameters: KeyValues,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Diff {
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<Change>,
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<(Number, Number)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Change {
    Added,
    Removed,
    Changed,
}

const SIGNS: [(char, Change); 3] = [
    ('+', Change::Added),
    ('-', Change::Removed),
    ('~', Change::Changed),
];

impl Record for TalcRecord {
    fn read(view: MessageView, spelling: &Spelling) -> Self {
        let tree: &Tree = view.tree();
        let plain = |range| unescape(&spelling.of(range)).into_owned();
        let mut record = Self::default();
        let mut values = Vec::new();
        let mut actions: Vec<(String, Vec<(String, Text)>)> = Vec::new();
        for part in &tree.parts {
            if let Part::Results(results) = part {
                let found = results.items.iter().map(|item| Found::read(item, plain));
                record.results.get_or_insert_default().extend(found);
                continue;
            }
            let Some(field) = part.field() else { continue };
            let (key, written) = (view.slice(field.key), view.slice(field.value));
            match key {
                "K" => {
                    let (name, value) = written.split_once('=').unwrap_or((written, ""));
                    values.push((unescape(name).into_owned(), unescape(value).into()));
                }
                "A" => actions.push((plain(field.value), Vec::new())),
                "D" => record.diffs.push(Diff::read(written)),
                _ if known_key(key).is_some() => record.set_once(key, plain(field.value)),
                _ => {
                    if let Some((_, parameters)) = actions.last_mut() {
                        parameters.push((key.into(), Text(plain(field.value))));
                    }
                }
            }
        }
        record.values = KeyValues::from_iter(values);
        for (name, parameters) in actions {
            let parameters = KeyValues::from_iter(parameters);
            record.actions.push(Action { name, parameters });
        }
        record.normalized()
    }

    fn write(&self) -> String {
        let mut line = String::with_capacity(128);
        line += "T1";
        for (key, value) in self.header() {
            if let Some(value) = value {
                push_part(&mut line, key, value);
            }
        }
        if let Some(results) = &self.results {
            line += &format!("|R:{}[", results.len());
            for (index, found) in results.iter().enumerate() {
                line += if index == 0 { "V:" } else { " V:" };
                found.write(&mut line);
            }
            line.push(']');
        }
        for (name, value) in self.values.pairs() {
            push_part(&mut line, "K", &format!("{name}={value}"));
        }
        for action in &self.actions {
            push_part(&mut line, "A", &action.name);
            for (key, value) in action.parameters.pairs() {
                push_part(&mut line, key, value);
            }
        }
        for diff in &self.diffs {
            push_part(&mut line, "D", &diff.write());
        }
        if let Some(text) = &self.text {
            line += "|NL:";
            push_escaped(&mut line, text, "");
        }
        line
    }

    fn normalized(mut self) -> Self {
        let known = self.status.as_deref().and_then(status);
        let (Some(word), Some(known)) = (&mut self.status, known) else {
            self.level = None;
            return self;
        };
        let as_written = if word.eq_ignore_ascii_case(&known.code) {
            Level::Readable
        } else {
            Level::Compact
        };
        word.clone_from(&known.code);
        self.level = self.level.or(Some(as_written));
        self
    }
}

impl TalcRecord {
    /// Of a key that stands twice, the first counts.
    fn set_once(&mut self, key: &str, value: String) {
        match key {
            "T" => _ = self.r#type.get_or_insert(Text(value)),
            "S" => _ = self.status.get_or_insert(value),
            "F" => _ = self.from.get_or_insert(Text(value)),
            "TO" => _ = self.to.get_or_insert(Text(value)),
            "ID" => _ = self.id.get_or_insert(Text(value)),
            "RE" => _ = self.reply_to.get_or_insert(Text(value)),
            "TS" => _ = self.time.get_or_insert(Number::new(value)),
            "P" => _ = self.priority.get_or_insert(Number::new(value)),
            "NL" => _ = self.text.get_or_insert(value),
            _ => {}
        }
    }

    fn header(&self) -> [(&'static str, Option<&str>); 8] {
        let at_level = |word| self.level.and_then(|level| spelled(word, level));
        let status = self.status.as_deref();
        [
            ("T", self.r#type.as_ref().map(Text::as_str)),
            ("S", status.and_then(at_level).or(status)),
            ("F", self.from.as_ref().map(Text::as_str)),
            ("TO", self.to.as_ref().map(Text::as_str)),
            ("ID", self.id.as_ref().map(Text::as_str)),
            ("RE", self.reply_to.as_ref().map(Text::as_str)),
            ("TS", self.time.as_ref().map(Number::as_str)),
            ("P", self.priority.as_ref().map(Number::as_str)),
        ]
    }
}

fn push_part(line: &mut String, key: &str, value: &str) {
    line.extend(["|", key, ":"]);
    push_escaped(line, value, IN_PART);
}

impl Found {
    fn read(item: &Item, plain: impl Fn(TextRange) -> String) -> Self {
        Self {
            key: Text(plain(item.key)),
            location: item.location.map(&plain).map(Text),
            priority: item.priority.map(&plain).map(Number::new),
        }
    }

    fn write(&self, line: &mut String) {
        push_escaped(line, self.key.as_str(), IN_RESULT);
        if let Some(location) = &self.location {
            line.push('@');
            push_escaped(line, location.as_str(), IN_RESULT);
        }
        if let Some(priority) = &self.priority {
            line.push('|');
            push_escaped(line, priority.as_str(), IN_RESULT);
        }
    }
}

impl Diff {
    fn read(value: &str) -> Self {
        let diff = tree::Diff::of(value);
        let signed = SIGNS.into_iter().find(|(sign, _)| Some(*sign) == diff.sign);
        let numbers = |lines: tree::Lines| (Number::new(lines.from), Number::new(lines.to));
        Self {
            change: signed.map(|(_, change)| change),
            path: unescape(diff.path).into_owned(),
            lines: diff.lines.map(numbers),
        }
    }

    fn write(&self) -> String {
        let mut signs = SIGNS.into_iter();
        let signed = signs.find(|(_, change)| Some(*change) == self.change);
        let path = String::from_iter(signed.map(|(sign, _)| sign)) + &self.path;
        match &self.lines {
            None => path,
            Some((from, to)) if from.as_str() == to.as_str() => format!("{path}:{}", from.as_str()),
            Some((from, to)) => format!("{path}:{}-{}", from.as_str(), to.as_str()),
        }
    }
}

fn status(word: &str) -> Option<&'static Entry> {
    let codes = &Vocabulary::of(Dialect::Talc).codes;
    let entry = codes.exact(Kind::State, word);
    let entry = entry.or_else(|| codes.exact(Kind::State, &word.to_ascii_lowercase()));
    entry.map(AsRef::as_ref)
}

fn spelled(word: &str, level: Level) -> Option<&'static str> {
    status(word)?.spellings().nth(level as usize)
}

/// The message with its status spelled for `level`. Nothing else differs between the levels.
pub fn at_level(view: MessageView, level: Level) -> String {
    let tree: &Tree = view.tree();
    let line = view.slice(tree.line);
    let mut edits = Vec::new();
    for field in tree.parts.iter().filter_map(Part::field) {
        let word = bare_word(view.slice(field.value));
        if let ("S", Some(spelling)) = (view.slice(field.key), spelled(word, level)) {
            edits.push(Edit::replace(Span::of(line, word), spelling));
        }
    }
    text::apply(line, &edits)
}
