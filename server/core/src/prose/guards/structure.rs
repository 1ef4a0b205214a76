//! The last guard of a block: its cuts together must not change what Markdown makes of it.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::prose::segment::inline::parser;

/// True if two texts differ only in their words, their bold and their soft line breaks.
pub fn is_same(before: &str, after: &str) -> bool {
    structure(before).eq(structure(after))
}

fn structure(text: &str) -> impl Iterator<Item = Event<'_>> {
    let mut in_code = false;
    parser(text).filter(move |event| match event {
        Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
            in_code = !in_code;
            true
        }
        Event::Text(_) => in_code,
        Event::SoftBreak | Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => false,
        _ => true,
    })
}
