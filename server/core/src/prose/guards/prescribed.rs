//! Finds the wording that a text prescribes, which has to stay as it is. A title or a lead-in says so, and a
//! lead-in may stand before or after its wording.

use std::sync::LazyLock;

use super::wording::{Sentence, WordingReference};
use crate::base::markdown::{BlockKind, Heading};
use crate::base::text::{Memo, Span};
use crate::document::Document;
use crate::prose::segment::{ProseBlock, prose_blocks, sentence};

/// How much of a block is read for its first or last sentence.
const MAX_SENTENCE_BYTES: usize = 300;
/// "Say this. Do not change it." is still a lead-in.
const MAX_LEAD_IN_SENTENCES: usize = 3;

/// What the rest of its section says about a prose block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordingStatus {
    Free,
    /// Wording is prescribed further up, so a greeting or a "please" here may be more of it.
    NearWording,
    Prescribed,
}

/// How far a lead-in reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Nowhere,
    NextBlock,
    RestOfList,
    RestOfSection,
}

/// The prose blocks under one heading. Most have nothing to cut, so they are read only as far as
/// they are asked about.
pub struct Section<'a> {
    text: &'a str,
    blocks: &'a [ProseBlock<'a>],
    /// Its title says that all of it is wording.
    is_wording: bool,
    /// Of the blocks that have been read.
    statuses: Vec<WordingStatus>,
    reach: Reach,
    /// The open lead-in announces several paragraphs.
    expects_long_text: bool,
    /// The status of a block that no lead-in reaches.
    usual: WordingStatus,
}

impl<'a> Section<'a> {
    /// `titles` has to see every section of a document, in order.
    pub fn new(text: &'a str, blocks: &'a [ProseBlock<'a>], titles: &mut Titles) -> Self {
        let heading = blocks.first().and_then(|block| block.heading);
        Self {
            text,
            blocks,
            is_wording: heading.is_some_and(|heading| titles.announce_wording(text, heading)),
            statuses: Vec::new(),
            reach: Reach::Nowhere,
            expects_long_text: false,
            usual: WordingStatus::Free,
        }
    }

    /// That of the block at `index`.
    pub fn status(&mut self, index: usize) -> WordingStatus {
        if self.is_wording {
            return WordingStatus::Prescribed;
        }
        // The block after it may point back at it.
        while self.statuses.len() < self.blocks.len().min(index + 2) {
            self.read_next_block();
        }
        self.statuses[index]
    }

    fn read_next_block(&mut self) {
        let index = self.statuses.len();
        let block = &self.blocks[index];
        let written = block.span.slice(self.text).trim();
        self.reach = self.reach_at(index, written);
        let status = match self.reach {
            Reach::Nowhere => self.usual,
            _ => WordingStatus::Prescribed,
        };
        self.statuses.push(status);
        if self.reach == Reach::NextBlock {
            self.reach = Reach::Nowhere;
            self.usual = WordingStatus::NearWording;
        }
        if block.parts[0].kind != BlockKind::Text {
            return;
        }
        let reference = reference_of(written);
        if reference.backwards && self.follows_prose(index) {
            self.statuses[index - 1] = WordingStatus::Prescribed;
        }
        if reference.forwards && self.reach == Reach::Nowhere {
            self.reach = Reach::NextBlock;
            self.expects_long_text = reference.is_long;
        }
    }

    /// How far the open lead-in reaches, given that the block at `index` comes next.
    fn reach_at(&self, index: usize, written: &str) -> Reach {
        let is_list = self.blocks[index].parts[0].nested;
        match self.reach {
            // A fence or a quotation holds all of the wording.
            Reach::NextBlock
                if self.follows_verbatim(index) || written.starts_with(['>', '"', '“']) =>
            {
                Reach::Nowhere
            }
            Reach::NextBlock if is_list => Reach::RestOfList,
            // A salutation opens a letter, and a rule a passage.
            Reach::NextBlock
                if self.expects_long_text
                    || written.ends_with(',')
                    || written.starts_with("---") =>
            {
                Reach::RestOfSection
            }
            Reach::RestOfList if !is_list => Reach::Nowhere,
            reach => reach,
        }
    }

    /// The block at `index` stands right below text of the one before it.
    fn follows_prose(&self, index: usize) -> bool {
        let (Some(previous), Some(above)) = (self.blocks[..index].last(), self.blocks[index].above)
        else {
            return false;
        };
        above.kind == BlockKind::Text && above.span.end == previous.span.end
    }

    /// It stands below a fence, or below anything else that is no prose and no comment.
    fn follows_verbatim(&self, index: usize) -> bool {
        let above = self.blocks[index].above;
        !self.follows_prose(index) && above.is_none_or(|above| above.kind != BlockKind::Comment)
    }
}

/// The blocks of `document` that are wording, in order.
pub fn blocks(document: &Document) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut titles = Titles::default();
    for blocks in prose_blocks(document).chunk_by(ProseBlock::is_in_section_of) {
        let mut section = Section::new(&document.text, blocks, &mut titles);
        for (index, block) in blocks.iter().enumerate() {
            if section.status(index) == WordingStatus::Prescribed {
                spans.push(block.span);
            }
        }
    }
    spans
}

