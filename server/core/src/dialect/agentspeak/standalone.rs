//! A message with the route and the comments that stand around it.

use super::head;
use crate::base::text::Span;
use crate::dialect::facts::Message;

pub fn source(text: &str, message: &Message) -> String {
    let lines: Vec<&str> = message
        .lines
        .iter()
        .map(|line| with_comment(text, *line))
        .collect();
    inherited_route(text, message).unwrap_or_default() + &lines.join("\n")
}

/// The route that a message stands under, if it has none of its own, as it would start the message.
pub fn inherited_route(text: &str, message: &Message) -> Option<String> {
    let sender = message.sender?;
    if sender.start >= message.span.start {
        return None;
    }
    let (route, _) = head::route(&text[sender.start..message.span.start])?;
    Some(format!("{} -> {}: ", route.sender, route.receivers))
}

/// A line of a message, with the comment that ends it.
fn with_comment(text: &str, line: Span) -> &str {
    let after = &text[line.end..];
    let after_spaces =
        after.trim_start_matches(|c: char| c.is_whitespace() && c != '\n' && c != '\r');
    let has_comment = after_spaces.starts_with('#') && after_spaces.len() < after.len();
    if !has_comment {
        return line.slice(text);
    }
    let comment = after.split(['\n', '\r']).next().unwrap_or_default();
    Span::new(line.start, line.end + comment.trim_end().len()).slice(text)
}
