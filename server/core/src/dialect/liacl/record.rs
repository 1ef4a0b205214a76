//! A LIACL message as JSON.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use super::frame::{self, Frame, Item};
use super::known_field;
use super::line::Keyword;
use super::memory::Index;
use super::scan;
use super::tree::{Field, Tree};
use crate::base::text::Span;
use crate::dialect::facts::{Place, Usage};
use crate::dialect::json::Record;
use crate::dialect::record::{KeyValues, Number, Text};
use crate::schema::{Dialect, Kind, Scope, Vocabulary};

const INDEX: &str = "MEM-INDEX";
const FETCH: &str = "MEM-FETCH";
/// What sets the later lines of a value off from the keys.
const INDENT: &str = "  ";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LiaclRecord {
    r#type: Option<String>,
    priority: Option<String>,
    time: Option<String>,
    from: Option<String>,
    to: Option<String>,
    #[serde(serialize_with = "with_lists")]
    header: KeyValues,
    #[serde(serialize_with = "with_lists")]
    body: KeyValues,
    /// Lines that belong to no field.
    text: Option<String>,
    query: Option<String>,
    entries: Vec<Memory>,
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
    size: Option<String>,
    summary: Option<String>,
}

fn with_lists<S: Serializer>(fields: &KeyValues, serializer: S) -> Result<S::Ok, S::Error> {
    fields.serialize_with(serializer, |key| {
        known_field(key).is_some_and(|field| field.repeats)
    })
}

fn first_frame(source: &str) -> Option<Frame<'_>> {
    let lines: Vec<&str> = source.lines().collect();
    let Item::Frame(frame) = frame::items(&lines, Place::Dedicated).into_iter().next()? else {
        return None;
    };
    Some(frame)
}

impl Record for LiaclRecord {
    fn read(source: &str, scope: &Scope) -> Self {
        let Some(frame) = first_frame(source) else {
            return Self::default();
        };
        match frame.keyword {
            Keyword::Index => Self::index(&Index::of(&frame)),
            Keyword::Fetch => {
                let ranks = frame.ranks().split(',').map(str::trim);
                let ranks = ranks
                    .filter(|rank| !rank.is_empty())
                    .map(Number::new)
                    .collect();
                Self {
                    r#type: Some(FETCH.into()),
                    ranks,
                    ..Self::default()
                }
            }
            _ => Self::message(source, &frame, &Tree::of(&frame, scope)),
        }
    }

    fn write(&self) -> String {
        let (opening, header, body) = match self.r#type.as_deref() {
            Some(FETCH) => {
                return format!(
                    "@{FETCH} {}",
                    self.ranks
                        .iter()
                        .map(Number::as_str)
                        .collect::<Vec<_>>()
                        .join(",")
                );
            }
            Some(INDEX) => {
                let query = self
                    .query
                    .as_ref()
                    .map(|query| format!(" \"{query}\" {} results", self.entries.len()));
                let entries = self.entries.iter().map(Memory::line).collect();
                (
                    format!("@{INDEX}{}", query.unwrap_or_default()),
                    Vec::new(),
                    entries,
                )
            }
            _ => {
                let words = [&self.r#type, &self.priority, &self.time]
                    .into_iter()
                    .flatten();
                let body = self
                    .text
                    .iter()
                    .cloned()
                    .chain(self.body.pairs().map(|(key, value)| body_field(key, value)));
                (
                    words.fold("@MSG".into(), |line, word| format!("{line} {word}")),
                    self.header_lines(),
                    body.collect(),
                )
            }
        };
        [
            vec![opening],
            header,
            vec!["---".into()],
            body,
            vec!["---\n@END".into()],
        ]
        .concat()
        .join("\n")
    }

    /// The codes in each field that takes some, without the note after them.
    fn derived(source: &str, scope: &Scope) -> Map<String, Value> {
        let mut derived = Map::new();
        let Some(frame) = first_frame(source).filter(|frame| frame.keyword == Keyword::Message)
        else {
            return derived;
        };
        let all = scan::alone(source, scope).occurrences;
        for field in Tree::of(&frame, scope).fields {
            let takes_codes = |kind| !matches!(kind, Kind::Prefix | Kind::Output);
            let Some(known) = field
                .known
                .filter(|known| known.takes.is_some_and(takes_codes))
            else {
                continue;
            };
            let Some(value) = field.filled().next().map(|value| Span::of(source, value)) else {
                continue;
            };
            let inside = all[all.partition_point(|code| code.span.start < value.start)..].iter();
            let codes = inside
                .take_while(|code| code.span.end <= value.end)
                .filter(|code| code.usage != Usage::Mention && Some(code.kind) == known.takes);
            derived
                .entry(&known.code)
                .or_insert_with(|| codes.map(|code| code.span.slice(source)).collect());
        }
        derived
    }
}

