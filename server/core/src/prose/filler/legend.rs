//! Markup to which a document gives a meaning: "required fields are in bold".

use crate::base::text;
use crate::document::Document;

/// Emoji that stand for no status, unless the text says so.
pub const CONFETTI: [char; 9] = ['🎉', '🚀', '✨', '🙌', '😊', '🙂', '😀', '🙏', '💪'];

const BOLD: &[&str] = &[
    "bold",
    "bolded",
    "boldface",
    "boldfaced",
    "asterisks",
    "stars",
    "starred",
    "emphasized",
    "emphasised",
    "highlighted",
];
const RULES: &[&str] = &[
    "horizontal rule",
    "horizontal line",
    "divider",
    "separator line",
    "dashed line",
    "of dashes",
    "three dashes",
    "below line",
    "above line",
    "below this line",
    "above this line",
    "`---",
];

/// The kinds of markup that a document's prose speaks of.
#[derive(Clone, Copy, Default)]
pub struct Legend {
    pub bold: bool,
    pub rules: bool,
    pub emoji: bool,
}

impl Legend {
    pub fn of(document: &Document) -> Self {
        let mut legend = Self::default();
        for block in document
            .outline
            .blocks
            .iter()
            .filter(|block| block.kind.is_prose())
        {
            let written = document.slice(block.span).to_ascii_lowercase();
            // It has to read the same after its articles are cut.
            let written = written.replace(" the ", " ");
            legend.bold |=
                text::words(&written).any(|word| BOLD.contains(&word)) || written.contains("`**`");
            legend.rules |= RULES.iter().any(|name| written.contains(name));
            legend.emoji |= written.contains("emoji") || has_confetti_as_word(&written);
        }
        legend
    }
}

/// "🚀 marks what has shipped."
fn has_confetti_as_word(block: &str) -> bool {
    let mut parts = block.split(CONFETTI).skip(1);
    parts.any(|after| {
        after
            .trim_start_matches(' ')
            .starts_with(|c: char| c.is_lowercase() || "=:".contains(c))
    })
}
