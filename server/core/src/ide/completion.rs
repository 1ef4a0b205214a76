use jiff::civil::DateTime;

use super::snippets::snippets;
use crate::base::markdown::BlockKind;
use crate::base::text::resolve;
use crate::base::text::{Span, is_word_char};
use crate::dialect::facts::{Expected, Message};
use crate::dialect::grammar;
use crate::document::Document;
use crate::lint::rules::required_fields;
use crate::schema::{Dialect, Entry, Kind, Vocabulary};
use crate::workspace::{Node, Workspace};

pub struct Completions {
    /// The text that an item replaces.
    pub span: Span,
    /// Best first.
    pub items: Vec<Item>,
}

pub struct Item {
    pub label: String,
    pub text: String,
    pub meaning: String,
    pub detail: String,
    pub kind: ItemKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Code(Kind),
    /// Its text has tab stops.
    Snippet,
    Time,
    Path(Node),
}

pub struct Request<'a> {
    pub document: &'a Document,
    pub workspace: &'a Workspace,
    pub offset: usize,
    /// The time in UTC.
    pub now: DateTime,
    /// A typed character asked for this, not the user.
    pub unasked: bool,
}

impl Request<'_> {
    /// Nothing once the word is complete: Enter would then accept an item, and not end the line.
    pub fn complete(&self) -> Option<Completions> {
        let found = self.candidates()?;
        let typed = self.document.slice(found.span);
        let is_complete = found.items.iter().any(|item| item.text == typed);
        (!is_complete).then_some(found)
    }

    fn candidates(&self) -> Option<Completions> {
        let (document, lines) = (self.document, &self.document.outline.lines);
        let line = *lines.get(lines.partition_point(|line| line.end < self.offset))?;
        let mut before = Span::new(line.start.min(self.offset), self.offset).slice(&document.text);
        let within = self.message(line);
        if let Some(message) = within.filter(|message| message.decoded.is_some()) {
            before = Span::new(message.span.start, self.offset).slice(&document.text);
        }
        let Some(dialect) = within
            .map(|message| message.dialect)
            .or(document.dialect_at(self.offset))
            .or_else(|| self.begun(before))
        else {
            return self.in_prose(before);
        };
        let slot = grammar(dialect).slot(before, within);
        // In loose text a list after every space would get in the way.
        let is_loose = |fit: &Expected| {
            matches!(
                fit,
                Expected::Message | Expected::Code(Kind::File | Kind::Entity, _)
            ) || (*fit == Expected::Field && before.trim().is_empty())
        };
        if self.unasked && before.ends_with(' ') && slot.fits.iter().any(is_loose) {
            return None;
        }
        let items = slot
            .fits
            .iter()
            .flat_map(|fit| self.items(fit, dialect, within))
            .collect();
        Some(Completions {
            span: Span::new(self.offset - slot.typed, self.offset),
            items,
        })
    }

    /// The message that the line belongs to, or would once something is typed on it.
    fn message(&self, line: Span) -> Option<&Message> {
        let messages = &self.document.facts.messages;
        let last = messages
            [..messages.partition_point(|message| message.span.start <= self.offset)]
            .last()?;
        let is_next = || {
            Span::new(last.span.end, line.start)
                .slice(&self.document.text)
                .trim_matches(|c: char| c.is_whitespace() || c == '>')
                .is_empty()
        };
        let ends_on_line = line.start < last.span.end && last.decoded.is_none();
        (last.span.touches(self.offset) || ends_on_line || (last.unclosed && is_next()))
            .then_some(last)
    }

    /// The dialect whose first word is being typed, where a message may stand.
    fn begun(&self, before: &str) -> Option<Dialect> {
        let in_fence = match self.document.outline.block_at(self.offset)?.kind {
            BlockKind::Fence { label } => {
                crate::document::is_plain_label(self.document.slice(label)).then_some(true)?
            }
            BlockKind::Text => false,
            _ => return None,
        };
        let typed = before.trim_start();
        // In prose `@` more often starts an import or a name.
        let is_enough = self.document.is_prompt && typed.len() > usize::from(!in_fence);
        let begins = |dialect: &Dialect| {
            let labels = grammar(*dialect).snippets(&self.document.scope, self.now);
            labels.iter().any(|snippet| {
                snippet.label.starts_with(typed) && (in_fence || typed.starts_with('@'))
            })
        };
        self.document
            .dialects_in_force()
            .iter()
            .copied()
            .find(|dialect| is_enough && begins(dialect))
    }

    fn in_prose(&self, before: &str) -> Option<Completions> {
        let word = &before[before.trim_end_matches(is_word_char).len()..];
        let in_text = self
            .document
            .outline
            .block_at(self.offset)
            .is_some_and(|block| block.kind == BlockKind::Text);
        let items = || self.items(&Expected::Code(Kind::Error, ""), Dialect::OF_PROSE, None);
        (self.document.is_prompt && in_text && word.starts_with("E-")).then(|| Completions {
            span: Span::of(&self.document.text, word),
            items: items(),
        })
    }

    fn items(&self, fit: &Expected, dialect: Dialect, within: Option<&Message>) -> Vec<Item> {
        let plain = |label: String, text, meaning: &str, kind| Item {
            label,
            text,
            meaning: meaning.into(),
            detail: String::new(),
            kind,
        };
        let form = within.and_then(|message| {
            Vocabulary::of(dialect).form(message.fields.as_ref()?.message_type.as_ref()?)
        });
        match fit {
            Expected::Code(kind, after) => {
                let misfits = |entry: &Entry| {
                    *kind == Kind::State
                        && entry.origin.is_none()
                        && form.is_some_and(|form| {
                            !form.states.is_empty() && !form.states.contains(&entry.code)
                        })
                };
                self.document
                    .scope
                    .codes(dialect, *kind)
                    .filter(|entry| !misfits(entry))
                    .map(|entry| code(entry, after))
                    .collect()
            }
            Expected::Field | Expected::HeaderField => within
                .map(|message| self.fields(message, *fit == Expected::HeaderField))
                .unwrap_or_default(),
            Expected::Message => {
                let snippets = snippets(self.document, dialect, self.now).into_iter();
                snippets
                    .map(|snippet| {
                        plain(
                            snippet.label,
                            snippet.body,
                            &snippet.meaning,
                            ItemKind::Snippet,
                        )
                    })
                    .collect()
            }
            Expected::Timestamp => {
                let time = self.now.strftime("%Y%m%d-%H%M").to_string();
                vec![plain(time.clone(), time, "Now, in UTC", ItemKind::Time)]
            }
            Expected::Path { prefix, folder } => {
                let root = self
                    .workspace
                    .pointer_folder(self.document, prefix)
                    .filter(|_| !folder.starts_with('/') && !folder.contains(".."));
                let names = root
                    .and_then(|root| resolve(&root, folder))
                    .map(|it| self.workspace.files.list(&it))
                    .unwrap_or_default()
                    .into_iter();
                let item = |(name, node): (String, Node)| {
                    let name = if node == Node::Folder {
                        name + "/"
                    } else {
                        name
                    };
                    plain(name.clone(), name, "", ItemKind::Path(node))
                };
                names
                    .filter(|(name, _)| !name.starts_with('.'))
                    .map(item)
                    .collect()
            }
        }
    }

    /// The keys that the message still lacks, the required ones first.
    fn fields(&self, message: &Message, header_only: bool) -> Vec<Item> {
        let Some(fields) = message
            .fields
            .as_deref()
            .filter(|fields| !fields.always.is_empty())
        else {
            return Vec::new();
        };
        let vocabulary = Vocabulary::of(message.dialect);
        let form = fields
            .message_type
            .as_ref()
            .and_then(|name| vocabulary.form(name));
        let required = required_fields(self.document, message, fields);
        let optional = vocabulary
            .codes
            .of_kind(Kind::Field)
            .filter(|entry| entry.header || form.is_none_or(|form| form.knows(&entry.code)));
        let keys = required.iter().copied().chain(
            optional
                .map(|entry| entry.code.as_str())
                .filter(|key| !required.contains(key)),
        );
        let item = |key: &str| {
            let own = Entry {
                code: key.into(),
                kind: Kind::Field,
                ..Entry::default()
            };
            let entry = vocabulary
                .codes
                .exact(Kind::Field, key)
                .map_or(&own, AsRef::as_ref);
            let is_given = fields
                .given
                .iter()
                .any(|field| field.name == key && !field.key.touches(self.offset));
            let mut item = code(entry, grammar(message.dialect).around_key(entry.header).1);
            if required.contains(&key) && !is_given {
                item.meaning = format!("{} (required)", entry.meaning).trim().into();
            }
            ((!is_given || entry.repeats) && (entry.header || !header_only)).then_some(item)
        };
        keys.filter_map(item).collect()
    }
}

fn code(entry: &Entry, after: &str) -> Item {
    let (meaning, detail) = (entry.meaning.clone(), entry.detail.clone());
    Item {
        label: entry.code.clone(),
        text: format!("{}{after}", entry.code),
        meaning,
        detail,
        kind: ItemKind::Code(entry.kind),
    }
}

/// A snippet for an editor that has none: each tab stop becomes its default.
pub fn without_tab_stops(snippet: &str) -> String {
    let mut parts = snippet.split('$');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        match part.strip_prefix('{').and_then(|part| part.split_once(':')) {
            Some((_, default)) => text + &default.replacen('}', "", 1),
            None => text + part.trim_start_matches(|c: char| c.is_ascii_digit()),
        }
    })
}
