//! A message with the route and the comments that stand around it.

use super::tree::{Route, Tree};
use crate::base::text::Span;
use crate::dialect::MessageView;
use crate::dialect::facts::Message;

pub fn source(view: MessageView) -> String {
    let mut source = match inherited_route(view.message) {
        Some(route) => format!(
            "{} -> {}: ",
            view.slice(route.sender),
            view.slice(route.receivers)
        ),
        None => String::with_capacity(view.message.span.len()),
    };
    for (index, line) in view.message.lines().iter().enumerate() {
        let line_break = if index > 0 { "\n" } else { "" };
        source.extend([
            line_break,
            with_comment(view.document, *line).slice(view.document),
        ]);
    }
    source
}

/// The route that a message stands under, if it has none of its own.
pub fn inherited_route(message: &Message) -> Option<Route> {
    let route = message.tree::<Tree>().route?;
    (route.sender.start() < message.span.start).then_some(route)
}

/// A line of a message, with the comment that ends it.
pub fn with_comment(text: &str, line: Span) -> Span {
    let after = &text[line.end..];
    let after_spaces =
        after.trim_start_matches(|c: char| c.is_whitespace() && c != '\n' && c != '\r');
    if !after_spaces.starts_with('#') || after_spaces.len() == after.len() {
        return line;
    }
    let comment = after.split(['\n', '\r']).next().unwrap_or_default();
    Span::new(line.start, line.end + comment.trim_end().len())
}
