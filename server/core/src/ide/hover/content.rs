//! The text of a hover, as plain text and as Markdown.

use crate::base::text::Span;

pub struct Hover {
    pub span: Span,
    pub(super) paragraphs: Vec<Paragraph>,
}

pub(super) enum Paragraph {
    Term {
        word: String,
        meaning: String,
    },
    Text(String),
    /// A remark of less weight.
    Aside(String),
    /// Text that keeps its lines and signs.
    Verbatim(String),
}

impl Hover {
    pub(super) fn new(span: Span, paragraphs: Vec<Paragraph>) -> Self {
        Self { span, paragraphs }
    }

    pub fn plain(&self) -> String {
        self.render(Paragraph::plain)
    }

    /// A user's text cannot become a link, an image or HTML here.
    pub fn markdown(&self) -> String {
        self.render(Paragraph::markdown)
    }

    fn render(&self, render_paragraph: fn(&Paragraph) -> String) -> String {
        let paragraphs: Vec<String> = self.paragraphs.iter().map(render_paragraph).collect();
        paragraphs.join("\n\n")
    }
}

impl Paragraph {
    pub(super) fn term(word: &str, meaning: &str) -> Self {
        Self::Term {
            word: word.into(),
            meaning: meaning.into(),
        }
    }

    fn plain(&self) -> String {
        match self {
            Self::Term { word, meaning } => format!("{word}: {meaning}"),
            Self::Text(text) | Self::Aside(text) | Self::Verbatim(text) => text.clone(),
        }
    }

    fn markdown(&self) -> String {
        match self {
            Self::Term { word, meaning } => format!("{} **{}**", code_span(word), escaped(meaning)),
            Self::Text(text) => escaped(text),
            Self::Aside(text) => format!("*{}*", escaped(text)),
            Self::Verbatim(text) => {
                let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
                format!("{fence}text\n{text}\n{fence}")
            }
        }
    }
}

/// Words that could be markup go into code spans: some editors show a backslash escape as it is.
fn escaped(text: &str) -> String {
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        if could_be_markup(word) {
            words.push(code_span(word));
        } else {
            words.push(word.to_owned());
        }
    }
    words.join(" ")
}

fn could_be_markup(word: &str) -> bool {
    let has_sign = word.contains(['\\', '`', '*', '[', ']', '<', '&', '~', '$']);
    let is_link = word.contains("://") || word.contains("www.");
    has_sign || is_link || has_loose_underscore(word)
}

/// A single `_` between two letters or digits never marks emphasis. Any other may.
fn has_loose_underscore(word: &str) -> bool {
    let mut gaps = word.split(char::is_alphanumeric);
    word.starts_with('_') || word.ends_with('_') || gaps.any(|gap| gap.contains('_') && gap != "_")
}

fn code_span(text: &str) -> String {
    let ticks = "`".repeat(longest_backtick_run(text) + 1);
    let padding = if text.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
