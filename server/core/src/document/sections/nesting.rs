//! Where each section ends, and which lie inside it.
//!
//! A tag's section ends with its closing tag, and so does that of a heading inside it. A tag ends
//! the headings before it too, unless it reads as a part of their text.

use super::section::{Section, SectionKind, is_sample_name};
use super::tags::{self, TagPair};
use crate::base::markdown::{Heading, IndentedCode, Outline};
use crate::base::text::Span;

/// All sections, in the order in which they open.
pub fn sections(text: &str, outline: &Outline, indented_code: &IndentedCode) -> Vec<Section> {
    let pairs = tags::pairs(text, outline, indented_code);
    let mut builder = Builder {
        text,
        sections: Vec::with_capacity(outline.headings.len() + pairs.len()),
    };
    let openers = openers(&outline.headings, &pairs);
    builder.add_all(&openers, text.len(), 0);
    builder.sections
}

#[derive(Clone, Copy)]
enum Opener<'a> {
    Heading(&'a Heading),
    Tag(&'a TagPair),
}

impl Opener<'_> {
    fn start(self) -> usize {
        match self {
            Self::Heading(heading) => heading.line.start,
            Self::Tag(pair) => pair.opening_line.start,
        }
    }
}

fn openers<'a>(headings: &'a [Heading], pairs: &'a [TagPair]) -> Vec<Opener<'a>> {
    let mut tag_starts = Vec::new();
    for pair in pairs {
        tag_starts.extend([pair.opening_line.start, pair.closing.start]);
    }
    tag_starts.sort_unstable();
    let mut openers: Vec<_> = pairs.iter().map(Opener::Tag).collect();
    for heading in headings {
        // A rule under a tag makes no heading of it.
        if tag_starts.binary_search(&heading.line.start).is_err() {
            openers.push(Opener::Heading(heading));
        }
    }
    openers.sort_by_key(|opener| opener.start());
    openers
}

/// An opener, with those inside it if it is a tag.
struct Sibling<'a> {
    opener: Opener<'a>,
    inside: &'a [Opener<'a>],
}

fn siblings<'a>(mut openers: &'a [Opener<'a>]) -> Vec<Sibling<'a>> {
    let mut siblings = Vec::new();
    while let Some((&opener, rest)) = openers.split_first() {
        let count = match opener {
            Opener::Heading(_) => 0,
            Opener::Tag(pair) => rest.partition_point(|it| it.start() < pair.closing.start),
        };
        let (inside, after) = rest.split_at(count);
        siblings.push(Sibling { opener, inside });
        openers = after;
    }
    siblings
}

/// A heading whose section has not ended yet.
struct OpenHeading {
    /// Its place among the sections.
    index: usize,
    level: usize,
}

struct Builder<'a> {
    text: &'a str,
    sections: Vec<Section>,
}

impl<'a> Builder<'a> {
    /// Adds the sections of the file, or those inside one tag, whose text stops at `end`.
    fn add_all(&mut self, openers: &[Opener], end: usize, depth: usize) {
        let siblings = siblings(openers);
        // A title stays open to the end, so a tag ends only the headings below it.
        let level_of_tags = if has_title(&siblings) { 2 } else { 1 };
        let mut open: Vec<OpenHeading> = Vec::new();
        let mut text_start = 0;
        let mut heading_has_text = false;
        for (index, sibling) in siblings.iter().enumerate() {
            let start = sibling.opener.start();
            match sibling.opener {
                Opener::Heading(heading) => {
                    self.end_headings(&mut open, heading.level, start);
                    let section = of_heading(heading, end, depth + open.len());
                    open.push(OpenHeading {
                        index: self.sections.len(),
                        level: heading.level,
                    });
                    self.sections.push(section);
                    text_start = heading.line.end;
                    heading_has_text = false;
                }
                Opener::Tag(pair) => {
                    let next = siblings.get(index + 1).map(|next| next.opener);
                    let before = self.words_in(text_start, start);
                    let after = self.words_in(pair.end, next.map_or(end, Opener::start));
                    heading_has_text |= !before.is_empty();
                    let is_part_of_heading = !heading_has_text
                        || before.ends_with(':')
                        || !after.is_empty()
                        || is_subheading(next, &open)
                        || is_sample_name(pair.name.slice(self.text));
                    if !is_part_of_heading {
                        self.end_headings(&mut open, level_of_tags, start);
                    }
                    let depth = depth + open.len();
                    self.sections.push(of_tag(pair, depth));
                    self.add_all(sibling.inside, pair.closing.start, depth + 1);
                    text_start = pair.end;
                }
            }
        }
    }

    /// Ends the open headings of `level` and below.
    fn end_headings(&mut self, open: &mut Vec<OpenHeading>, level: usize, end: usize) {
        while let Some(heading) = open.pop_if(|heading| heading.level >= level) {
            self.sections[heading.index].span.end = end;
        }
    }

    /// The text between two offsets, less the blank lines, rules and emphasis at its ends.
    fn words_in(&self, start: usize, end: usize) -> &'a str {
        let is_layout = |c: char| c.is_whitespace() || matches!(c, '-' | '=' | '*' | '_');
        Span::new(start, end)
            .slice(self.text)
            .trim_matches(is_layout)
    }
}

/// Whether the first heading is the only one of level 1.
fn has_title(siblings: &[Sibling]) -> bool {
    let mut levels = siblings.iter().filter_map(|sibling| match sibling.opener {
        Opener::Heading(heading) => Some(heading.level),
        Opener::Tag(_) => None,
    });
    levels.next() == Some(1) && levels.all(|level| level > 1)
}

fn is_subheading(opener: Option<Opener>, open: &[OpenHeading]) -> bool {
    match (opener, open.last()) {
        (Some(Opener::Heading(heading)), Some(above)) => heading.level > above.level,
        _ => false,
    }
}

fn of_heading(heading: &Heading, end: usize, depth: usize) -> Section {
    Section {
        kind: SectionKind::Heading {
            level: heading.level,
        },
        name: heading.title,
        line: heading.line,
        span: Span::new(heading.line.start, end),
        depth,
    }
}

fn of_tag(pair: &TagPair, depth: usize) -> Section {
    Section {
        kind: SectionKind::Tag {
            opening: pair.opening,
        },
        name: pair.name,
        line: pair.opening_line,
        span: Span::new(pair.opening_line.start, pair.end),
        depth,
    }
}
