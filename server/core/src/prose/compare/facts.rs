//! The things in a text that a rewrite has to keep.

use serde::Serialize;

use super::numbers::numbers;
use crate::base::markdown::BlockKind;
use crate::base::text::{Span, code_spans};
use crate::document::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FactKind {
    Number,
    Path,
    Identifier,
    Url,
    Code,
    Negation,
}

impl FactKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Path => "path",
            Self::Identifier => "identifier",
            Self::Url => "URL",
            Self::Code => "code",
            Self::Negation => "negation",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    pub kind: FactKind,
    /// For a negation, it runs on to the word that is negated.
    pub span: Span,
}

/// The facts of `document` apart from its negations, in order.
pub fn facts(document: &Document) -> Vec<Fact> {
    let text = document.text.as_str();
    let blocks = document.outline.blocks.iter();
    let mut fences = blocks
        .filter(|block| matches!(block.kind, BlockKind::Fence { .. }))
        .peekable();
    let mut facts = Vec::new();
    for (index, line) in document.outline.lines.iter().enumerate() {
        let span = line.trim(text);
        if span.is_empty() {
            continue;
        }
        while fences
            .next_if(|fence| fence.span.end < span.start)
            .is_some()
        {}
        match fences.peek() {
            // A message is rewritten like prose, also in a fence.
            Some(fence)
                if fence.span.touches(span.start) && document.message_at(span.start).is_none() =>
            {
                if fence.lines.contains(&index) {
                    facts.push(Fact {
                        kind: FactKind::Code,
                        span,
                    });
                }
            }
            _ => in_line(text, span.slice(text), &mut facts),
        }
    }
    facts
}

/// `part` is a slice of `text`.
fn fact(kind: FactKind, text: &str, part: &str) -> Fact {
    Fact {
        kind,
        span: Span::of(text, part),
    }
}

fn in_line(text: &str, line: &str, facts: &mut Vec<Fact>) {
    let mut done = 0;
    for code in code_spans(line) {
        in_words(text, &line[done..code.start], facts);
        let content = code.slice(line).trim_matches('`').trim();
        if !content.is_empty() {
            facts.push(fact(FactKind::Code, text, content));
        }
        done = code.end;
    }
    in_words(text, &line[done..], facts);
}

fn in_words(text: &str, words: &str, facts: &mut Vec<Fact>) {
    for token in words.split(|c: char| c.is_whitespace() || "()[]<>\"“”|`".contains(c)) {
        let token = token.trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '\'', '’']);
        if let Some(url) = url_in(token) {
            facts.push(fact(FactKind::Url, text, url));
            continue;
        }
        for part in token.split([':', '=', ';', '{', '}']).flat_map(split_list) {
            let word = without_marks(part);
            match kind_of(word) {
                Some(kind) => facts.push(fact(kind, text, word)),
                None => {
                    facts.extend(numbers(word).map(|number| fact(FactKind::Number, text, number)))
                }
            }
        }
    }
}

fn url_in(token: &str) -> Option<&str> {
    let (head, _) = token.split_once("://")?;
    let before_scheme = head.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    Some(&token[before_scheme.len()..])
}

/// `part` without bold, quotation marks, a leading sign and a possessive ending.
fn without_marks(part: &str) -> &str {
    let word = part
        .trim_start_matches("**")
        .trim_start_matches(['\'', '‘', '+', '!', '?'])
        .trim_end_matches(['*', '\'']);
    let owner = word.strip_suffix("'s").or(word.strip_suffix("’s"));
    owner.unwrap_or(word)
}

/// `a.rs,b.rs` is a list, and `1,000` a number.
fn split_list(token: &str) -> impl Iterator<Item = &str> {
    let has_letters = token.contains(char::is_alphabetic)
        && !token.trim_start_matches('$').starts_with(char::is_numeric);
    token.split(move |c| c == ',' && has_letters)
}

fn kind_of(word: &str) -> Option<FactKind> {
    if !word.contains(char::is_alphabetic) {
        None
    } else if looks_like_path(word) {
        Some(if is_member(word) {
            FactKind::Identifier
        } else {
            FactKind::Path
        })
    } else if is_identifier(word) {
        Some(FactKind::Identifier)
    } else {
        None
    }
}

/// "and/or" and "read/write/delete" do not.
fn looks_like_path(word: &str) -> bool {
    let is_rooted =
        word.starts_with(['/', '.', '~']) || word.ends_with('/') || word.starts_with("src/");
    let has_folder = word.contains('/') && (is_rooted || word.contains(['.', '_']));
    has_folder || word.contains(":\\") || has_extension(word)
}

/// "e.g" has none.
fn has_extension(word: &str) -> bool {
    let Some((stem, extension)) = word.rsplit_once('.') else {
        return false;
    };
    let has_plain_stem = stem.len() > 1 && !stem.contains('.');
    extension.starts_with(|c: char| c.is_ascii_lowercase())
        && (extension.len() > 1 || has_plain_stem)
}

/// `items.length` names a member, not a file.
fn is_member(word: &str) -> bool {
    let last = word.rsplit('.').next().unwrap_or(word);
    last.len() > 5 && !word.contains('/') && !word.starts_with('.')
}

fn is_identifier(word: &str) -> bool {
    let mut pairs = word.chars().zip(word.chars().skip(1));
    let is_camel_case = pairs.any(|(a, b)| a.is_lowercase() && b.is_uppercase());
    let is_snake_case = word.trim_matches('_').contains('_');
    let is_variable = word.starts_with('$') && !word[1..].starts_with(char::is_numeric);
    let is_short_flag =
        word.len() <= 4 && word.starts_with('-') && word[1..].chars().all(char::is_alphabetic);
    let is_flag = is_short_flag || word.starts_with("--");
    let is_ticket = word.starts_with(char::is_uppercase)
        && word.ends_with(char::is_numeric)
        && word.contains('-');
    let is_hash = word.len() >= 7
        && word.contains(char::is_numeric)
        && word.chars().all(|c| c.is_ascii_hexdigit());
    is_camel_case || is_snake_case || is_variable || is_flag || is_ticket || is_hash
}
