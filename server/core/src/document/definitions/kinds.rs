use crate::base::text::Span;
use crate::schema::Kind;

/// The kind that the last kind word of a heading, comment or table header names.
pub fn named_in(title: &str) -> Option<Kind> {
    // A title is short. The cap keeps many definitions under one huge heading linear.
    let title = &title[..title.floor_char_boundary(200)];
    title
        .rsplit(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| (4..=10).contains(&word.len()))
        .find_map(|word| {
            Some(match word.to_ascii_lowercase().as_str() {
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
            })
            // "défiles" holds no kind word. Asking this of every other letter is slow.
            .filter(|_| {
                let Span { start, end } = Span::of(title, word);
                !title[..start].ends_with(char::is_alphanumeric)
                    && !title[end..].starts_with(char::is_alphanumeric)
            })
        })
}

/// `cart.ts`, `src/pay/` or `.env`, perhaps with a remark after it.
pub fn looks_like_path(meaning: &str) -> bool {
    let (word, remark) = meaning
        .split_once(char::is_whitespace)
        .map_or((meaning, ""), |(word, remark)| (word, remark.trim_start()));
    let word = word.trim_matches('`');
    let is_extension = |text: &str| {
        (1..=10).contains(&text.len())
            && text.starts_with(char::is_lowercase)
            && text.chars().all(char::is_alphanumeric)
    };
    let has_extension = word
        .rsplit_once('.')
        .is_some_and(|(_, extension)| is_extension(extension));
    let has_folder =
        word.contains('/') && !word.starts_with(char::is_uppercase) || word.ends_with('/');
    (has_extension || has_folder)
        && !word.contains("://")
        && !remark.starts_with(char::is_alphabetic)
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
