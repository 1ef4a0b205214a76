//! The parts of a document that are searched for messages and definitions.

use super::FileKind;
use super::lines::lines_after_bom;
use crate::base::markdown::{BlockKind, Outline};
use crate::base::text::Span;
use crate::schema::Dialect;

pub struct Region<'a> {
    pub content: Content,
    pub lines: Vec<&'a str>,
}

impl Region<'_> {
    /// From its first line to its last, with the prefixes between them.
    pub fn span(&self, text: &str) -> Span {
        Span::of(text, self.lines[0]).to(Span::of(text, self.lines[self.lines.len() - 1]))
    }

    /// Whether one of two bytes stands in it. Most regions can be passed over after this test.
    pub fn has_either(&self, text: &str, [a, b]: [u8; 2]) -> bool {
        memchr::memchr2(a, b, self.span(text).slice(text).as_bytes()).is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Dialect(Dialect),
    /// A fence with no label or a plain one.
    Plain,
    Prose,
    Json,
}

/// The regions in document order. Fences of other languages have none.
pub fn regions<'a>(text: &'a str, kind: FileKind, outline: &Outline) -> Vec<Region<'a>> {
    let mut regions = Regions {
        text,
        found: Vec::new(),
    };
    match kind {
        FileKind::Messages(dialect) => regions.push(Content::Dialect(dialect), &outline.lines),
        FileKind::Json => regions.push(Content::Json, &outline.lines),
        FileKind::Settings => {}
        FileKind::Snippet | FileKind::Answer => regions.plain(&lines_after_bom(text), true),
        FileKind::Markdown => regions.markdown(outline),
    }
    regions.found
}

pub fn is_plain_label(label: &str) -> bool {
    ["", "text", "txt", "plain", "plaintext", "markdown", "md"]
        .iter()
        .any(|plain| plain.eq_ignore_ascii_case(label))
}

struct Regions<'a> {
    text: &'a str,
    found: Vec<Region<'a>>,
}

impl Regions<'_> {
    fn push(&mut self, content: Content, lines: &[Span]) {
        if !lines.is_empty() {
            self.found.push(Region {
                content,
                lines: lines.iter().map(|line| line.slice(self.text)).collect(),
            });
        }
    }

    fn markdown(&mut self, outline: &Outline) {
        for run in outline
            .blocks
            .chunk_by(|a, b| a.kind == BlockKind::Text && b.kind == BlockKind::Text)
        {
            let lines = &outline.lines[run[0].lines.start..run[run.len() - 1].lines.end];
            match run[0].kind {
                BlockKind::Text => self.prose(lines),
                BlockKind::Fence { label } => self.fence(label, lines, true),
                _ => {}
            }
        }
    }

    fn fence(&mut self, label: Span, lines: &[Span], may_nest: bool) {
        match label.slice(self.text).to_ascii_lowercase().as_str() {
            label if is_plain_label(label) => self.plain(lines, may_nest),
            "json" | "jsonl" | "jsonc" => self.push(Content::Json, lines),
            label => Dialect::from_id(label)
                .into_iter()
                .for_each(|dialect| self.push(Content::Dialect(dialect), lines)),
        }
    }

    /// A quoted prompt or a hook's text may hold fences of its own.
    fn plain(&mut self, lines: &[Span], may_nest: bool) {
        let whole = lines
            .first()
            .zip(lines.last())
            .map_or("", |(first, last)| first.to(*last).slice(self.text));
        let mut done = 0;
        let opens_fence =
            |at: usize| whole[at..].starts_with("```") || whole[at..].starts_with("~~~");
        if may_nest && memchr::memchr2_iter(b'`', b'~', whole.as_bytes()).any(opens_fence) {
            let inner = Outline::read(self.text, lines.to_vec());
            let bounds = message_bounds(self.text, &inner);
            for block in &inner.blocks {
                let (above, below) =
                    bounds.split_at(bounds.partition_point(|(at, _)| *at < block.span.start));
                let in_message = matches!(
                    (above.last(), below.first()),
                    (Some((_, true)), Some((_, false)))
                );
                if let BlockKind::Fence { label } = block.kind
                    && !in_message
                {
                    self.push(Content::Plain, &lines[done..block.lines.start - 1]);
                    self.fence(label, inner.lines_of(block), false);
                    done = lines.partition_point(|line| line.start <= block.span.end);
                }
            }
        }
        self.push(Content::Plain, &lines[done..]);
    }

    /// Inside an unfenced message, `- item` and `1. entry` are the message's own text, not a list's prefix.
    fn prose(&mut self, lines: &[Span]) {
        let text = self.text;
        let line_start = |line: Span| {
            memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..line.start]).map_or(0, |at| at + 1)
        };
        let mut prefix_of_message = None;
        let restore = |&line: &Span| {
            let content = line.slice(text).trim_start();
            if content.starts_with("@M") || content.starts_with("@m") {
                prefix_of_message = Some(
                    text[line_start(line)..line.start]
                        .trim_start_matches('\u{feff}')
                        .len(),
                );
                return line.slice(text);
            }
            let Some(prefix) = prefix_of_message else {
                return line.slice(text);
            };
            if content.starts_with('@') {
                prefix_of_message = None;
            }
            let start = line_start(line);
            let own = text
                .get(start..line.start.min(start + prefix))
                .filter(|own| own.chars().all(|c| c == '>' || c.is_whitespace()));
            Span::new(own.map_or(line.start, |own| start + own.len()), line.end).slice(text)
        };
        self.found.push(Region {
            content: Content::Prose,
            lines: lines.iter().map(restore).collect(),
        });
    }
}

/// The lines outside fences that open (true) or close a LIACL message. A fence between the two is part of a value.
fn message_bounds(text: &str, outline: &Outline) -> Vec<(usize, bool)> {
    let blocks = outline
        .blocks
        .iter()
        .filter(|block| !matches!(block.kind, BlockKind::Fence { .. }));
    let bound = |line: &Span| {
        let words = || line.slice(text).split_whitespace();
        let closes = words().next_back()?.eq_ignore_ascii_case("@END");
        (closes || words().next()?.eq_ignore_ascii_case("@MSG")).then_some((line.start, !closes))
    };
    blocks
        .flat_map(|block| outline.lines_of(block))
        .filter_map(bound)
        .collect()
}
