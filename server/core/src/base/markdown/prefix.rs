//! The quote marks, list markers and indentation at the start of a line.

/// A line split into its quote and list prefixes and its content.
pub struct Prefix<'a> {
    pub quotes: usize,
    /// The column, after the quote marks, where the content of the line's list item starts.
    pub item_indent: usize,
    pub content: &'a str,
}

impl<'a> Prefix<'a> {
    /// `open_item` is the `item_indent` of the line above.
    pub fn of(line: &'a str, open_item: usize) -> Self {
        let mut prefix = Self {
            quotes: 0,
            item_indent: 0,
            content: line,
        };
        // Most lines.
        if is_plain(line) {
            return prefix;
        }
        // Most others start a simple list item.
        if let Some(rest) = line.strip_prefix("- ")
            && !rest.is_empty()
            && is_plain(rest)
        {
            prefix.item_indent = 2;
            prefix.content = rest;
            return prefix;
        }
        while !is_plain(prefix.content.trim_ascii_start()) {
            if let Some(rest) = strip_quote(prefix.content) {
                prefix.quotes += 1;
                prefix.item_indent = 0;
                prefix.content = rest;
            } else if let Some(rest) = strip_list_marker(prefix.content) {
                let marker = &prefix.content[..prefix.content.len() - rest.len()];
                prefix.item_indent += marker.chars().map(columns).sum::<usize>();
                prefix.content = rest;
            } else {
                break;
            }
        }
        if prefix.item_indent == 0 {
            prefix.item_indent = open_item.min(indentation(prefix.content));
            prefix.content = unindent(prefix.content, prefix.item_indent);
        }
        prefix
    }
}

/// A quick test for text that starts with no space, quote mark or list marker.
fn is_plain(text: &str) -> bool {
    matches!(text.as_bytes(), [] | [b'a'..=b'z' | b'A'..=b'Z' | b'#' | b'|' | b'`' | b'[', ..] | [b'*', b'*', ..])
}

/// Whether a whole line stands in a block quote.
pub fn is_quoted(line: &str) -> bool {
    Prefix::of(line, 0).quotes > 0
}

pub fn strip_quote(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('>')?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

/// The text of a list item, if `line` starts one.
pub fn strip_list_marker(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let digits = line.bytes().take(9).take_while(u8::is_ascii_digit).count();
    let rest = if digits == 0 {
        line.strip_prefix(['-', '*', '+', '•'])?
    } else {
        line[digits..].strip_prefix(['.', ')'])?
    };
    rest.starts_with(char::is_whitespace)
        .then(|| rest.trim_start())
}

fn columns(c: char) -> usize {
    if c == '\t' { 4 } else { 1 }
}

pub fn indentation(line: &str) -> usize {
    line.chars()
        .take_while(|c| c.is_whitespace())
        .map(columns)
        .sum()
}

/// `line` without up to `most` columns of indentation.
pub fn unindent(line: &str, most: usize) -> &str {
    let mut rest = line;
    let mut removed = 0;
    while removed < most
        && let Some(c) = rest.chars().next()
        && c.is_whitespace()
    {
        removed += columns(c);
        rest = &rest[c.len_utf8()..];
    }
    rest
}
