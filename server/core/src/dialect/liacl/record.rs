//! A LIACL message as JSON.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::keys::{known_field, takes_codes};
use super::tree::{Field, Index, Message, Tree};
use crate::base::text::Span;
use crate::dialect::dress::OTHER_DASHES;
use crate::dialect::facts::{Occurrence, Usage};
use crate::dialect::json::{Derived, Record};
use crate::dialect::record::{KeyValues, Number, Text};
use crate::dialect::{MessageView, Spelling};
use crate::schema::{Dialect, Kind, Vocabulary};

const INDEX: &str = "MEM-INDEX";
const FETCH: &str = "MEM-FETCH";
/// What sets the later lines of a value off from the keys.
const INDENT: &str = "  ";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LiaclRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    #[serde(
        serialize_with = "with_lists",
        skip_serializing_if = "KeyValues::is_empty"
    )]
    header: KeyValues,
    #[serde(
        serialize_with = "with_lists",
        skip_serializing_if = "KeyValues::is_empty"
    )]
    body: KeyValues,
    /// Lines that belong to no field.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    query: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entries: Vec<Memory>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ranks: Vec<Number>,
    #[serde(skip_serializing)]
    dialect: IgnoredAny,
    #[serde(skip_serializing)]
    derived: IgnoredAny,
    #[serde(skip_serializing)]
    source: IgnoredAny,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Memory {
    rank: Number,
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
}

fn with_lists<S: Serializer>(fields: &KeyValues, serializer: S) -> Result<S::Ok, S::Error> {
    fields.serialize_with(serializer, |key| {
        known_field(key).is_some_and(|field| field.repeats)
    })
}

impl Record for LiaclRecord {
    fn read(view: MessageView, spelling: &Spelling) -> Self {
        match view.tree() {
            Tree::Message(message) => Self::of_message(message, view, spelling),
            Tree::Index(index) => Self::of_index(index, spelling),
            Tree::Fetch(fetch) => {
                let ranks = view.slice(fetch.ranks).split(',').map(str::trim);
                Self {
                    r#type: Some(FETCH.into()),
                    ranks: ranks
                        .filter(|rank| !rank.is_empty())
                        .map(Number::new)
                        .collect(),
                    ..Self::default()
                }
            }
        }
    }

    fn write(&self) -> String {
        match self.r#type.as_deref() {
            Some(FETCH) => {
                let ranks: Vec<&str> = self.ranks.iter().map(Number::as_str).collect();
                format!("@{FETCH} {}", ranks.join(","))
            }
            Some(INDEX) => self.write_index(),
            _ => self.write_message(),
        }
    }

    /// The codes in each field that takes some, without the note after them.
    fn derived(view: MessageView, spelling: &Spelling) -> Derived {
        let mut derived = Derived::default();
        let Tree::Message(message) = view.tree() else {
            return derived;
        };
        let all = Occurrence::slice_within(&view.facts.occurrences, view.message.span);
        for field in &message.fields {
            let known = field
                .known
                .filter(|known| takes_codes(known) && !derived.has(&known.code));
            let Some((known, value)) = known.zip(field.filled().next()) else {
                continue;
            };
            let is_taken =
                |code: &&Occurrence| code.usage != Usage::Mention && Some(code.kind) == known.takes;
            let codes = Occurrence::within(all, value.span()).filter(is_taken);
            let spelled =
                |code: &Occurrence| spelling.between(code.span).replace(OTHER_DASHES, "-");
            derived.extend(&known.code, codes.map(|code| Value::from(spelled(code))));
        }
        derived
    }
}

impl LiaclRecord {
    fn of_message(message: &Message, view: MessageView, spelling: &Spelling) -> Self {
        let spelled = |range| spelling.of(range).into_owned();
        let value = |field: &Field| value(field, view, spelling);
        let fields = |in_header: bool| {
            let fields = message
                .fields_after_route()
                .filter(|field| field.in_header == in_header);
            fields
                .map(|field| (spelled(field.key), Text(value(field))))
                .collect()
        };
        let [from, to] = message.route().map(|field| field.map(value));
        let loose_text: Vec<String> = message.loose_text.iter().copied().map(spelled).collect();
        Self {
            r#type: message.opening.message_type.map(spelled),
            priority: message.opening.priority.map(spelled),
            time: message.opening.time.map(spelled),
            from,
            to,
            header: fields(true),
            body: fields(false),
            text: (!loose_text.is_empty()).then(|| loose_text.join("\n")),
            ..Self::default()
        }
    }

