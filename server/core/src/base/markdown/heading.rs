//! Headings, with `#` marks or underlined.

use pulldown_cmark::{Event, Parser};

use crate::base::text::Span;

#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub level: usize,
    pub title: Span,
    /// The line that holds the title.
    pub line: Span,
}

/// A heading's title as it reads, without emphasis marks, link targets and escapes.
pub fn plain_text(title: &str) -> String {
    let mut plain = String::new();
    for event in Parser::new(&format!("# {title}")) {
        if let Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) = event {
            plain.push_str(&text);
        }
    }
    plain
}

/// The level and the title of a `#` heading.
pub fn atx_heading(line: &str) -> Option<(usize, &str)> {
    let rest = line.trim_start_matches('#');
    let level = line.len() - rest.len();
    if !(1..=6).contains(&level) || rest.starts_with(|c: char| !c.is_whitespace()) {
        return None;
    }
    // Marks at the end close the heading only after a space: "C#" is a title.
    let unclosed = rest.trim_end_matches('#');
    let title = if unclosed.ends_with(char::is_whitespace) {
        unclosed
    } else {
        rest
    };
    Some((level, title.trim()))
}

/// The level of heading that `line` makes of the line above it.
pub fn underline_level(line: &str) -> Option<usize> {
    let is_run_of = |mark: u8| line.len() >= 3 && line.bytes().all(|byte| byte == mark);
    if is_run_of(b'=') {
        Some(1)
    } else if is_run_of(b'-') {
        Some(2)
    } else {
        None
    }
}
