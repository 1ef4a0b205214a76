//! The markers around a pasted reference card.

use super::comments::comment_body;
use crate::base::markdown::{BlockKind, IndentedCode, Outline};
use crate::base::text::Span;

pub const CARD_START: &str = "<!-- liacl:card -->";
pub const CARD_END: &str = "<!-- /liacl:card -->";

/// A pasted reference card.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    pub marker: Span,
    /// The text between the two markers.
    pub inside: Span,
}

pub fn cards(text: &str, outline: &Outline, indented_code: &IndentedCode) -> Vec<Card> {
    let mut cards = Vec::new();
    let mut open_marker = None;
    for block in &outline.blocks {
        if block.kind != BlockKind::Comment {
            continue;
        }
        let line = outline.lines_of(block)[0].trim(text);
        let Some(body) = comment_body(line.slice(text)) else {
            continue;
        };
        if is_marker(body, "liacl:card") && indented_code.around(text, outline, line).is_none() {
            open_marker = Some(line);
        } else if is_marker(body, "/liacl:card")
            && let Some(marker) = open_marker.take()
        {
            let inside = Span::new(marker.end, line.start);
            cards.push(Card { marker, inside });
        }
    }
    cards
}

/// Whether a comment's body is `marker`, however it is spaced.
fn is_marker(body: &str, marker: &str) -> bool {
    let visible = body.chars().filter(|c| !c.is_whitespace());
    visible.eq(marker.chars())
}