impl LiaclRecord {
    fn message(source: &str, frame: &Frame, tree: &Tree) -> Self {
        let route = ["FROM", "TO"].map(|key| tree.fields.iter().find(|field| field.is(key)));
        let others = |in_header: bool| {
            let is_other =
                |field: &&Field| route.iter().flatten().all(|used| used.piece != field.piece);
            let fields = tree
                .fields
                .iter()
                .filter(is_other)
                .filter(|field| field.in_header == in_header);
            fields
                .map(|field| (field.key.to_owned(), Text(value(source, frame, field))))
                .collect()
        };
        let [from, to] = route.map(|field| field.map(|field| value(source, frame, field)));
        Self {
            r#type: tree.message_type.map(Into::into),
            priority: tree.priority.map(Into::into),
            time: tree.timestamp.map(Into::into),
            from,
            to,
            header: others(true),
            body: others(false),
            text: (!tree.loose_text.is_empty()).then(|| tree.loose_text.join("\n")),
            ..Self::default()
        }
    }

    fn index(index: &Index) -> Self {
        let entries = index.entries.iter().map(|entry| {
            let [file, size, summary] =
                [0, 1, 2].map(|column| entry.columns.get(column).map(|&text| text.to_owned()));
            let size = size.filter(|size| !size.is_empty());
            Memory {
                rank: Number::new(entry.rank),
                file: file.unwrap_or_default(),
                size,
                summary,
            }
        });
        let query = index.query.map(Into::into);
        Self {
            r#type: Some(INDEX.into()),
            query,
            entries: entries.collect(),
            ..Self::default()
        }
    }

    fn header_lines(&self) -> Vec<String> {
        let field = |(key, value): (&str, &str)| format!("{key}:{}", indented(value));
        let route = [("FROM", &self.from), ("TO", &self.to)];
        let route: Vec<String> = route
            .iter()
            .filter_map(|(key, value)| Some(field((key, value.as_ref()?))))
            .collect();
        (!route.is_empty())
            .then(|| route.join(" "))
            .into_iter()
            .chain(self.header.pairs().map(field))
            .collect()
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
fn is_block(value: &str) -> bool {
    let first = value.lines().next().unwrap_or_default();
    (first.starts_with('{') || first.ends_with('{')) && value.ends_with('}')
}

/// A field's text, without the indentation that only marks its later lines as continuing it.
fn value(source: &str, frame: &Frame, field: &Field) -> String {
    let (Some(first), Some(last)) = (field.value.first(), field.value.last()) else {
        return String::new();
    };
    let text = Span::of(source, first)
        .to(Span::of(source, last))
        .slice(source);
    let Some((first, later)) = text.split_once('\n') else {
        return text.into();
    };
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let most = margin(frame.lines[frame.pieces[field.piece].line])
        + if is_block(text) { 0 } else { INDENT.len() };
    let shared = later
        .split('\n')
        .filter(|line| !line.trim().is_empty())
        .map(margin)
        .fold(most, usize::min);
    later.split('\n').fold(first.to_owned(), |value, line| {
        value + "\n" + &line[shared.min(margin(line))..]
    })
}

fn indented(value: &str) -> String {
    if is_block(value) {
        return value.into();
    }
    let mut lines = value.split('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    lines.fold(first, |text, line| {
        text + "\n" + if line.is_empty() { "" } else { INDENT } + line
    })
}

/// Standard form has no space in `SPEC:{` and `OUT:FILE`.
fn body_field(key: &str, value: &str) -> String {
    let first = value.lines().next().unwrap_or_default();
    let output_type = Vocabulary::of(Dialect::Liacl)
        .codes
        .exact(Kind::Output, first.split(' ').next().unwrap_or(first));
    let is_tight = matches!(first, "" | "{") || (key == "OUT" && output_type.is_some());
    format!(
        "{key}:{}{}",
        if is_tight { "" } else { " " },
        indented(value)
    )
}
