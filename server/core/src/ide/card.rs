//! Puts the reference card into a document: over the card that is there, or where it disturbs nothing.

use crate::base::markdown::{Block, BlockKind};
use crate::base::text::{self, Edit, Span, UnreadFile, line_break_at};
use crate::dialect::facts::Message;
use crate::document::{CARD_END, CARD_START, Document, FileKind};
use crate::lint::rules;
use crate::workspace::card::Variants;

#[derive(Debug, PartialEq, Eq)]
pub enum Placement {
    Insert(Edit),
    /// No edits if the card is up to date.
    Update(Vec<Edit>),
    /// All of the file is messages or JSON, where a card would be a mistake.
    WrongKindOfFile,
    NoSafePlace,
    /// The card is made from this file too.
    Incomplete(UnreadFile),
}

impl Placement {
    pub fn into_edits(self) -> Vec<Edit> {
        match self {
            Self::Insert(edit) => vec![edit],
            Self::Update(edits) => edits,
            Self::WrongKindOfFile | Self::NoSafePlace | Self::Incomplete(_) => Vec::new(),
        }
    }
}

/// The cards that have something to tell, the default one first. With no codes in use, that lists all of them.
pub fn current_cards(variants: &Variants) -> Vec<String> {
    variants
        .current
        .iter()
        .filter(|card| !card.is_empty())
        .cloned()
        .collect()
}

pub fn with_markers(card: &str) -> String {
    format!("{CARD_START}\n{card}\n{CARD_END}")
}

/// `cards` are the `current_cards`.
pub fn place(document: &Document, cursor: usize, cards: &[String]) -> Placement {
    if document.kind != FileKind::Markdown {
        return Placement::WrongKindOfFile;
    }
    if !document.cards.is_empty() {
        return Placement::Update(updates(document, cards));
    }
    let card = with_markers(cards.first().map_or("", String::as_str));
    let gaps = gaps(document);
    let next = gaps.partition_point(|gap| gap.end < cursor);
    // Something that is never closed, such as a fence, leaves no place below it.
    let nearest_first = [gaps.get(next), gaps[..next].last(), gaps.first()];
    for gap in nearest_first.into_iter().flatten() {
        let edit = insertion(document, *gap, &card);
        if reads_back(document, &edit) {
            return Placement::Insert(edit);
        }
    }
    Placement::NoSafePlace
}

/// The fixes of `stale-card`, even where that rule is off. They keep to the variant that was pasted.
fn updates(document: &Document, cards: &[String]) -> Vec<Edit> {
    let variants = Variants {
        current: cards.to_vec(),
        ..Variants::default()
    };
    let fixes = rules::stale_cards(document, &variants)
        .into_iter()
        .flat_map(|finding| finding.fixes);
    fixes.flat_map(|fix| fix.edits).collect()
}

/// The white space where a block may be added, in order. Each ends with the last line before the next block.
fn gaps(document: &Document) -> Vec<Span> {
    let blocks = &document.outline.blocks;
    let top = document.text.len() - document.text.trim_start_matches('\u{feff}').len();
    let up_to =
        |start: usize, next: &Block| Span::new(start, next.span.start.saturating_sub(1).max(start));
    let (Some(first), Some(last)) = (blocks.first(), blocks.last()) else {
        return vec![Span::empty(top)];
    };

    let mut gaps = Vec::new();
    if first.kind != BlockKind::FrontMatter {
        gaps.push(up_to(top, first));
    }
    for (above, below) in blocks.iter().zip(&blocks[1..]) {
        if !belong_together(document, above, below) {
            gaps.push(up_to(above.span.end, below));
        }
    }
    gaps.push(Span::new(last.span.end, document.text.len()));
    gaps
}

fn belong_together(document: &Document, above: &Block, below: &Block) -> bool {
    let in_one_message = document
        .message_at(above.span.end)
        .is_some_and(|message| message.span.end > below.span.start);
    if in_one_message {
        return true;
    }
    if matches!(above.kind, BlockKind::FrontMatter | BlockKind::Heading) && !above.nested {
        return false;
    }
    let in_one_list = above.nested && below.nested;
    let is_indented = document.slice(below.span).starts_with([' ', '\t']);
    // Such as a tag around a fence.
    let touch = line_ends(document.slice(Span::new(above.span.end, below.span.start))) < 2;
    // A suppression applies to the block that follows it.
    let is_suppressed =
        above.kind == BlockKind::Comment || document.slice(above.span).trim_end().ends_with("-->");
    in_one_list || is_indented || is_suppressed || (touch && below.kind != BlockKind::Heading)
}

fn line_ends(text: &str) -> usize {
    text::lines(text).count().saturating_sub(1)
}

/// The card at the start of `gap`, with a blank line between it and any text.
fn insertion(document: &Document, gap: Span, card: &str) -> Edit {
    let (above, below) = document.text.split_at(gap.start);
    let before = if above.trim_start_matches('\u{feff}').is_empty() {
        ""
    } else {
        "\n\n"
    };
    let wanted: usize = if below.trim().is_empty() { 1 } else { 2 };
    let present = line_ends(&below[..below.len() - below.trim_start().len()]);
    let after = "\n".repeat(wanted.saturating_sub(present));
    Edit::insert(
        gap.start,
        format!("{before}{card}{after}").replace('\n', &line_break_at(&document.text, 0)),
    )
}

/// Whether the result has the card as a card, and every message as it was.
fn reads_back(document: &Document, edit: &Edit) -> bool {
    let result = document.with_text(text::apply(&document.text, [edit]));
    let is_kept = |message: &Message| {
        let shift = if message.span.start < edit.span.start {
            0
        } else {
            edit.text.len()
        };
        let found = result.message_at(message.span.start + shift);
        found.is_some_and(|found| found.source(&result.text) == message.source(&document.text))
    };
    let added = Span::new(edit.span.start, edit.span.start + edit.text.len());
    result.cards.iter().any(|card| added.covers(card.marker))
        && document.facts.messages.iter().all(is_kept)
}
