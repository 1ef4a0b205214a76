use crate::base::text::Span;

/// Whose idea of an import is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportSyntax {
    ClaudeCode,
    Gemini,
}

/// `@docs/style.md`
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    /// With the `@`.
    pub span: Span,
}

impl Import {
    /// `word` is a slice of `text` that starts with `@`.
    pub(super) fn of(text: &str, word: &str) -> Self {
        Self {
            span: Span::of(text, word),
        }
    }

    pub fn path(self, text: &str) -> String {
        self.span.slice(text)[1..].replace("\\ ", " ")
    }

    /// Whether it has only spaces, emphasis or punctuation around it, and is no part of a link, tag or label.
    pub fn stands_alone(self, text: &str) -> bool {
        let before = text[..self.span.start].trim_end_matches(['*', '_', '(']);
        let is_joined = before.ends_with(|c: char| !c.is_whitespace() && c != '\u{feff}');
        !is_joined && !text[self.span.end..].starts_with([']', '<', '|'])
    }

    /// Whether this must be a file. Otherwise it could as well be a package, a handle or a file
    /// of one machine.
    pub fn must_exist(self, text: &str) -> bool {
        let path = self.path(text);
        let looks_like_file = path.to_ascii_lowercase().ends_with(".md")
            || path.starts_with("./")
            || path.starts_with("../");
        let is_absolute = path.starts_with(['/', '~', '\\']) || path.contains(':');
        let is_placeholder = path.contains(['{', '$', '<', '*', '[', '…']) || path.contains("...");
        looks_like_file && !is_absolute && !is_placeholder && !path.ends_with('/')
    }
}
