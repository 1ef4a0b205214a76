//! The Markdown links of one line.
//!
//! A model follows a link directly under a tag too, where CommonMark sees only HTML. So the line is
//! searched as text.

use super::path::{is_file_name, is_literal};
use crate::base::text::Span;

/// Its spans are in the line.
pub struct Link {
    pub label: Span,
    /// The path that it leads to, if it is one.
    pub path: Option<Span>,
}

/// `code` are the line's code spans.
pub fn links(line: &str, code: &[Span]) -> Vec<Link> {
    if !line.contains(']') {
        return Vec::new();
    }
    let mut links = Vec::from_iter(definition(line));
    let mut from = 0;
    while let Some(length) = line[from..].find("](") {
        let close = from + length;
        let open = line[from..close].rfind('[').map(|at| from + at);
        from = close + 2;
        let Some(open) = open.filter(|_| !is_in_code(close, code)) else {
            continue;
        };
        let target = target(&line[from..]);
        from = Span::of(line, target).end;
        links.push(Link {
            label: Span::new(open + 1, close),
            path: path_of(target).map(|path| Span::of(line, path)),
        });
    }
    links
}

fn is_in_code(offset: usize, code: &[Span]) -> bool {
    let next = code.partition_point(|span| span.end <= offset);
    code.get(next).is_some_and(|span| span.start <= offset)
}

/// `[guide]: docs/guide.md`
fn definition(line: &str) -> Option<Link> {
    let (label, rest) = line.trim_start().strip_prefix('[')?.split_once("]: ")?;
    let rest = rest.trim();
    let target = target(rest);
    let title = rest[Span::of(rest, target).end..].trim_start_matches(['>', ' ']);
    let is_definition = !label.contains(['^', ']']) && (title.is_empty() || title.starts_with('"'));
    is_definition.then(|| Link {
        label: Span::of(line, label),
        path: path_of(target).map(|path| Span::of(line, path)),
    })
}

/// The target that `rest` starts with. It may hold pairs of parentheses.
fn target(rest: &str) -> &str {
    if let Some(inside) = rest.strip_prefix('<') {
        return inside.split('>').next().unwrap_or(inside);
    }
    let mut depth = 0_usize;
    for (at, character) in rest.char_indices() {
        match character {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ')' | ' ' | '\t' => return &rest[..at],
            _ => {}
        }
    }
    rest
}

fn path_of(target: &str) -> Option<&str> {
    // Cursor writes this before a path from the project's root.
    let target = target.strip_prefix("mdc:").unwrap_or(target);
    let path = target.split(['#', '?']).next()?;
    let is_like_path = path.contains('/') || is_file_name(path);
    (is_like_path && is_literal(&path.replace([' ', '%'], "_"))).then_some(path)
}
