//! A dialect's snippets, with the fields that `[required]` in liacl.toml asks for.

use jiff::civil::DateTime;

use crate::base::text::is_word_char;
use crate::dialect::{Snippet, grammar};
use crate::document::Document;
use crate::schema::{Dialect, Kind, Vocabulary};

/// The line above and below the body of a message that has a type.
const DIVIDER: &str = "\n---";

pub fn snippets(document: &Document, dialect: Dialect, now: DateTime) -> Vec<Snippet> {
    let mut snippets = grammar(dialect).snippets(&document.scope, now);
    for snippet in &mut snippets {
        let message_type = snippet.label.rsplit(' ').next().unwrap_or_default();
        let required = document.settings().required.get(message_type);
        if let Some(body) = required.and_then(|keys| with_fields(&snippet.body, keys, dialect)) {
            snippet.body = body;
        }
    }
    snippets
}

/// `skeleton` with `keys` in place of its body's fields. A header's key joins the header.
fn with_fields(skeleton: &str, keys: &[String], dialect: Dialect) -> Option<String> {
    let (header, rest) = skeleton.split_once(DIVIDER)?;
    let (_, ending) = rest.rsplit_once(DIVIDER)?;
    let is_header = |key: &str| {
        Vocabulary::of(dialect)
            .codes
            .exact(Kind::Field, key)
            .is_some_and(|field| field.header)
    };
    let is_present = |key: &str| {
        header
            .split_whitespace()
            .any(|word| word.split(':').next() == Some(key))
    };

    // Anything but a word is no key, and could be read as snippet syntax.
    let mut keys: Vec<&str> = keys
        .iter()
        .map(String::as_str)
        .filter(|key| key.chars().all(is_word_char))
        .collect();
    keys.retain(|key| !(is_header(key) && is_present(key)));
    keys.sort_by_key(|key| !is_header(key));

    let first_stop = header.matches('$').count() + 1;
    let (mut header, mut body) = (header.to_owned(), String::new());
    for (key, stop) in keys.into_iter().zip(first_stop..) {
        let (before, after) = grammar(dialect).around_key(is_header(key));
        let part = if is_header(key) {
            &mut header
        } else {
            &mut body
        };
        *part += &format!("{before}{key}{after}${stop}");
    }
    Some(format!("{header}{DIVIDER}{body}{DIVIDER}{ending}"))
}
