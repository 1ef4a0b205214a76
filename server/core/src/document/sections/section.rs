//! One section, and what it is called.

use crate::base::markdown::plain_text;
use crate::base::text::Span;

/// A longer tag is shown without its attributes.
const MAX_TAG_BYTES: usize = 48;
const SAMPLE_WORDS: [&str; 3] = ["example", "sample", "template"];

#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub kind: SectionKind,
    /// A heading's text, or a tag's name.
    pub name: Span,
    /// The line that opens it.
    pub line: Span,
    /// From the start of that line, with its subsections and any closing tag.
    pub span: Span,
    /// The number of sections around it. The depth is bounded, so it is safe to recurse.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    Heading { level: usize },
    Tag { opening: Span },
}

impl Section {
    pub fn is_tag(&self) -> bool {
        matches!(self.kind, SectionKind::Tag { .. })
    }

    pub fn is_sample(&self, text: &str) -> bool {
        self.is_tag() && is_sample_name(self.name.slice(text))
    }

    /// As a reader knows it: "Testing", or "<testing>".
    pub fn title(&self, text: &str) -> String {
        let name = self.name.slice(text);
        match self.kind {
            SectionKind::Heading { .. } => plain_text(name),
            SectionKind::Tag { opening } if opening.len() > MAX_TAG_BYTES => format!("<{name}>"),
            SectionKind::Tag { opening } => opening.slice(text).to_owned(),
        }
    }
}

/// Whether a tag of this name illustrates the text before it.
pub(super) fn is_sample_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    SAMPLE_WORDS.iter().any(|word| name.contains(word))
}
