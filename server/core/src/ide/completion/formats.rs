//! Completion from a team's formats: values after a key, missing lines, snippets, and words in prose.

use std::sync::Arc;

use super::item::{Completions, Item, ItemKind, as_snippet};
use crate::base::markdown::{BlockKind, strip_list_marker};
use crate::base::text::{Span, is_word_char};
use crate::dialect::facts::{Fields, Message};
use crate::dialect::team::key_and_value;
use crate::document::{Document, is_plain_label};
use crate::schema::{Content, Dialect, Format, Need, Part};

/// In prose, so much of a word has to be typed before anything is offered.
const MIN_TYPED_IN_PROSE: usize = 3;

pub struct FormatOffers<'a> {
    pub document: &'a Document,
    /// From the start of the line to the cursor.
    pub before: Span,
    /// The message that the line belongs to.
    pub message: Option<&'a Message>,
}

impl<'a> FormatOffers<'a> {
    /// `None` where no format has anything to say, so that a dialect may.
    pub fn complete(&self) -> Option<Completions> {
        if self.document.scope.formats.is_empty() || self.document.in_template(self.before) {
            return None;
        }
        let message = self.message.or_else(|| self.message_in_fence());
        let fields = message.and_then(|message| self.document.view(message).fields());
        let format = fields.as_ref().and_then(|fields| fields.format);
        let Some(format) = format.or_else(|| self.labelled()) else {
            return message.is_none().then(|| self.outside_messages())?;
        };
        match key_and_value(self.last_piece(format)) {
            Some((key, value)) => self.values(format.parts.field(key)?, value),
            None if format.dialect == Dialect::Team => Some(self.lines(format, fields.as_ref())),
            None => None,
        }
    }

    fn typed(&self) -> &'a str {
        self.document.slice(self.before).trim_start()
    }

    /// LIACL may have several fields on a line.
    fn last_piece(&self, format: &Format) -> &'a str {
        match self.typed().rsplit_once(" / ") {
            Some((_, piece)) if format.dialect == Dialect::Liacl => piece,
            _ => self.typed(),
        }
    }

    /// The fence that the cursor is in: its label, and all of it.
    fn fence(&self) -> Option<(&'a str, Span)> {
        let block = self.document.outline.block_at(self.before.end)?;
        let lines = self.document.outline.lines_of(block);
        let is_inside = lines.first()?.to(*lines.last()?).touches(self.before.end);
        match block.kind {
            BlockKind::Fence { label } if is_inside => {
                Some((self.document.slice(label), block.span))
            }
            _ => None,
        }
    }

    fn labelled(&self) -> Option<&'a Arc<Format>> {
        let (label, _) = self.fence()?;
        let mut named = self.document.scope.formats.named(label).iter();
        named.find(|format| format.dialect == Dialect::Team)
    }

    /// A line above or below an example is not yet part of it.
    fn message_in_fence(&self) -> Option<&'a Message> {
        let (_, fence) = self.fence()?;
        self.document.team_message_in(fence)
    }

    fn values(&self, field: &Part, value: &str) -> Option<Completions> {
        let typed = value.trim_start_matches(['*', '_', '`', '"']);
        let start = self.before.end - self.typed_after(typed);
        let items: Vec<Item> = field.values().iter().map(|it| Item::code(it, "")).collect();
        let fits = |item: &Item| !typed.contains(' ') || item.label.starts_with(typed);
        items.iter().any(fits).then(|| Completions {
            span: Span::new(start, self.before.end),
            items,
        })
    }

    /// How many bytes lie between the start of `value`, which is trimmed, and the cursor.
    fn typed_after(&self, value: &str) -> usize {
        match value {
            "" => 0,
            _ => self.before.end - Span::of(&self.document.text, value).start,
        }
    }

    /// The markers and fields that the message lacks, the needed ones first, in the template's dress.
    fn lines(&self, format: &Format, fields: Option<&Fields>) -> Completions {
        let has_bullet = strip_list_marker(self.typed()).is_some();
        let typed = strip_list_marker(self.typed()).unwrap_or(self.typed());
        let is_given = |part: &Part| {
            let mut given = fields.into_iter().flat_map(|fields| &fields.given);
            given.any(|it| it.name == part.entry.code && !it.key.touches(self.before.end))
        };
        let is_needed = |part: &Part| part.need.applies(|key| fields?.value_of(key));

        let mut parts: Vec<&Part> = format.parts.all().iter().map(AsRef::as_ref).collect();
        parts.retain(|part| !is_given(part));
        parts.sort_by_key(|part| !is_needed(part));
        let mut items = Vec::new();
        if fields.is_none() {
            items.push(snippet(format));
        }
        for part in parts {
            let (opening, closing) = &part.around;
            let opening = strip_list_marker(opening)
                .filter(|_| has_bullet)
                .unwrap_or(opening);
            items.push(Item {
                text: format!("{opening}{closing}"),
                meaning: if is_needed(part) { "(required)" } else { "" }.into(),
                ..Item::code(&part.entry, "")
            });
        }
        Completions {
            span: Span::of(&self.document.text, typed),
            items,
        }
    }

    /// Distinctive values and markers, and where a line starts in a plain fence, whole messages.
    fn outside_messages(&self) -> Option<Completions> {
        let document = self.document;
        let typed = self.typed();
        let word = &typed[typed.trim_end_matches(is_word_char).len()..];
        if word.len() < MIN_TYPED_IN_PROSE || !document.may_name_format_words() {
            return None;
        }
        let formats = &document.scope.formats;
        let mut items = Vec::new();
        for known in formats.words().all() {
            if known.is_distinctive() && known.entry.code.starts_with(word) {
                items.push(Item::code(&known.entry, ""));
            }
        }
        if word == typed && self.fence().is_some_and(|(label, _)| is_plain_label(label)) {
            let in_markdown = formats
                .all()
                .iter()
                .filter(|it| it.dialect == Dialect::Team);
            items.extend(
                in_markdown
                    .filter(|it| it.name.starts_with(word))
                    .map(|it| snippet(it)),
            );
        }
        let span = Span::of(&document.text, word);
        (!items.is_empty()).then_some(Completions { span, items })
    }
}

/// Each part that is always needed, with a tab stop for its value.
fn snippet(format: &Format) -> Item {
    let needed = format
        .parts
        .all()
        .iter()
        .filter(|it| it.need == Need::Always);
    let mut stops = 1..;
    let mut lines = Vec::new();
    for part in needed {
        let (opening, closing) = (as_snippet(&part.around.0), as_snippet(&part.around.1));
        if part.is_marker() {
            lines.push(opening);
            continue;
        }
        let stop = stops.next().unwrap_or_default();
        lines.push(match &part.content {
            Content::List => format!("{}\n  - ${stop}{closing}", opening.trim_end()),
            Content::OneOf(values) => {
                let choices = values.iter().map(|it| it.code.replace(',', "\\,"));
                let choices = choices.collect::<Vec<_>>().join(",");
                format!("{opening}${{{stop}|{choices}|}}{closing}")
            }
            _ => format!("{opening}${stop}{closing}"),
        });
    }
    Item {
        label: format.name.clone(),
        text: lines.join("\n"),
        meaning: "A message in this format".into(),
        detail: format.template.clone(),
        kind: ItemKind::Snippet,
    }
}
