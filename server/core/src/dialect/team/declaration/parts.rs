//! From the rows of a template to the parts of a format. A faulty row is reported, and asks as
//! little of a message as it can.

use std::path::Path;
use std::sync::Arc;

use super::error::{MAX_PARTS, MAX_VALUES, TemplateError};
use super::grammar::{self, Values, is_placeholder};
use super::rows::{self, Body, Row};
use crate::base::text::{Span, distance, is_word_char, list};
use crate::dialect::dress::COLONS;
use crate::dialect::facts::{Occurrence, Usage};
use crate::dialect::liacl::known_field;
use crate::schema::{Content, Dialect, Entry, Kind, Need, Origin, Part, Parts, folded};

/// Where a template stands.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub path: &'a Arc<Path>,
    pub identity: &'a Arc<Path>,
    /// That of its format.
    pub name: &'a str,
}

pub struct Declared {
    pub dialect: Dialect,
    pub parts: Parts,
    pub errors: Vec<(Span, TemplateError)>,
    /// Its keys, values and markers where they are declared, and where a condition names them.
    pub codes: Vec<Occurrence>,
}

/// A row before its entries are made, which tell of the conditions on later rows.
struct Draft<'a> {
    row: Row<'a>,
    /// The key or marker in standard spelling.
    code: String,
    values: Values<'a>,
    need: Need,
}

/// A word of a condition: the draft that it names, and the value of that if it is no key.
struct Mention<'a> {
    word: &'a str,
    draft: usize,
    value: Option<usize>,
}

struct Builder<'a> {
    source: Source<'a>,
    dialect: Dialect,
    drafts: Vec<Draft<'a>>,
    mentions: Vec<Mention<'a>>,
    errors: Vec<(Span, TemplateError)>,
}

/// `lines` are slices of the source's text.
pub fn read<'a>(lines: &[&'a str], source: Source<'a>) -> Declared {
    let (dialect, rows) = match rows::liacl_type(lines) {
        Some(_) => (Dialect::Liacl, rows::of_liacl(lines)),
        None => (Dialect::Team, rows::of_markdown(lines)),
    };
    let mut builder = Builder {
        source,
        dialect,
        drafts: Vec::new(),
        mentions: Vec::new(),
        errors: Vec::new(),
    };
    for row in rows {
        if builder.drafts.len() == MAX_PARTS {
            builder.report(row.name, TemplateError::TooManyParts);
            break;
        }
        builder.add(row);
    }
    for position in 0..builder.drafts.len() {
        builder.drafts[position].need = builder.need_of(position).unwrap_or(Need::Optional);
    }
    builder.finish()
}

impl Source<'_> {
    /// `word` is a slice of the text.
    pub fn origin(&self, word: &str) -> Origin {
        let span = Span::of(self.text, word);
        Origin {
            path: Arc::clone(self.path),
            identity: Arc::clone(self.identity),
            span,
            meaning: span,
            section: 0,
            restates: false,
            is_of_format: true,
        }
    }
}

impl<'a> Builder<'a> {
    fn report(&mut self, word: &str, error: TemplateError) {
        self.errors.push((Span::of(self.source.text, word), error));
    }

    fn add(&mut self, row: Row<'a>) {
        if self.dialect == Dialect::Liacl && !row.name.chars().all(is_word_char) {
            return self.report(row.name, TemplateError::NoLiaclKey);
        }
        let code = self.standard_key(row.name);
        let values = match row.body {
            Body::Value(value) => self.checked(value, grammar::values(value)),
            Body::Marker | Body::List(_) => Values::Text,
            Body::KeylessSet => return self.report(row.name, TemplateError::NoKey),
        };
        let is_marker = matches!(row.body, Body::Marker);
        // A template may show one line for each of several items.
        match self.position_of(&code, is_marker) {
            Some(earlier) if self.drafts[earlier].values == values => {}
            Some(_) => self.report(row.name, TemplateError::RepeatedKey),
            None => self.drafts.push(Draft {
                row,
                code,
                values,
                need: Need::Always,
            }),
        }
    }

