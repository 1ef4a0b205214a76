//! The HTML comments of a Markdown file.

use crate::base::markdown::{Block, BlockKind, Outline};
use crate::base::text::{Span, code_spans};

/// The text between `<!--` and `-->`.
pub fn comment_body(comment: &str) -> Option<&str> {
    let (body, _) = comment.strip_prefix("<!--")?.split_once("-->")?;
    Some(body)
}

/// Comments that start a line, and those that end a line of running text, in document order.
pub fn html_comments(text: &str, outline: &Outline) -> Vec<Span> {
    let mut comments = Vec::new();
    for block in &outline.blocks {
        let lines = outline.lines_of(block);
        match block.kind {
            BlockKind::Comment => comments.push(lines[0].to(block.span).trim(text)),
            BlockKind::Text => {
                comments.extend(lines.iter().filter_map(|line| final_comment(text, *line)));
            }
            _ => {}
        }
    }
    comments
}

/// The comment that ends `line`, unless it starts in a code span.
fn final_comment(text: &str, line: Span) -> Option<Span> {
    let line = line.slice(text).trim_end();
    if !line.ends_with("-->") {
        return None;
    }
    let start = line.rfind("<!--")?;
    if code_spans(line).iter().any(|code| code.touches(start)) {
        return None;
    }
    Some(Span::of(text, &line[start..]))
}

/// The block after the comment that ends at `comment_end`, as a Markdown reader sees it: a list
/// with all that is nested in it, or a tag with its fence.
pub fn block_after(text: &str, outline: &Outline, comment_end: usize) -> Option<Span> {
    let blocks = &outline.blocks;
    let below = &blocks[blocks.partition_point(|block| block.span.start < comment_end)..];
    let first_index = below
        .iter()
        .position(|block| block.kind != BlockKind::Comment)?;
    let (first, rest) = below[first_index..].split_first()?;

    if let Some(next) = rest.first()
        && matches!(next.kind, BlockKind::Fence { .. })
        && is_tag(text, first)
    {
        return Some(first.span.to(next.span));
    }

    let comment_is_in_list = outline
        .block_at(comment_end)
        .is_some_and(|comment| comment.nested && comment.span != first.span);
    let starts_list = first.kind == BlockKind::Text && first.nested && !comment_is_in_list;
    if !starts_list {
        return Some(first.span);
    }
    let last = rest.iter().take_while(|block| block.nested).last();
    Some(first.span.to(last.unwrap_or(first).span))
}

/// What a comment right above `first` would govern.
pub fn block_from(text: &str, outline: &Outline, first: &Block) -> Span {
    if first.kind == BlockKind::Comment {
        return first.span;
    }
    block_after(text, outline, first.span.start).unwrap_or(first.span)
}

/// A line by itself such as `<example>`.
fn is_tag(text: &str, block: &Block) -> bool {
    block.kind == BlockKind::Text
        && block.lines.len() == 1
        && block.span.slice(text).trim_start().starts_with('<')
}
