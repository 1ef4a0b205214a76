//! The parts of a document that are searched for messages and definitions.

use super::FileKind;
use super::lines::lines_after_bom;
use crate::base::markdown::{Block, BlockKind, Outline};
use crate::base::text::Span;
use crate::dialect::{self, Edge};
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
        FileKind::Snippet | FileKind::Answer => regions.plain(&lines_after_bom(text)),
        FileKind::Markdown => regions.markdown(outline),
    }
    regions.found
}

pub fn is_plain_label(label: &str) -> bool {
    ["", "text", "txt", "plain", "plaintext", "markdown", "md"]
        .iter()
        .any(|plain| plain.eq_ignore_ascii_case(label))
}

/// Whether fences with this label have a meaning already.
pub fn is_taken_label(label: &str) -> bool {
    fence_content(label).is_some()
}

/// Without the lines that overlap any of `spans`, which are in order.
pub fn without<'a>(regions: Vec<Region<'a>>, spans: &[Span], text: &str) -> Vec<Region<'a>> {
    if spans.is_empty() {
        return regions;
    }
    let is_left_out = |line: &&str| {
        let line = Span::of(text, line);
        let next = spans.get(spans.partition_point(|span| span.end < line.start));
        next.is_some_and(|span| span.meets(line))
    };
    let mut kept = Vec::new();
    for Region { content, lines } in regions {
        for lines in lines.split(is_left_out).filter(|lines| !lines.is_empty()) {
            let lines = lines.to_vec();
            kept.push(Region { content, lines });
        }
    }
    kept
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
        let both_text =
            |a: &Block, b: &Block| a.kind == BlockKind::Text && b.kind == BlockKind::Text;
        for run in outline.blocks.chunk_by(both_text) {
            let lines = &outline.lines[run[0].lines.start..run[run.len() - 1].lines.end];
            match run[0].kind {
                BlockKind::Text => self.prose(lines),
                BlockKind::Fence { label } => match fence_content(label.slice(self.text)) {
                    Some(Content::Plain) => self.plain(lines),
                    Some(content) => self.push(content, lines),
                    None => {}
                },
                _ => {}
            }
        }
    }

    /// A quoted prompt or a hook's text may hold fences of its own. Fences inside those are not looked for.
    fn plain(&mut self, lines: &[Span]) {
        if !has_fence_marks(self.text, lines) {
            return self.push(Content::Plain, lines);
        }
        let inner = Outline::read(self.text, lines.to_vec());
        let edges = message_edges(self.text, &inner);
        let mut done = 0;
        for block in &inner.blocks {
            let BlockKind::Fence { label } = block.kind else {
                continue;
            };
            // A fence inside a message is part of a value.
            if is_in_message(&edges, block.span.start) {
                continue;
            }
            self.push(Content::Plain, &lines[done..block.lines.start - 1]);
            if let Some(content) = fence_content(label.slice(self.text)) {
                self.push(content, inner.lines_of(block));
            }
            done = lines.partition_point(|line| line.start <= block.span.end);
        }
        self.push(Content::Plain, &lines[done..]);
    }

    /// Inside an unfenced message, `- item` and `1. entry` are the message's own text, not a list's prefix.
    fn prose(&mut self, lines: &[Span]) {
        let text = self.text;
        let whole = lines[0].to(lines[lines.len() - 1]).slice(text);
        let delimiters = dialect::all_delimiters();
        if !delimiters.iter().any(|words| whole.contains(words.sign)) {
            return self.push(Content::Prose, lines);
        }
        let mut restored = Vec::with_capacity(lines.len());
        // The width of the prefix on the first line of the message that is open.
        let mut message_prefix = None;
        for mut line in lines.iter().copied() {
            let content = line.slice(text);
            let edge = delimiters
                .iter()
                .find_map(|words| words.likely_edge(content));
            if edge == Some(Edge::Opening) {
                let prefix = prefix_of(text, line).slice(text);
                message_prefix = Some(prefix.trim_start_matches('\u{feff}').len());
            } else if let Some(width) = message_prefix {
                line = with_own_prefix(text, line, width);
            }
            if edge == Some(Edge::Closing) {
                message_prefix = None;
            }
            restored.push(line.slice(text));
        }
        self.found.push(Region {
            content: Content::Prose,
            lines: restored,
        });
    }
}

/// `None` for another language.
fn fence_content(label: &str) -> Option<Content> {
    if is_plain_label(label) {
        return Some(Content::Plain);
    }
    if ["json", "jsonl", "jsonc"]
        .iter()
        .any(|json| json.eq_ignore_ascii_case(label))
    {
        return Some(Content::Json);
    }
    Dialect::from_id(label).map(Content::Dialect)
}

/// A quick test, which spares most text a second reading as Markdown.
fn has_fence_marks(text: &str, lines: &[Span]) -> bool {
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else {
        return false;
    };
    let whole = first.to(*last).slice(text);
    memchr::memchr2_iter(b'`', b'~', whole.as_bytes())
        .any(|at| whole[at..].starts_with("```") || whole[at..].starts_with("~~~"))
}

/// The quote marks, list marker and indentation that the outline took off `line`.
fn prefix_of(text: &str, line: Span) -> Span {
    let line_end_above = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..line.start]);
    Span::new(line_end_above.map_or(0, |at| at + 1), line.start)
}

/// `line` with all of its prefix after the first `width` bytes, if those only quote and indent.
fn with_own_prefix(text: &str, line: Span, width: usize) -> Span {
    let prefix = prefix_of(text, line);
    let start = prefix.end.min(prefix.start + width);
    match text.get(prefix.start..start) {
        Some(shared) if shared.chars().all(|c| c == '>' || c.is_whitespace()) => {
            Span::new(start, line.end)
        }
        _ => line,
    }
}

/// The offsets of the lines outside fences that open or close a message.
fn message_edges(text: &str, outline: &Outline) -> Vec<(usize, Edge)> {
    let delimiters = dialect::all_delimiters();
    let mut edges = Vec::new();
    for block in &outline.blocks {
        if matches!(block.kind, BlockKind::Fence { .. }) {
            continue;
        }
        for line in outline.lines_of(block) {
            let content = line.slice(text);
            if let Some(edge) = delimiters.iter().find_map(|words| words.edge(content)) {
                edges.push((line.start, edge));
            }
        }
    }
    edges
}

fn is_in_message(edges: &[(usize, Edge)], offset: usize) -> bool {
    let (above, below) = edges.split_at(edges.partition_point(|(at, _)| *at < offset));
    matches!(above.last(), Some((_, Edge::Opening)))
        && matches!(below.first(), Some((_, Edge::Closing)))
}