    fn of_index(index: &Index, spelling: &Spelling) -> Self {
        let spelled = |range| spelling.of(range).into_owned();
        let entries = index.entries.iter().map(|entry| Memory {
            rank: Number::new(spelled(entry.rank)),
            file: spelled(entry.file),
            size: entry.size.filter(|size| !size.is_empty()).map(spelled),
            summary: entry.summary.map(spelled),
        });
        Self {
            r#type: Some(INDEX.into()),
            query: index.query.map(spelled),
            entries: entries.collect(),
            ..Self::default()
        }
    }

    fn write_message(&self) -> String {
        let mut text = String::with_capacity(256);
        text += "@MSG";
        for word in [&self.r#type, &self.priority, &self.time]
            .into_iter()
            .flatten()
        {
            text.extend([" ", word]);
        }
        let mut gap = "\n";
        for (key, value) in [("FROM:", &self.from), ("TO:", &self.to)] {
            if let Some(value) = value {
                text.extend([gap, key]);
                push_indented(&mut text, value);
                gap = " ";
            }
        }
        for (key, value) in self.header.pairs() {
            text.extend(["\n", key, ":"]);
            push_indented(&mut text, value);
        }
        text += "\n---";
        if let Some(loose_text) = &self.text {
            text.extend(["\n", loose_text]);
        }
        for (key, value) in self.body.pairs() {
            text.extend(["\n", key, if is_tight(key, value) { ":" } else { ": " }]);
            push_indented(&mut text, value);
        }
        text + "\n---\n@END"
    }

    fn write_index(&self) -> String {
        let mut text = format!("@{INDEX}");
        if let Some(query) = &self.query {
            text += &format!(" \"{query}\" {} results", self.entries.len());
        }
        text += "\n---";
        for entry in &self.entries {
            text.extend(["\n", &entry.line()]);
        }
        text + "\n---\n@END"
    }
}

impl Memory {
    fn line(&self) -> String {
        let size = self.size.as_deref().or(self.summary.as_ref().map(|_| ""));
        let columns: Vec<&str> = [Some(self.file.as_str()), size, self.summary.as_deref()]
            .into_iter()
            .flatten()
            .collect();
        format!("{}. {}", self.rank.as_str(), columns.join(" | "))
            .trim_end()
            .into()
    }
}

/// The lines of a `{ … }` block carry their own indentation.
fn opens_block(first_line: &str) -> bool {
    first_line.starts_with('{') || first_line.ends_with('{')
}

/// A field's text, without the indentation that only marks its later lines as continuing it.
fn value(field: &Field, view: MessageView, spelling: &Spelling) -> String {
    let Some(last) = field.later_lines.last() else {
        return spelling.of(field.value).into_owned();
    };
    let lines = view.message.lines();
    let line_at = |offset| lines.partition_point(|line| line.end < offset);
    let (first_line, last_line) = (line_at(field.key.start()), line_at(last.end()));
    if first_line == last_line {
        return spelling.of(field.value.to(*last)).into_owned();
    }
    let spelled = |line: &Span| spelling.between(Span::new(line.start, line.end.min(last.end())));
    let later: Vec<_> = lines[first_line + 1..=last_line]
        .iter()
        .map(spelled)
        .collect();
    let mut value = spelling.of(field.value).into_owned();

    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let is_block = opens_block(&value) && view.slice(*last).ends_with('}');
    let own_margin = margin(lines[first_line].slice(view.text()));
    let most = own_margin + if is_block { 0 } else { INDENT.len() };
    let filled = later.iter().filter(|line| !line.trim().is_empty());
    let shared = filled.map(|line| margin(line)).fold(most, usize::min);
    for line in &later {
        value.extend(["\n", &line[shared.min(margin(line))..]]);
    }
    value
}

fn push_indented(text: &mut String, value: &str) {
    let Some((first, later)) = value.split_once('\n') else {
        return text.push_str(value);
    };
    let is_block = opens_block(first) && value.ends_with('}');
    text.push_str(first);
    for line in later.split('\n') {
        let indent = if is_block || line.is_empty() {
            ""
        } else {
            INDENT
        };
        text.extend(["\n", indent, line]);
    }
}

/// Standard form has no space in `SPEC:{` and `OUT:FILE`.
fn is_tight(key: &str, value: &str) -> bool {
    let first_line = value.lines().next().unwrap_or_default();
    let first_word = first_line.split(' ').next().unwrap_or_default();
    let codes = &Vocabulary::of(Dialect::Liacl).codes;
    let names_output = key == "OUT" && codes.exact(Kind::Output, first_word).is_some();
    matches!(first_line, "" | "{") || names_output
}
