//! Looks up the keys and markers of formats, however a message spells them.

use rustc_hash::FxHashMap;

#[derive(Debug, Default)]
pub struct Spellings<T> {
    by_folded: FxHashMap<String, T>,
    /// A bit for the first letter of each. It spares most lines of a text their folding.
    initials: u64,
}

impl<T: Default> Spellings<T> {
    pub fn entry(&mut self, word: &str) -> &mut T {
        self.initials |= initial(word);
        self.by_folded.entry(folded(word)).or_default()
    }

    pub fn get(&self, written: &str) -> Option<&T> {
        if self.initials & initial(written) == 0 {
            return None;
        }
        self.by_folded.get(&folded(written))
    }

    pub fn is_empty(&self) -> bool {
        self.by_folded.is_empty()
    }
}

fn initial(word: &str) -> u64 {
    let first = word.trim_start_matches('\\').chars().next();
    let lower = first.and_then(|first| first.to_lowercase().next());
    1 << (u32::from(lower.unwrap_or_default()) % u64::BITS)
}

/// A key or marker without what may vary in it: letter case, escapes, and the sign between two words.
pub fn folded(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut characters = text.chars().filter(|c| *c != '\\').peekable();
    while let Some(character) = characters.next() {
        let joins_words = matches!(character, '_' | '-')
            && result.ends_with(char::is_alphanumeric)
            && characters.peek().is_some_and(|next| next.is_alphanumeric());
        if joins_words || character.is_whitespace() {
            result.extend((!result.ends_with(' ')).then_some(' '));
        } else if character.is_ascii() {
            result.push(character.to_ascii_lowercase());
        } else {
            result.extend(character.to_lowercase());
        }
    }
    result
}
