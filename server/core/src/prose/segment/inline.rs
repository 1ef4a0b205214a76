//! The paragraphs and tables of a prose block, with their markup, as CommonMark reads them.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::block::ProseBlock;
use super::layout;
use super::nesting::Nesting;
use super::passage::{Passage, PassageKind};
use super::payload::starts_with_payload_label;
use super::protected::ProtectedBytes;
use crate::base::markdown::BlockKind;
use crate::base::text::{self, Span};

pub fn parser(text: &str) -> Parser<'_> {
    let extensions =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    Parser::new_ext(text, extensions)
}

/// The parts of a prose block in which something may be cut.
#[derive(Default)]
pub struct Inline {
    pub paragraphs: Vec<Paragraph>,
    pub tables: Vec<Span>,
}

/// A paragraph, or the text of a list item or a cell.
pub struct Paragraph {
    span: Span,
    kind: PassageKind,
    /// The column at which its lines start.
    margin: usize,
    pub markup: Markup,
}

#[derive(Default)]
pub struct Markup {
    pub bold: Vec<Span>,
    /// The line ends that Markdown reads as a space.
    pub wraps: Vec<Span>,
    /// Code, links, italics and tags, none inside another.
    literal: Vec<Span>,
}

impl Inline {
    /// A list, table or paragraph is left out if `is_lead_in` holds for the paragraph before it.
    pub fn parse(text: &str, block: &ProseBlock, is_lead_in: fn(&str) -> bool) -> Self {
        let mut inline = Self::default();
        let mut nesting = Nesting::new(text, block, is_lead_in);
        let mut builder = ParagraphBuilder::default();
        for (event, range) in parser(block.span.slice(text)).into_offset_iter() {
            let span = Span::new(block.span.start + range.start, block.span.start + range.end);
            if builder.add(&event, span) {
                continue;
            }
            let ended = std::mem::take(&mut builder);
            if let Some(span) = ended.span {
                let margin = nesting.margin(layout::column(text, span.start));
                if nesting.may_cut() && is_text(block, span) {
                    inline.paragraphs.push(Paragraph {
                        span,
                        kind: nesting.passage_kind(),
                        margin,
                        markup: ended.markup,
                    });
                }
                nesting.pass(span.slice(text));
            }
            match event {
                Event::Start(tag) => {
                    nesting.enter(tag.to_end());
                    let is_table = matches!(tag, Tag::Table(_));
                    if is_table && nesting.may_cut() && is_text(block, span.trim(text)) {
                        inline.tables.push(span.trim(text));
                    }
                }
                Event::End(_) => nesting.leave(),
                _ => {}
            }
        }
        inline
    }
}

/// The outline sees fences where CommonMark does not, so both have to agree that this is prose.
fn is_text(block: &ProseBlock, span: Span) -> bool {
    let index = block
        .parts
        .partition_point(|part| part.span.end < span.start);
    let part = block.parts.get(index);
    part.is_some_and(|part| part.kind == BlockKind::Text && part.span.covers(span))
}

#[derive(Default)]
struct ParagraphBuilder {
    span: Option<Span>,
    markup: Markup,
}

impl ParagraphBuilder {
    /// False if `event` belongs to the block structure, and so ends the paragraph.
    fn add(&mut self, event: &Event, span: Span) -> bool {
        let markup = &mut self.markup;
        match event {
            Event::Text(_) => {}
            Event::SoftBreak => markup.wraps.push(span),
            Event::Start(Tag::Strong) => markup.bold.push(span),
            // Italics often mark a word that is mentioned rather than used.
            Event::Start(
                Tag::Emphasis | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. },
            )
            | Event::Code(_)
            | Event::HardBreak
            | Event::InlineHtml(_) => {
                if markup
                    .literal
                    .last()
                    .is_none_or(|outer| !outer.covers(span))
                {
                    markup.literal.push(span);
                }
            }
            Event::TaskListMarker(_)
            | Event::End(
                TagEnd::Strong
                | TagEnd::Emphasis
                | TagEnd::Strikethrough
                | TagEnd::Link
                | TagEnd::Image,
            ) => return true,
            _ => return false,
        }
        let so_far = self.span.get_or_insert(span);
        so_far.end = so_far.end.max(span.end);
        true
    }
}

impl Paragraph {
    /// Its words. `allowed` are the phrases that a team keeps.
    pub fn passage<'a>(&self, text: &'a str, allowed: &[String]) -> Passage<'a> {
        let mut protected = ProtectedBytes::none(self.span);
        for &span in &self.markup.literal {
            protected.protect(span);
        }
        if let Some(span) = self.between_tags(text) {
            protected.protect(span);
        }
        protected.protect_enclosed(text);
        protected.protect_allowed(text, allowed);
        let written = self.span.slice(text);
        let mut payload = None;
        for line in text::lines(written) {
            let line = line.slice(written);
            protected.protect_if_code(text, Span::of(text, line.trim_start()));
            if payload.is_none() {
                payload = self.payload_from(text, line.trim_start());
            }
            let content = Span::of(text, line.trim());
            if self.kind != PassageKind::Cell && layout::is_set_apart(text, content, self.margin) {
                protected.protect(content);
            }
        }
        if let Some(payload) = payload {
            protected.protect(payload);
        }
        Passage::new(text, self.span, protected, self.kind)
    }

    /// Between inline tags such as `<code>` or `<q>`, anything may be meant literally.
    fn between_tags(&self, text: &str) -> Option<Span> {
        let mut literal = self.markup.literal.iter();
        let first = literal.find(|span| span.slice(text).starts_with('<'))?;
        let last = literal.rfind(|span| span.slice(text).starts_with("</"))?;
        Some(first.to(*last))
    }

    /// The rest of the paragraph after the label, if `line` starts with one such as `User:`.
    fn payload_from(&self, text: &str, line: &str) -> Option<Span> {
        if !starts_with_payload_label(line) {
            return None;
        }
        let (_, rest) = line.split_once(':')?;
        let payload = rest.strip_prefix("**").unwrap_or(rest);
        Some(Span::of(text, payload).to(self.span))
    }
}
