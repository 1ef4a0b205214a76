//! The inline structure of a stretch of prose, as CommonMark reads it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::layout;
use super::locks::Locks;
use super::nesting::Nesting;
use super::passage::{Passage, Setting, starts_with_payload_label};
use super::stretch::Stretch;
use crate::base::markdown::BlockKind;
use crate::base::text::{self, Span};

fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(
        text,
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS,
    )
}

/// True if two texts differ only in their words, their bold and their soft line breaks.
pub fn same_structure(before: &str, after: &str) -> bool {
    fn structure(text: &str) -> impl Iterator<Item = Event<'_>> {
        let mut in_code = false;
        parser(text).filter(move |event| match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                in_code = !in_code;
                true
            }
            Event::Text(_) => in_code,
            _ => !matches!(
                event,
                Event::SoftBreak | Event::Start(Tag::Strong) | Event::End(TagEnd::Strong)
            ),
        })
    }
    structure(before).eq(structure(after))
}

/// The paragraph, list item or cell of a passage, with its markup.
pub struct Run<'a> {
    pub passage: Passage<'a>,
    pub bold: Vec<Span>,
    /// The line ends that Markdown reads as a space.
    pub wraps: Vec<Span>,
}

#[derive(Default)]
pub struct Inline<'a> {
    pub runs: Vec<Run<'a>>,
    pub tables: Vec<Span>,
}

#[derive(Default)]
struct Draft {
    span: Option<Span>,
    locked: Vec<Span>,
    bold: Vec<Span>,
    wraps: Vec<Span>,
}

impl<'a> Inline<'a> {
    pub fn read(text: &'a str, stretch: &Stretch, allowed: &[String]) -> Self {
        let mut inline = Self::default();
        let (mut draft, mut nesting) = (Draft::default(), Nesting::above(text, stretch));
        for (event, range) in parser(stretch.span.slice(text)).into_offset_iter() {
            let span = Span::new(
                stretch.span.start + range.start,
                stretch.span.start + range.end,
            );
            if draft.take_in(&event, span) {
                continue;
            }
            let done = std::mem::take(&mut draft);
            if let Some(span) = done.span {
                let margin = nesting.margin(layout::column(text, span.start));
                if nesting.is_open() && is_text(stretch, span) {
                    inline
                        .runs
                        .push(done.finish(text, span, nesting.setting(), margin, allowed));
                }
                nesting.pass(span.slice(text));
            }
            match event {
                Event::Start(tag) => {
                    nesting.enter(tag.to_end());
                    if matches!(tag, Tag::Table(_))
                        && nesting.is_open()
                        && is_text(stretch, span.trim(text))
                    {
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
fn is_text(stretch: &Stretch, span: Span) -> bool {
    let block = stretch.blocks.get(
        stretch
            .blocks
            .partition_point(|block| block.span.end < span.start),
    );
    block.is_some_and(|block| block.kind == BlockKind::Text && block.span.covers(span))
}

impl Draft {
    /// False if `event` belongs to the block structure.
    fn take_in(&mut self, event: &Event, span: Span) -> bool {
        match event {
            Event::Text(_) => {}
            Event::SoftBreak => self.wraps.push(span),
            Event::Start(Tag::Strong) => self.bold.push(span),
            // Italics often mark a word that is mentioned rather than used.
            Event::Start(
                Tag::Emphasis | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. },
            )
            | Event::Code(_)
            | Event::HardBreak
            | Event::InlineHtml(_) => {
                if self.locked.last().is_none_or(|outer| !outer.covers(span)) {
                    self.locked.push(span);
                }
            }
            Event::TaskListMarker(_)
            | Event::End(
                TagEnd::Strong
                | TagEnd::Emphasis
                | TagEnd::Strikethrough
                | TagEnd::Link
                | TagEnd::Image,
            ) => {
                return true;
            }
            _ => return false,
        }
        self.span = Some(self.span.map_or(span, |so_far| {
            Span::new(so_far.start, so_far.end.max(span.end))
        }));
        true
    }

    fn finish<'a>(
        self,
        text: &'a str,
        span: Span,
        setting: Setting,
        margin: usize,
        allowed: &[String],
    ) -> Run<'a> {
        let mut locks = Locks::none(span);
        self.locked.iter().for_each(|span| locks.lock(*span));
        let written = span.slice(text);
        // Between inline tags such as `<code>` or `<q>`, anything may be meant literally.
        let mut tags = self
            .locked
            .iter()
            .filter(|span| span.slice(text).starts_with('<'));
        if let (Some(first), Some(last)) = (
            tags.next(),
            tags.rfind(|tag| tag.slice(text).starts_with("</")),
        ) {
            locks.lock(first.to(*last));
        }
        locks.lock_enclosed(text);
        locks.lock_allowed(text, allowed);
        let mut verbatim_from = None;
        for line in
            text::lines(written).map(|line| Span::of(text, line.slice(written).trim_start()))
        {
            locks.lock_if_code(text, line);
            if starts_with_payload_label(line.slice(text)) {
                verbatim_from
                    .get_or_insert(line.start + line.slice(text).find(':').unwrap_or(0) + 1);
            }
        }
        if setting != Setting::Cell {
            layout::lines_set_apart(text, span, margin)
                .into_iter()
                .for_each(|line| locks.lock(line));
        }
        if let Some(start) = verbatim_from {
            locks.lock(Span::new(
                start
                    + if text[start..].starts_with("**") {
                        2
                    } else {
                        0
                    },
                span.end,
            ));
        }
        Run {
            passage: Passage::new(text, span, locks, setting),
            bold: self.bold,
            wraps: self.wraps,
        }
    }
}
