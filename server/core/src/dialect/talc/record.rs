//! A TALC message as JSON.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::tree::{self, Item, Results, Tree, unescape};
use crate::base::text::{self, Edit, Span};
use crate::dialect::Level;
use crate::dialect::json::Record;
use crate::dialect::record::{KeyValues, Number, Text};
use crate::schema::{Dialect, Dictionary, Entry, Kind, Scope, Vocabulary};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TalcRecord {
    r#type: Option<Text>,
    /// Spelled out at either level.
    status: Option<String>,
    /// Only a built-in status shows the level.
    level: Option<Level>,
    from: Option<Text>,
    to: Option<Text>,
    id: Option<Text>,
    reply_to: Option<Text>,
    time: Option<Number>,
    priority: Option<Number>,
    /// `R:0[]` is a search that found nothing, which differs from no search.
    results: Option<Vec<Found>>,
    values: KeyValues,
    actions: Vec<Action>,
    diffs: Vec<Diff>,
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
    location: Option<Text>,
    priority: Option<Number>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Action {
    name: String,
    #[serde(default)]
    parameters: KeyValues,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Diff {
    change: Option<Change>,
    path: String,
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
    const KEPT_WHEN_EMPTY: &[&str] = &["results"];

    fn read(source: &str, _: &Scope) -> Self {
        let tree = Tree::of(source);
        let parts = || {
            tree.parts
                .iter()
                .filter_map(|part| Some((part.key?, part.value)))
        };
        let all = |wanted: &'static str| {
            parts()
                .filter(move |(key, _)| *key == wanted)
                .map(|(_, value)| value)
        };
        let first = |key| all(key).next().map(unescape);
        let pair = |text: &str| {
            let (name, value) = text.split_once('=').unwrap_or((text, ""));
            (unescape(name), Text(unescape(value)))
        };
        let mut actions: Vec<(String, Vec<(String, Text)>)> = Vec::new();
        for (key, value) in parts() {
            if key == "A" {
                actions.push((unescape(value), Vec::new()));
            } else if let (None, Some((_, parameters))) =
                (builtin().exact(Kind::Field, key), actions.last_mut())
            {
                parameters.push((key.into(), Text(unescape(value))));
            }
        }
        let action = |(name, parameters)| Action {
            name,
            parameters: KeyValues::from_iter(parameters),
        };
        let results = || {
            all("R")
                .flat_map(|value| Results::of(value).items)
                .map(|item| Found::read(&item))
                .collect()
        };
        Self {
            r#type: first("T").map(Text),
            status: first("S"),
            from: first("F").map(Text),
            to: first("TO").map(Text),
            id: first("ID").map(Text),
            reply_to: first("RE").map(Text),
            time: first("TS").map(Number::new),
            priority: first("P").map(Number::new),
            results: all("R").next().map(|_| results()),
            values: all("K").map(pair).collect(),
            actions: actions.into_iter().map(action).collect(),
            diffs: all("D").map(Diff::read).collect(),
            text: first("NL"),
            ..Self::default()
        }
        .normalized()
    }

    fn write(&self) -> String {
        fn text(value: &Option<Text>) -> Option<&str> {
            value.as_ref().map(|value| value.0.as_str())
        }
        let status = self.status.as_deref().map(|word| {
            self.level
                .and_then(|level| spelled(word, level))
                .unwrap_or(word)
        });
        let header = [
            ("T", text(&self.r#type)),
            ("S", status),
            ("F", text(&self.from)),
            ("TO", text(&self.to)),
            ("ID", text(&self.id)),
            ("RE", text(&self.reply_to)),
            ("TS", self.time.as_ref().map(Number::as_str)),
            ("P", self.priority.as_ref().map(Number::as_str)),
        ];
        let part = |(key, value): (&str, &str)| format!("|{key}:{}", escape(value, IN_PART));
        let mut line = String::from("T1");
        line.extend(
            header
                .into_iter()
                .filter_map(|(key, value)| Some(part((key, value?)))),
        );
        line.extend(self.results.as_ref().map(|results| {
            format!(
                "|R:{}[{}]",
                results.len(),
                results
                    .iter()
                    .map(Found::write)
                    .collect::<Vec<_>>()
                    .join(" ")
            )
        }));
        line.extend(
            self.values
                .pairs()
                .map(|(name, value)| part(("K", &format!("{name}={value}")))),
        );
        for action in &self.actions {
            line.extend(
                std::iter::once(("A", action.name.as_str()))
                    .chain(action.parameters.pairs())
                    .map(part),
            );
        }
        line.extend(self.diffs.iter().map(|diff| part(("D", &diff.write()))));
        line.extend(
            self.text
                .as_ref()
                .map(|text| format!("|NL:{}", escape(text, ""))),
        );
        line
    }

    fn normalized(self) -> Self {
        let Some((word, known)) = self
            .status
            .as_ref()
            .and_then(|word| Some((word, status(word)?)))
        else {
            return Self {
                level: None,
                ..self
            };
        };
        let as_written = if word.eq_ignore_ascii_case(&known.code) {
            Level::Readable
        } else {
            Level::Compact
        };
        Self {
            status: Some(known.code.clone()),
            level: self.level.or(Some(as_written)),
            ..self
        }
    }
}

impl Found {
    fn read(item: &Item) -> Self {
        Self {
            key: Text(unescape(item.key)),
            location: item.location.map(|location| Text(unescape(location))),
            priority: item
                .priority
                .map(|priority| Number::new(unescape(priority))),
        }
    }

    fn write(&self) -> String {
        let mut item = format!("V:{}", escape(&self.key.0, IN_RESULT));
        item.extend(
            self.location
                .as_ref()
                .map(|location| format!("@{}", escape(&location.0, IN_RESULT))),
        );
        item.extend(
            self.priority
                .as_ref()
                .map(|priority| format!("|{}", escape(priority.as_str(), IN_RESULT))),
        );
        item
    }
}

impl Diff {
    fn read(value: &str) -> Self {
        let diff = tree::Diff::of(value);
        Self {
            change: SIGNS
                .into_iter()
                .find(|(sign, _)| Some(*sign) == diff.sign)
                .map(|(_, change)| change),
            path: unescape(diff.path),
            lines: diff
                .lines
                .map(|(_, from, to)| (Number::new(from), Number::new(to))),
        }
    }

    fn write(&self) -> String {
        let sign = SIGNS
            .into_iter()
            .find(|(_, change)| Some(*change) == self.change)
            .map(|(sign, _)| sign);
        let lines = self
            .lines
            .as_ref()
            .map(|(from, to)| match (from.as_str(), to.as_str()) {
                (from, to) if from == to => format!(":{from}"),
                (from, to) => format!(":{from}-{to}"),
            });
        String::from_iter(sign) + &self.path + &lines.unwrap_or_default()
    }
}

const IN_PART: &str = "|[]";
const IN_RESULT: &str = "|[]@ ";

/// A space at either end is always escaped, since the reader trims values.
fn escape(text: &str, special: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let at_edge = c == ' ' && (at == 0 || at + 1 == text.len());
        escaped
            .extend((matches!(c, '\\' | '\n') || special.contains(c) || at_edge).then_some('\\'));
        escaped.push(if c == '\n' { 'n' } else { c });
    }
    escaped
}

fn builtin() -> &'static Dictionary {
    &Vocabulary::of(Dialect::Talc).codes
}

fn status(word: &str) -> Option<&'static Entry> {
    builtin()
        .exact(Kind::State, &word.to_ascii_lowercase())
        .map(AsRef::as_ref)
}

fn spelled(word: &str, level: Level) -> Option<&'static str> {
    status(word)?.spellings().nth(level as usize)
}

/// The message with its status spelled for `level`. Nothing else differs between the levels.
pub fn at_level(source: &str, level: Level) -> String {
    let statuses = Tree::of(source)
        .parts
        .into_iter()
        .filter(|part| part.key == Some("S"));
    let edit = |part: tree::Part| {
        Some(Edit::replace(
            Span::of(source, part.value),
            spelled(part.value, level)?,
        ))
    };
    text::apply(source, &statuses.filter_map(edit).collect::<Vec<_>>())
}
