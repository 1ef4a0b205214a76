//! The words that might be imports for Claude Code. If none names a file, the Markdown need not be parsed.

use std::collections::BTreeSet;

use super::claude_code::{import_word, path_end};
use super::extent::possible_starts;
use super::import::Import;
use crate::dialect::facts::Message;

/// Where markup can end a run of text in the middle of a word.
const MARKUP: [char; 10] = ['*', '_', '[', ']', '<', '>', '`', '!', '&', '\\'];
/// Past either of these, guessing is no quicker than parsing.
const MAX_GUESSES: usize = 64;
const MAX_WORD_BYTES: usize = 256;

/// Every path that Claude Code could import from `body`, and more, found without parsing it.
/// `None` if that is too many.
pub fn guess_imports(text: &str, body: &str, messages: &[Message]) -> Option<Vec<Import>> {
    let mut words = BTreeSet::new();
    for at in possible_starts(text, body, messages) {
        let rest = &body[at..];
        let word = &rest[..path_end(rest)];
        if word.len() > MAX_WORD_BYTES {
            return None;
        }
        let Some(whole) = import_word(word) else {
            continue;
        };
        words.insert(whole);
        let ends = word.match_indices(MARKUP).map(|(end, _)| end);
        words.extend(ends.filter_map(|end| import_word(&word[..end])));
        if words.len() > MAX_GUESSES {
            return None;
        }
    }
    Some(words.iter().map(|word| Import::of(text, word)).collect())
}

#[cfg(test)]
mod tests {
    use super::super::claude_code::claude_code_imports;
    use super::*;

    #[test]
    fn the_guesses_hold_every_import() {
        let openings = ["", "*", "_", "[", "- ", "# ", "\\(", "<!-- x -->"];
        let pieces = [
            "", ".md", ".", "*", "_", "](x)", "[b](x)", "![b](x)", "<b>", "`b`", "&amp;", "\\ ",
            "#", "\n",
        ];
        let mut found = 0;
        for opening in openings {
            for (first, second) in pieces.iter().flat_map(|a| pieces.map(|b| (a, b))) {
                let text = format!("{opening}@a{first}{second}");
                let guesses = guess_imports(&text, &text, &[]).unwrap();
                for import in claude_code_imports(&text, &text) {
                    assert!(guesses.contains(&import), "{text:?}");
                    found += 1;
                }
            }
        }
        assert!(found > 1000);
    }
}
