//! Finds the wording that a text prescribes, which has to stay as it is. A title or a lead-in says so, and a
//! lead-in may stand before or after its wording.

use std::sync::LazyLock;

use super::sentence;
use super::stretch::Stretch;
use super::wording::{Pointer, Sentence};
use crate::base::markdown::{Block, BlockKind, Heading};
use crate::base::text::{Memo, Span};

/// How much of a block is read for its first or last sentence.
const EDGE: usize = 300;
/// "Say this. Do not change it." is still a lead-in.
const LEAD_IN_SENTENCES: usize = 3;

/// What the rest of its section says about a stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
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

/// The standing of each stretch of one section.
pub fn standings(text: &str, section: &[Stretch]) -> Vec<Standing> {
    let mut standings = vec![Standing::Free; section.len()];
    let (mut reach, mut usual) = (Reach::Nowhere, Standing::Free);
    let mut is_long = false;
    for (index, stretch) in section.iter().enumerate() {
        let written = stretch.span.slice(text).trim();
        let follows_prose = index > 0
            && stretch
                .above
                .is_some_and(|above| is_last_of(above, &section[index - 1]));
        let is_list = stretch.blocks[0].nested;
        reach = match reach {
            // A fence or a quotation holds all of the wording.
            Reach::NextBlock
                if is_after_wording(stretch, follows_prose)
                    || written.starts_with(['>', '"', '“']) =>
            {
                Reach::Nowhere
            }
            Reach::NextBlock if is_list => Reach::RestOfList,
            // A salutation opens a letter, and a rule a passage.
            Reach::NextBlock if is_long || written.ends_with(',') || written.starts_with("---") => {
                Reach::RestOfSection
            }
            Reach::RestOfList if !is_list => Reach::Nowhere,
            reach => reach,
        };
        standings[index] = if reach == Reach::Nowhere {
            usual
        } else {
            Standing::Prescribed
        };
        if reach == Reach::NextBlock {
            (reach, usual) = (Reach::Nowhere, Standing::NearWording);
        }
        if stretch.blocks[0].kind != BlockKind::Text {
            continue;
        }
        let pointer = pointer_of(written);
        if follows_prose && pointer.backwards {
            standings[index - 1] = Standing::Prescribed;
        }
        if pointer.forwards && reach == Reach::Nowhere {
            (reach, is_long) = (Reach::NextBlock, pointer.is_long);
        }
    }
    standings
}

/// Or after another block that is no part of any stretch, but not after a comment.
fn is_after_wording(stretch: &Stretch, follows_prose: bool) -> bool {
    !follows_prose
        && stretch
            .above
            .is_none_or(|above| above.kind != BlockKind::Comment)
}

/// What `block` says about the blocks above and below it. After a keystroke, nearly every block is as it was.
fn pointer_of(block: &str) -> Pointer {
    static KNOWN: LazyLock<Memo<Pointer>> = LazyLock::new(Memo::default);
    KNOWN.get(block, |block| Pointer {
        backwards: points_backwards(block),
        ..lead_in(block)
    })
}

fn points_backwards(block: &str) -> bool {
    let mut sentences =
        sentence::all(&block[..block.floor_char_boundary(EDGE)]).take(LEAD_IN_SENTENCES);
    sentences.any(|sentence| Sentence::read(sentence).pointer().backwards)
}

fn is_last_of(block: &Block, stretch: &Stretch) -> bool {
    block.kind == BlockKind::Text && block.span.end == stretch.span.end
}

pub fn first_sentence(block: &str) -> &str {
    sentence::first(&block[..block.floor_char_boundary(EDGE)])
}

pub fn last_sentence(block: &str) -> &str {
    sentence::last(tail(block))
}

/// The end of `block`, within its last item if it is a list.
fn tail(block: &str) -> &str {
    let tail = &block[block.ceil_char_boundary(block.len().saturating_sub(EDGE))..];
    let item = ["\n- ", "\n* "]
        .iter()
        .filter_map(|marker| tail.rfind(marker))
        .max();
    &tail[item.unwrap_or(0)..]
}

/// `block` announces that wording follows it.
pub fn is_lead_in(block: &str) -> bool {
    !block.is_empty() && pointer_of(block).forwards
}

/// What the end of `block` says about the block below it.
fn lead_in(block: &str) -> Pointer {
    let is_title = block.split_whitespace().nth(4).is_none()
        && block.trim_end_matches('*').ends_with(char::is_alphabetic);
    if is_title && Sentence::read(block).is_wording_title() {
        return Pointer {
            forwards: true,
            ..Sentence::read(block).pointer()
        };
    }
    let sentences: Vec<&str> = sentence::all(tail(block)).collect();
    let mut pointers = sentences
        .iter()
        .rev()
        .take(LEAD_IN_SENTENCES)
        .map(|sentence| Sentence::read(sentence).pointer());
    let places_something = || {
        sentences
            .last()
            .is_some_and(|last| Sentence::read(last).places_something())
    };
    pointers
        .find(|pointer| pointer.forwards)
        .unwrap_or_else(|| Pointer {
            forwards: places_something(),
            ..Pointer::default()
        })
}

/// The parts of a paragraph that its own sentences prescribe. Each includes its lead-in, which has to read the same
/// when the text is searched again.
pub fn within(text: &str, paragraph: Span) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut backwards_to = None;
    for written in sentence::all(paragraph.slice(text)) {
        let span = Span::of(text, written);
        let sentence = Sentence::read(written);
        let pointer = sentence.pointer();
        if pointer.backwards {
            backwards_to = Some(span.end);
        }
        if pointer.forwards || sentence.places_something() || announces_at_colon(written) {
            spans.push(Span::new(span.start, paragraph.end));
            break;
        }
    }
    spans.extend(backwards_to.map(|end| Span::new(paragraph.start, end)));
    spans
}

fn announces_at_colon(sentence: &str) -> bool {
    let colons = sentence.match_indices(':').map(|(at, _)| at + 1);
    let mut lead_ins = colons.filter(|&at| sentence[at..].starts_with([' ', '\n', '\r', '*']));
    lead_ins.any(|at| {
        Sentence::read(&sentence[sentence.ceil_char_boundary(at.saturating_sub(EDGE))..at])
            .pointer()
            .forwards
    })
}

/// Every title is asked about after every keystroke.
fn is_wording_title(title: &str) -> bool {
    static KNOWN: LazyLock<Memo<bool>> = LazyLock::new(Memo::default);
    KNOWN.get(title, |title| {
        Sentence::read(first_sentence(title)).is_wording_title()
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
    pub fn announce_wording(&mut self, text: &str, heading: &Heading) -> bool {
        // A document's own title names its subject, and says little about its sections.
        self.wording_from
            .take_if(|level| heading.level <= *level || *level == 1);
        if self.wording_from.is_none() && is_wording_title(heading.title.slice(text)) {
            self.wording_from = Some(heading.level);
        }
        self.wording_from.is_some()
    }
}