/// What `block` says about the blocks above and below it. After a keystroke, nearly every block is as it was.
fn reference_of(block: &str) -> WordingReference {
    static KNOWN: LazyLock<Memo<WordingReference>> = LazyLock::new(Memo::default);
    KNOWN.get(block, |block| WordingReference {
        backwards: points_backwards(block),
        ..lead_in(block)
    })
}

fn points_backwards(block: &str) -> bool {
    let mut sentences = sentence::all(head(block)).take(MAX_LEAD_IN_SENTENCES);
    sentences.any(|sentence| Sentence::new(sentence).reference().backwards)
}

pub fn first_sentence(block: &str) -> &str {
    sentence::first(head(block))
}

pub fn last_sentence(block: &str) -> &str {
    sentence::last(tail(block))
}

fn head(block: &str) -> &str {
    &block[..block.floor_char_boundary(MAX_SENTENCE_BYTES)]
}

fn last_bytes(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(MAX_SENTENCE_BYTES))..]
}

/// The end of `block`, within its last item if it is a list.
fn tail(block: &str) -> &str {
    let tail = last_bytes(block);
    let item = tail.rfind("\n- ").max(tail.rfind("\n* "));
    &tail[item.unwrap_or(0)..]
}

/// `block` announces that wording follows it.
pub fn is_lead_in(block: &str) -> bool {
    !block.is_empty() && reference_of(block).forwards
}

/// What the end of `block` says about the block below it.
fn lead_in(block: &str) -> WordingReference {
    let is_short = block.split_whitespace().nth(4).is_none();
    if is_short && block.trim_end_matches('*').ends_with(char::is_alphabetic) {
        let title = Sentence::new(block);
        if title.is_wording_title() {
            return WordingReference {
                forwards: true,
                ..title.reference()
            };
        }
    }
    let sentences: Vec<&str> = sentence::all(tail(block)).collect();
    for sentence in sentences.iter().rev().take(MAX_LEAD_IN_SENTENCES) {
        let reference = Sentence::new(sentence).reference();
        if reference.forwards {
            return reference;
        }
    }
    WordingReference {
        forwards: sentences
            .last()
            .is_some_and(|last| Sentence::new(last).places_something()),
        ..WordingReference::default()
    }
}

/// The parts of a paragraph that its own sentences prescribe. Each includes its lead-in, which has to read the same
/// when the text is searched again.
pub fn within(text: &str, paragraph: Span) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut backwards_to = None;
    for written in sentence::all(paragraph.slice(text)) {
        let span = Span::of(text, written);
        let sentence = Sentence::new(written);
        let reference = sentence.reference();
        if reference.backwards {
            backwards_to = Some(span.end);
        }
        if reference.forwards || sentence.places_something() || announces_at_colon(written) {
            spans.push(Span::new(span.start, paragraph.end));
            break;
        }
    }
    if let Some(end) = backwards_to {
        spans.push(Span::new(paragraph.start, end));
    }
    spans
}

fn announces_at_colon(sentence: &str) -> bool {
    for (colon, _) in sentence.match_indices(':') {
        let (lead_in, rest) = sentence.split_at(colon + 1);
        if rest.starts_with([' ', '\n', '\r', '*'])
            && Sentence::new(last_bytes(lead_in)).reference().forwards
        {
            return true;
        }
    }
    false
}

/// Every title is asked about after every keystroke.
fn is_wording_title(title: &str) -> bool {
    static KNOWN: LazyLock<Memo<bool>> = LazyLock::new(Memo::default);
    KNOWN.get(title, |title| {
        Sentence::new(first_sentence(title)).is_wording_title()
    })
}

/// Follows the headings of a document, since what a title says holds for its subsections too.
#[derive(Default)]
pub struct Titles {
    /// The level of the title that announced wording.
    wording_from: Option<usize>,
}

impl Titles {
    /// True if the section that `heading` opens holds wording.
    fn announce_wording(&mut self, text: &str, heading: &Heading) -> bool {
        // A document's own title names its subject, and says little about its sections.
        self.wording_from
            .take_if(|level| heading.level <= *level || *level == 1);
        if self.wording_from.is_none() && is_wording_title(heading.title.slice(text)) {
            self.wording_from = Some(heading.level);
        }
        self.wording_from.is_some()
    }
}