    fn standard_key(&self, key: &str) -> String {
        match self.dialect {
            Dialect::Liacl => known_field(key).map_or(key.to_uppercase(), |it| it.code.clone()),
            _ => standard(key),
        }
    }

    fn position_of(&self, code: &str, is_marker: bool) -> Option<usize> {
        let code = folded(code);
        self.drafts.iter().position(|draft| {
            matches!(draft.row.body, Body::Marker) == is_marker && folded(&draft.code) == code
        })
    }

    /// Without the values that are faulty.
    fn checked(&mut self, written: &str, values: Values<'a>) -> Values<'a> {
        let Values::OneOf(listed) = values else {
            return values;
        };
        if let Some(extra) = listed.get(MAX_VALUES) {
            self.report(extra, TemplateError::TooManyValues);
            return Values::Text;
        }
        if listed.contains(&"") {
            self.report(written, TemplateError::EmptyValue);
        }
        let mut kept: Vec<&str> = Vec::new();
        for value in listed.into_iter().filter(|value| !value.is_empty()) {
            if kept
                .iter()
                .any(|earlier| earlier.eq_ignore_ascii_case(value))
            {
                self.report(value, TemplateError::RepeatedValue);
            } else {
                kept.push(value);
            }
        }
        if kept.len() < 2 {
            return Values::Text;
        }
        Values::OneOf(kept)
    }

    /// `None` after an error.
    fn need_of(&mut self, position: usize) -> Option<Need> {
        match self.drafts[position].row.need.clone() {
            grammar::Need::Always => Some(Need::Always),
            grammar::Need::Optional => Some(Need::Optional),
            grammar::Need::Unclear(remark) => {
                self.report(remark, TemplateError::UnclearCondition);
                None
            }
            grammar::Need::If {
                key,
                is_negated,
                values,
            } => {
                let draft = self.compared_field(key, position)?;
                Some(Need::If {
                    values: self.compared_values(draft, &values, is_negated)?,
                    key: self.drafts[draft].code.clone(),
                })
            }
        }
    }

    fn compared_field(&mut self, word: &'a str, own: usize) -> Option<usize> {
        let found = self.position_of(&self.standard_key(word), false);
        let Some(draft) = found.filter(|draft| *draft != own) else {
            let others = self.drafts.iter().enumerate().filter(|(at, _)| *at != own);
            let nearest = nearest(word, others.map(|(_, draft)| draft.row.name));
            self.report(word, TemplateError::UnknownKey(nearest));
            return None;
        };
        let value = None;
        self.mentions.push(Mention { word, draft, value });
        Some(draft)
    }

    fn compared_values(
        &mut self,
        draft: usize,
        words: &[&'a str],
        is_negated: bool,
    ) -> Option<Vec<String>> {
        let Values::OneOf(set) = &self.drafts[draft].values else {
            if is_negated {
                self.report(words[0], TemplateError::UnclearCondition);
                return None;
            }
            return Some(words.iter().map(ToString::to_string).collect());
        };
        let set = set.clone();
        let mut is_named = vec![false; set.len()];
        for &word in words {
            let value = set.iter().position(|it| it.eq_ignore_ascii_case(word));
            let Some(position) = value else {
                let key = self.drafts[draft].code.clone();
                let nearest = nearest(word, set.iter().copied());
                self.report(word, TemplateError::UnknownValue { key, nearest });
                continue;
            };
            is_named[position] = true;
            self.mentions.push(Mention { word, draft, value });
        }
        is_named.contains(&true).then(|| {
            let pairs = set.iter().zip(is_named);
            let chosen = pairs.filter(|(_, is_named)| *is_named != is_negated);
            chosen.map(|(value, _)| standard(value)).collect()
        })
    }

    fn finish(self) -> Declared {
        let mut parts = Parts::default();
        let mut codes = Vec::new();
        for (position, draft) in self.drafts.iter().enumerate() {
            let part = self.part(draft, position);
            for entry in part.values().iter().chain([&part.entry]) {
                let span = entry.origin.as_ref().map(|origin| origin.span);
                codes.extend(span.map(|span| occurrence(span, entry, Usage::Definition)));
            }
            parts.push(part);
        }
        for Mention { word, draft, value } in &self.mentions {
            let part = &parts.all()[*draft];
            let entry = value.map_or(&part.entry, |value| &part.values()[value]);
            let span = Span::of(self.source.text, word);
            codes.push(occurrence(span, entry, Usage::Mention));
        }
        Declared {
            dialect: self.dialect,
            parts,
            errors: self.errors,
            codes,
        }
    }

    fn part(&self, draft: &Draft, position: usize) -> Part {
        let (content, shown) = match (draft.row.body, &draft.values) {
            (Body::Marker | Body::KeylessSet, _) => (Content::Marker, ""),
            (Body::List(item), _) => (Content::List, item),
            (Body::Value(shown), Values::Text) => (Content::Text, shown),
            (Body::Value(shown), Values::Number) => (Content::Number, shown),
            (Body::Value(shown), Values::OneOf(set)) => {
                let entries = set.iter().map(|value| self.value_entry(value, draft));
                (Content::OneOf(entries.collect()), shown)
            }
        };
        let (before, after) = draft.row.around;
        // The template may have the value below its key.
        let gap = match (&content, before.chars().next_back()) {
            (Content::Marker | Content::List, _) | (_, Some('>')) => "",
            (_, Some(last)) if last.is_whitespace() => "",
            _ if before.contains(COLONS) => " ",
            _ => "\n",
        };
        Part {
            entry: self.part_entry(draft, &content, position),
            content,
            need: draft.need.clone(),
            around: (format!("{before}{gap}"), after.into()),
            placeholder: is_placeholder(shown).then(|| shown.into()),
        }
    }

    fn part_entry(&self, draft: &Draft, content: &Content, position: usize) -> Arc<Entry> {
        let is_marker = matches!(content, Content::Marker);
        let (kind, noun) = if is_marker {
            (Kind::Marker, "Marker")
        } else {
            (Kind::Field, "Field")
        };
        let need = match draft.need.condition() {
            Some(condition) => format!("Needed {condition}."),
            None if draft.need == Need::Optional => "Optional.".into(),
            None => "Required.".into(),
        };
        let holds = content.description().map(|it| it.replace('`', ""));
        Arc::new(Entry {
            code: draft.code.clone(),
            meaning: format!("{noun} of the format {}", self.source.name),
            detail: holds.map_or(need.clone(), |holds| format!("{need} It holds {holds}.")),
            header: is_marker && position == 0,
            kind,
            origin: Some(self.source.origin(draft.row.name)),
            ..Entry::default()
        })
    }

    fn value_entry(&self, value: &str, field: &Draft) -> Arc<Entry> {
        let code = standard(value);
        let follows = |draft: &&Draft| match &draft.need {
            Need::If { key, values } => *key == field.code && values.contains(&code),
            Need::Always | Need::Optional => false,
        };
        let needed = self.drafts.iter().filter(follows).map(|draft| &draft.code);
        let needed = list(needed, "and");
        Arc::new(Entry {
            meaning: format!("{} in the format {}", field.code, self.source.name),
            detail: if needed.is_empty() {
                needed
            } else {
                format!("With it, a message needs {needed}.")
            },
            code,
            kind: Kind::Value,
            origin: Some(self.source.origin(value)),
            ..Entry::default()
        })
    }
}

/// Without Markdown's escapes, and with plain spaces.
fn standard(words: &str) -> String {
    let words: Vec<&str> = words.split_whitespace().collect();
    words.join(" ").replace('\\', "")
}

fn occurrence(span: Span, entry: &Arc<Entry>, usage: Usage) -> Occurrence {
    Occurrence {
        span,
        dialect: None,
        kind: entry.kind,
        entry: Some(Arc::clone(entry)),
        usage,
    }
}

fn nearest<'a>(written: &str, words: impl Iterator<Item = &'a str>) -> Option<String> {
    let near = words.filter(|word| distance(written, word) <= 2);
    near.min_by_key(|word| distance(written, word))
        .map(String::from)
}
