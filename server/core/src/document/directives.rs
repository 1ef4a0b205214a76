//! Comments addressed to us: suppressions, and the markers around a pasted card.

use super::regions::{Content, Region};
use super::{FileKind, prose_lines};
use crate::base::markdown::{Block, BlockKind, IndentedCode, Outline};
use crate::base::text::{Span, code_spans};
use crate::dialect::facts::Message;

pub const CARD_START: &str = "<!-- liacl:card -->";
pub const CARD_END: &str = "<!-- /liacl:card -->";

#[derive(Debug)]
pub struct Suppression {
    pub span: Span,
    /// In lower case. Empty for every rule.
    pub rules: Vec<String>,
    /// Where the comment names them.
    pub names: Vec<Span>,
}

impl Suppression {
    fn new(text: &str, span: Span, names: Vec<Span>) -> Self {
        Self {
            span,
            rules: names
                .iter()
                .map(|name| name.slice(text).to_ascii_lowercase())
                .collect(),
            names,
        }
    }
}

/// A pasted reference card.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    pub marker: Span,
    /// The text between the two markers.
    pub inside: Span,
}

pub fn cards(text: &str, outline: &Outline, indented_code: &IndentedCode) -> Vec<Card> {
    let comments = outline
        .blocks
        .iter()
        .filter(|block| block.kind == BlockKind::Comment);
    let mut cards = Vec::new();
    let mut open = None;
    for line in comments.map(|block| outline.lines_of(block)[0].trim(text)) {
        match inside_comment(line.slice(text))
            .map(|words| words.replace(char::is_whitespace, ""))
            .as_deref()
        {
            Some("liacl:card") if indented_code.around(text, outline, line).is_none() => {
                open = Some(line)
            }
            Some("/liacl:card") => cards.extend(open.take().map(|marker| Card {
                marker,
                inside: Span::new(marker.end, line.start),
            })),
            _ => {}
        }
    }
    cards
}

fn inside_comment(comment: &str) -> Option<&str> {
    Some(comment.strip_prefix("<!--")?.split_once("-->")?.0)
}

/// Whether `words` silence the whole file, and which rules. A reason may follow ` -- `.
fn parse(text: &str, words: &str) -> Option<(bool, Vec<Span>)> {
    let rest = words
        .trim_start()
        .strip_prefix("liacl:")?
        .trim_start()
        .strip_prefix("ignore")?;
    let (whole_file, rest) = rest
        .strip_prefix("-file")
        .map_or((false, rest), |rest| (true, rest));
    let names = rest
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|name| !name.is_empty());
    let rules = names
        .take_while(|name| *name != "--")
        .map(|name| Span::of(text, name))
        .collect();
    (!rest.starts_with(|c: char| !c.is_whitespace())).then_some((whole_file, rules))
}

pub fn suppressions(
    text: &str,
    kind: FileKind,
    outline: &Outline,
    indented_code: &IndentedCode,
    regions: &[Region],
    messages: &[Message],
) -> Vec<Suppression> {
    let mut found = Vec::new();
    if memchr::memmem::find(text.as_bytes(), b"liacl:").is_none() {
        return found;
    }
    let everything = Span::new(0, text.len());
    // A block or line that starts a message is silenced with all of that message.
    let with_messages = |span: Span| {
        let last =
            messages[..messages.partition_point(|message| message.span.start <= span.end)].last();
        let first = messages.get(messages.partition_point(|message| message.span.end < span.start));
        Span::new(
            first.map_or(span.start, |first| first.span.start.min(span.start)),
            last.map_or(span.end, |last| last.span.end.max(span.end)),
        )
    };
    let is_snippet = matches!(kind, FileKind::Snippet | FileKind::Answer);
    if kind == FileKind::Markdown || is_snippet {
        let mut target = Span::default();
        for comment in html_comments(text, outline) {
            let Some((whole_file, rules)) =
                inside_comment(comment.slice(text)).and_then(|words| parse(text, words))
            else {
                continue;
            };
            if target.start < comment.end {
                target = next_block(text, outline, comment.end)
                    .map_or(Span::empty(text.len()), with_messages);
            }
            let span = match indented_code.around(text, outline, comment) {
                None if whole_file => everything,
                None => target,
                // A comment in indented code is an example, which reaches no further than that code.
                Some(code) => code.trim(text),
            };
            found.push(Suppression::new(text, span, rules));
        }
    }
    for region in regions
        .iter()
        .filter(|region| matches!(region.content, Content::Dialect(_) | Content::Plain))
    {
        let whole = region.span(text);
        let mut below = Span::empty(whole.end);
        for line in region
            .lines
            .iter()
            .rev()
            .map(|line| line.trim())
            .filter(|line| !line.is_empty())
        {
            match line.strip_prefix('#').map(|words| parse(text, words)) {
                None => below = Span::of(text, line),
                Some(Some((true, _))) if region.content == Content::Plain && !is_snippet => {}
                Some(Some((whole_file, rules))) => found.push(Suppression::new(
                    text,
                    if whole_file {
                        whole
                    } else {
                        with_messages(below)
                    },
                    rules,
                )),
                Some(None) => {}
            }
        }
    }
    found
}

/// Comments that start a line, and those in running text outside code spans.
fn html_comments(text: &str, outline: &Outline) -> Vec<Span> {
    let blocks = outline
        .blocks
        .iter()
        .filter(|block| block.kind == BlockKind::Comment);
    let mut comments: Vec<Span> = blocks
        .map(|block| outline.lines_of(block)[0].to(block.span).trim(text))
        .collect();
    for line in prose_lines(outline, false)
        .map(|line| line.slice(text))
        .filter(|line| line.ends_with("-->"))
    {
        let start = line
            .rfind("<!--")
            .filter(|&start| !code_spans(line).iter().any(|code| code.touches(start)));
        comments.extend(start.map(|start| Span::of(text, &line[start..])));
    }
    comments.sort();
    comments
}

/// The next block as Markdown sees it: a list with all that is nested in it, or a tag with its fence.
fn next_block(text: &str, outline: &Outline, after: usize) -> Option<Span> {
    let rest = &outline.blocks[outline
        .blocks
        .partition_point(|block| block.span.start < after)..];
    let in_list = outline
        .block_at(after)
        .is_some_and(|comment| comment.nested);
    let (first, rest) = rest[rest
        .iter()
        .position(|block| block.kind != BlockKind::Comment)?..]
        .split_first()?;
    let is_tag = first.kind == BlockKind::Text
        && first.lines.len() == 1
        && first.span.trim(text).slice(text).starts_with('<');
    let is_list = first.kind == BlockKind::Text && first.nested && !in_list;
    let last = match rest.first() {
        Some(
            fence @ Block {
                kind: BlockKind::Fence { .. },
                ..
            },
        ) if is_tag => Some(fence),
        _ => rest
            .iter()
            .take_while(|block| is_list && block.nested)
            .last(),
    };
    Some(first.span.to(last.unwrap_or(first).span))
}
