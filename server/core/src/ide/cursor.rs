//! What stands under the cursor. Hover, navigation and rename all ask here.

use crate::base::text::Span;
use crate::dialect::facts::{Link, Message, Occurrence, Value};
use crate::document::{Document, Import};

/// Several can stand at one place: `mem:notes.md` is a link that starts with a code.
pub struct UnderCursor<'a> {
    pub code: Option<&'a Occurrence>,
    pub link: Option<&'a Link>,
    pub value: Option<&'a Value>,
    pub import: Option<Import>,
    pub message: Option<&'a Message>,
}

pub fn at(document: &Document, offset: usize) -> UnderCursor<'_> {
    let facts = &document.facts;
    // Between two fused words the cursor is on the second. Only past the last is it on the one before.
    let is_on_word = document
        .text
        .get(offset..)
        .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let holds = |span: Span| span.touches(offset) && (offset < span.end || !is_on_word);
    UnderCursor {
        code: document
            .all_codes()
            .filter(|code| holds(code.span))
            .max_by_key(|code| code.span.start),
        link: facts.links.iter().find(|link| holds(link.span)),
        value: facts.values.iter().find(|value| holds(value.span)),
        import: document
            .imports()
            .iter()
            .copied()
            .find(|import| holds(import.span)),
        message: document
            .message_at(offset)
            .or(facts.asides.iter().find(|aside| aside.span.touches(offset))),
    }
}
