//! `liacl: ignore` comments, and the text that each one silences.

use super::comments::{block_after, comment_body, html_comments};
use crate::base::markdown::{IndentedCode, Outline};
use crate::base::text::Span;
use crate::dialect::facts::Message;
use crate::document::kind::FileKind;
use crate::document::regions::{Content, Region};

#[derive(Debug)]
pub struct Suppression {
    /// The text that is silenced.
    pub span: Span,
    /// In lower case. Empty for every rule.
    pub rules: Vec<String>,
    /// Where the comment names them.
    pub names: Vec<Span>,
}

pub fn suppressions(
    text: &str,
    kind: FileKind,
    outline: &Outline,
    indented_code: &IndentedCode,
    regions: &[Region],
    messages: &[Message],
) -> Vec<Suppression> {
    if memchr::memmem::find(text.as_bytes(), b"liacl:").is_none() {
        return Vec::new();
    }
    let is_snippet = matches!(kind, FileKind::Snippet | FileKind::Answer);
    let mut found = Vec::new();
    if kind == FileKind::Markdown || is_snippet {
        found = in_html_comments(text, outline, indented_code, messages);
    }
    for region in regions {
        let allows_ignore_file = match region.content {
            Content::Dialect(_) => true,
            Content::Plain => is_snippet,
            Content::Prose | Content::Json => continue,
        };
        for (comment, next_line) in hash_comments(text, region) {
            let span = match comment.reach {
                Reach::Next => widen_to_messages(next_line, messages),
                Reach::File if allows_ignore_file => region.span(text),
                Reach::File => continue,
            };
            found.push(comment.silencing(text, span));
        }
    }
    found
}

fn in_html_comments(
    text: &str,
    outline: &Outline,
    indented_code: &IndentedCode,
    messages: &[Message],
) -> Vec<Suppression> {
    let mut found = Vec::new();
    // Comments in a row share one next block. Looking for it once keeps the time linear.
    let mut next_block = Span::default();
    for span in html_comments(text, outline) {
        let body = comment_body(span.slice(text));
        let Some(comment) = body.and_then(|body| IgnoreComment::parse(text, body)) else {
            continue;
        };
        if next_block.start < span.end {
            next_block = match block_after(text, outline, span.end) {
                Some(block) => widen_to_messages(block, messages),
                None => Span::empty(text.len()),
            };
        }
        let silenced = match (indented_code.around(text, outline, span), comment.reach) {
            // A comment in indented code is an example, which reaches no further than that code.
            (Some(code), _) => code.trim(text),
            (None, Reach::File) => Span::new(0, text.len()),
            (None, Reach::Next) => next_block,
        };
        found.push(comment.silencing(text, silenced));
    }
    found
}

/// The `# liacl: ignore` lines of a region, last first. Each comes with the next line below it
/// that is no comment.
fn hash_comments(text: &str, region: &Region) -> Vec<(IgnoreComment, Span)> {
    let mut found = Vec::new();
    let mut next_line = Span::empty(region.span(text).end);
    for line in region.lines.iter().rev().map(|line| line.trim()) {
        if let Some(body) = line.strip_prefix('#') {
            if let Some(comment) = IgnoreComment::parse(text, body) {
                found.push((comment, next_line));
            }
        } else if !line.is_empty() {
            next_line = Span::of(text, line);
        }
    }
    found
}

/// A block or line that starts a message is silenced with all of that message.
fn widen_to_messages(span: Span, messages: &[Message]) -> Span {
    let mut widened = span;
    let ended_before = messages.partition_point(|message| message.span.end < span.start);
    if let Some(first) = messages.get(ended_before) {
        widened.start = span.start.min(first.span.start);
    }
    let started = messages.partition_point(|message| message.span.start <= span.end);
    if let Some(last) = messages[..started].last() {
        widened.end = span.end.max(last.span.end);
    }
    widened
}

/// `liacl: ignore rule, rule -- reason`
struct IgnoreComment {
    reach: Reach,
    rule_names: Vec<Span>,
}

#[derive(Clone, Copy)]
enum Reach {
    /// `ignore`: the next block or line.
    Next,
    /// `ignore-file`: the whole file, or the whole fence that a `#` comment stands in.
    File,
}

impl IgnoreComment {
    /// `body` is a slice of `text`.
    fn parse(text: &str, body: &str) -> Option<Self> {
        let command = body.trim_start().strip_prefix("liacl:")?;
        let rest = command.trim_start().strip_prefix("ignore")?;
        let (reach, rest) = match rest.strip_prefix("-file") {
            Some(rest) => (Reach::File, rest),
            None => (Reach::Next, rest),
        };
        if rest.starts_with(|c: char| !c.is_whitespace()) {
            return None;
        }
        let rule_names = rest
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|name| !name.is_empty())
            .take_while(|name| *name != "--")
            .map(|name| Span::of(text, name))
            .collect();
        Some(Self { reach, rule_names })
    }

    fn silencing(self, text: &str, span: Span) -> Suppression {
        let names = self.rule_names;
        let rules = names
            .iter()
            .map(|name| name.slice(text).to_ascii_lowercase())
            .collect();
        Suppression { span, rules, names }
    }
}
