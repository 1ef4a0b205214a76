//! Works out which message and dialect the cursor is in, and whether to offer anything.

use jiff::civil::DateTime;

use super::formats::FormatOffers;
use super::item::Completions;
use super::offers::Offers;
use crate::base::markdown::BlockKind;
use crate::base::text::{Span, is_word_char};
use crate::dialect::facts::{Expected, Message};
use crate::dialect::language;
use crate::document::{Document, is_plain_label};
use crate::schema::{Dialect, Kind};
use crate::workspace::Workspace;

pub struct Request<'a> {
    pub document: &'a Document,
    pub workspace: &'a Workspace,
    pub offset: usize,
    /// The time in UTC.
    pub now: DateTime,
    /// A typed character asked for this, not the user.
    pub unasked: bool,
}

impl<'a> Request<'a> {
    /// Nothing once the word is complete: Enter would then accept an item, and not end the line.
    pub fn complete(&self) -> Option<Completions> {
        let found = self.candidates()?;
        let typed = self.document.slice(found.span);
        if found.items.iter().any(|item| item.text == typed) {
            return None;
        }
        Some(found)
    }

    fn candidates(&self) -> Option<Completions> {
        let lines = &self.document.outline.lines;
        let line = *lines.get(lines.partition_point(|line| line.end < self.offset))?;
        let message = self.message_of(line);
        let start = match message {
            // A message in a JSON string starts in the middle of its line.
            Some(message) if message.decoded.is_some() => message.span.start,
            _ => line.start.min(self.offset),
        };
        let before = self.document.slice(Span::new(start, self.offset));
        let of_formats = FormatOffers {
            document: self.document,
            before: Span::new(start, self.offset),
            message,
        };
        if let Some(found) = of_formats.complete() {
            // A list of lines after every space would get in the way.
            let is_free_text =
                self.unasked && !before.trim_end_matches([' ', '*', '`']).ends_with(':');
            return (!is_free_text || !before.ends_with(' ')).then_some(found);
        }

        let dialect = match message {
            Some(message) => Some(message.dialect),
            None => self.document.dialect_at(self.offset),
        };
        match dialect.or_else(|| self.dialect_begun_by(before)) {
            Some(dialect) => self.in_dialect(dialect, message, before),
            None => self.in_prose(before),
        }
    }

    fn in_dialect(
        &self,
        dialect: Dialect,
        message: Option<&'a Message>,
        before: &str,
    ) -> Option<Completions> {
        let slot = language(dialect).slot(before, message);
        // In free text a list after every space would get in the way.
        let follows_typed_space = self.unasked && before.ends_with(' ');
        if follows_typed_space && slot.fits.iter().any(|fit| may_be_free_text(fit, before)) {
            return None;
        }
        let offers = self.offers(dialect, message);
        Some(Completions {
            span: Span::new(self.offset - slot.typed, self.offset),
            items: slot.fits.iter().flat_map(|fit| offers.items(fit)).collect(),
        })
    }

    /// In the prose of a prompt, only error codes are completed.
    fn in_prose(&self, before: &str) -> Option<Completions> {
        let word = &before[before.trim_end_matches(is_word_char).len()..];
        let in_text = self.block_kind() == Some(BlockKind::Text);
        if !self.document.is_prompt || !in_text || !word.starts_with("E-") {
            return None;
        }
        let offers = self.offers(Dialect::OF_PROSE, None);
        Some(Completions {
            span: Span::of(&self.document.text, word),
            items: offers.items(&Expected::Code(Kind::Error, "")),
        })
    }

    /// The message that `line` belongs to, or would once something is typed on it.
    fn message_of(&self, line: Span) -> Option<&'a Message> {
        let messages = &self.document.facts.messages;
        let started = messages.partition_point(|message| message.span.start <= self.offset);
        let message = messages[..started].last()?;

        let ends_on_line = line.start < message.span.end && message.decoded.is_none();
        if message.span.touches(self.offset) || ends_on_line {
            return Some(message);
        }
        let gap = self.document.slice(Span::new(message.span.end, line.start));
        if message.unclosed && gap.chars().all(|c| c.is_whitespace() || c == '>') {
            return Some(message);
        }
        None
    }

    /// The dialect whose first word is being typed, where a message may stand.
    fn dialect_begun_by(&self, before: &str) -> Option<Dialect> {
        let typed = before.trim_start();
        let may_begin_message = match self.block_kind()? {
            BlockKind::Fence { label } => {
                is_plain_label(self.document.slice(label)) && !typed.is_empty()
            }
            // In prose a lone `@` more often starts an import or a name.
            BlockKind::Text => typed.starts_with('@') && typed != "@",
            _ => false,
        };
        if !may_begin_message || !self.document.is_prompt {
            return None;
        }
        for &dialect in self.document.dialects_in_force() {
            let snippets = self.offers(dialect, None).snippets();
            if snippets.iter().any(|it| it.label.starts_with(typed)) {
                return Some(dialect);
            }
        }
        None
    }

    fn block_kind(&self) -> Option<BlockKind> {
        let block = self.document.outline.block_at(self.offset)?;
        Some(block.kind)
    }

    fn offers(&self, dialect: Dialect, message: Option<&'a Message>) -> Offers<'a> {
        Offers {
            document: self.document,
            workspace: self.workspace,
            offset: self.offset,
            now: self.now,
            dialect,
            message,
        }
    }
}

/// Whether ordinary words could follow `before` just as well as what is expected.
fn may_be_free_text(expected: &Expected, before: &str) -> bool {
    match expected {
        Expected::Message | Expected::Code(Kind::File | Kind::Entity, _) => true,
        Expected::Field => before.trim().is_empty(),
        _ => false,
    }
}
