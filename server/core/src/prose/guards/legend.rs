//! Markup to which a document gives a meaning: "required fields are in bold".

use crate::base::text;

/// Emoji that stand for no status, unless the text says so.
pub const DECORATIVE_EMOJI: [char; 9] = ['🎉', '🚀', '✨', '🙌', '😊', '🙂', '😀', '🙏', '💪'];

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
    /// Takes note of the markup that one block of prose speaks of.
    pub fn add(&mut self, block: &str) {
        // It has to read the same after its articles are cut.
        let written = block.to_ascii_lowercase().replace(" the ", " ");
        self.bold |=
            text::words(&written).any(|word| BOLD.contains(&word)) || written.contains("`**`");
        self.rules |= RULES.iter().any(|name| written.contains(name));
        self.emoji |= written.contains("emoji") || has_emoji_as_word(&written);
    }
}

/// "🚀 marks what has shipped."
fn has_emoji_as_word(block: &str) -> bool {
    let mut parts = block.split(DECORATIVE_EMOJI).skip(1);
    parts.any(|after| {
        after
            .trim_start_matches(' ')
            .starts_with(|c: char| c.is_lowercase() || "=:".contains(c))
    })
}
