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
    let rest = document.text.get(offset..).unwrap_or_default();
    let word_follows = rest.starts_with(char::is_alphanumeric);
    let holds = |span: Span| span.touches(offset) && (offset < span.end || !word_follows);

    let codes = document.all_codes().filter(|code| holds(code.span));
    let import = document.mentions().iter().find(|import| holds(import.span));
    let aside = facts.asides.iter().find(|aside| aside.span.touches(offset));
    UnderCursor {
        code: codes.max_by_key(|code| code.span.start),
        link: facts.links.iter().find(|link| holds(link.span)),
        value: facts.values.iter().find(|value| holds(value.span)),
        import: import.copied(),
        message: document.message_at(offset).or(aside),
    }
}
