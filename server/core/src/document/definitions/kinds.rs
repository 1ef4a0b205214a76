//! What the words around a definition say about its kind.

use crate::base::text::Span;
use crate::dialect::dress::unwrap;
use crate::schema::Kind;

/// A title is short. The cap keeps many definitions under one huge heading linear.
const MAX_TITLE_BYTES: usize = 200;
const MAX_TITLE_WORDS: usize = 4;
const MAX_EXTENSION_BYTES: usize = 10;

/// The kind that the last kind word of a heading, comment or table header names.
pub fn named_in(title: &str) -> Option<Kind> {
    let title = &title[..title.floor_char_boundary(MAX_TITLE_BYTES)];
    // Splitting at all but ASCII letters is quick. Only a match is checked for other letters.
    for word in title.rsplit(|c: char| !c.is_ascii_alphanumeric()) {
        if let Some(kind) = named_by(word)
            && stands_alone(title, word)
        {
            return Some(kind);
        }
    }
    None
}

/// The kind that a title lists: "Roles" or "Error codes (ours)", but not "Error handling".
pub fn listed_under(title: &str) -> Option<Kind> {
    let title = &title[..title.floor_char_boundary(MAX_TITLE_BYTES)];
    let subject = title.split('(').next().unwrap_or(title);
    let is_general = |word: &&str| {
        let general = [
            "",
            "codes",
            "code",
            "shortcodes",
            "names",
            "list",
            "values",
            "abbreviations",
        ];
        general.iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    let last = subject
        .rsplit(|c: char| !c.is_alphanumeric())
        .find(|word| !is_general(word))?;
    named_by(last)
}

/// The words of a line that is a title though no heading: `**Roles**` or `Roles:`.
pub fn title(line: &str) -> Option<&str> {
    let before_colon = line.strip_suffix(':');
    let bold = unwrap(before_colon.unwrap_or(line))
        .filter(|_| line.starts_with("**") || line.starts_with("__"));
    let words = bold.or(before_colon.filter(|words| words.starts_with(char::is_uppercase)))?;
    let is_short = words.split_whitespace().nth(MAX_TITLE_WORDS).is_none();
    (is_short && !words.contains('=')).then_some(words)
}

fn named_by(word: &str) -> Option<Kind> {
    // The lengths of the words below.
    if !(4..=10).contains(&word.len()) {
        return None;
    }
    let kind = match word.to_ascii_lowercase().as_str() {
        "operation" | "operations" | "verb" | "verbs" => Kind::Operation,
        "domain" | "domains" => Kind::Domain,
        "role" | "roles" | "agent" | "agents" => Kind::Role,
        "error" | "errors" => Kind::Error,
        "state" | "states" | "status" | "statuses" => Kind::State,
        "type" | "types" => Kind::Type,
        "prefix" | "prefixes" | "pointer" | "pointers" => Kind::Prefix,
        "file" | "files" | "path" | "paths" => Kind::File,
        "entity" | "entities" | "shortcut" | "shortcuts" => Kind::Entity,
        _ => return None,
    };
    Some(kind)
}

/// False for "files" in "défiles". `word` is a slice of `title`.
fn stands_alone(title: &str, word: &str) -> bool {
    let Span { start, end } = Span::of(title, word);
    !title[..start].ends_with(char::is_alphanumeric)
        && !title[end..].starts_with(char::is_alphanumeric)
}

/// `cart.ts`, `src/pay/` or `.env`, perhaps with a remark after it.
pub fn looks_like_path(meaning: &str) -> bool {
    let (word, rest) = meaning
        .split_once(char::is_whitespace)
        .unwrap_or((meaning, ""));
    let word = word.trim_matches('`');
    let is_phrase = rest.trim_start().starts_with(char::is_alphabetic);
    if is_phrase || word.contains("://") {
        return false;
    }
    let has_folder =
        word.ends_with('/') || (word.contains('/') && !word.starts_with(char::is_uppercase));
    has_folder || has_extension(word)
}

fn has_extension(word: &str) -> bool {
    let Some((_, extension)) = word.rsplit_once('.') else {
        return false;
    };
    extension.len() <= MAX_EXTENSION_BYTES
        && extension.starts_with(char::is_lowercase)
        && extension.chars().all(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_word_stands_alone() {
        assert_eq!(named_in("Rôles → files"), Some(Kind::File));
        assert_eq!(named_in("Errors défiles typesé"), Some(Kind::Error));
    }
}
