//! The things in a text that a rewrite has to keep.

use serde::Serialize;

use crate::base::markdown::BlockKind;
use crate::base::text::{self, Span, code_spans};
use crate::document::Document;
use crate::prose::filler::{is_function_word, is_negation};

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

/// Words that a negation reaches past on the way to what it is about.
const LIGHT_WORDS: [&str; 10] = [
    "any", "ever", "yet", "longer", "just", "even", "really", "actually", "very", "all",
];
/// A negation before one of these is a courtesy.
const POLITE: [&str; 3] = ["hesitate", "problem", "worries"];

/// The facts of `document` apart from its negations, in order.
pub fn facts(document: &Document) -> Vec<Fact> {
    let Document { text, outline, .. } = document;
    let mut facts = Vec::new();
    let mut fences = outline
        .blocks
        .iter()
        .filter(|block| matches!(block.kind, BlockKind::Fence { .. }))
        .peekable();
    for (index, span) in outline
        .lines
        .iter()
        .map(|line| line.trim(text))
        .enumerate()
        .filter(|(_, line)| !line.is_empty())
    {
        while fences
            .next_if(|fence| fence.span.end < span.start)
            .is_some()
        {}
        // A message is rewritten like prose, also in a fence.
        match fences.peek().filter(|fence| {
            fence.span.touches(span.start) && document.message_at(span.start).is_none()
        }) {
            Some(fence) => facts.extend(fence.lines.contains(&index).then_some(Fact {
                kind: FactKind::Code,
                span,
            })),
            None => in_line(text, span.slice(text), &mut facts),
        }
    }
    facts
}

fn in_line(text: &str, line: &str, facts: &mut Vec<Fact>) {
    let mut done = 0;
    for code in code_spans(line) {
        in_words(text, &line[done..code.start], facts);
        let span = Span::of(text, code.slice(line).trim_matches('`').trim());
        facts.extend((!span.is_empty()).then_some(Fact {
            kind: FactKind::Code,
            span,
        }));
        done = code.end;
    }
    in_words(text, &line[done..], facts);
}

/// The negations of `text`, each with the word that it is about, wherever they stand.
pub fn negations(text: &str) -> impl Iterator<Item = (Span, &str)> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"'’_-".contains(c));
    words
        .map(|word| word.trim_matches(['\'', '’', '_', '-']))
        .filter(|word| is_negation(word))
        .filter_map(|word| {
            let span = Span::of(text, word);
            let ahead = &text[span.end..text.floor_char_boundary(span.end + 80)];
            let clause = [". ", ".\n", ".\r", ", ", ";", "\n\n", "|"]
                .iter()
                .fold(ahead, |clause, end| {
                    clause.split(end).next().unwrap_or(clause)
                });
            let object = text::words(clause)
                .find(|word| !is_function_word(word) && !LIGHT_WORDS.contains(word));
            let is_polite = object.is_some_and(|object| POLITE.contains(&object))
                && !word.eq_ignore_ascii_case("never");
            (!is_polite).then(|| {
                (
                    object.map_or(span, |object| span.to(Span::of(text, object))),
                    object.unwrap_or_default(),
                )
            })
        })
}

fn in_words(text: &str, words: &str, facts: &mut Vec<Fact>) {
    for token in words.split(|c: char| c.is_whitespace() || "()[]<>\"“”|`".contains(c)) {
        let token = token.trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '\'', '’']);
        if let Some(scheme_end) = token.find("://") {
            let start = token[..scheme_end]
                .trim_end_matches(|c: char| c.is_ascii_alphabetic())
                .len();
            facts.push(Fact {
                kind: FactKind::Url,
                span: Span::of(text, &token[start..]),
            });
            continue;
        }
        for part in token.split([':', '=', ';', '{', '}']).flat_map(split_list) {
            let part = part
                .trim_start_matches("**")
                .trim_start_matches(['\'', '‘', '+', '!', '?'])
                .trim_end_matches(['*', '\'']);
            let part = part
                .strip_suffix("'s")
                .or(part.strip_suffix("’s"))
                .unwrap_or(part);
            match kind_of(part) {
                Some(kind) => facts.push(Fact {
                    kind,
                    span: Span::of(text, part),
                }),
                None => facts.extend(numbers(part).map(|number| Fact {
                    kind: FactKind::Number,
                    span: Span::of(text, number),
                })),
            }
        }
    }
}

/// `a.rs,b.rs` is a list, and `1,000` a number.
fn split_list(token: &str) -> impl Iterator<Item = &str> {
    let has_letters = token.contains(char::is_alphabetic)
        && !token.trim_start_matches('$').starts_with(char::is_numeric);
    token.split(move |c| c == ',' && has_letters)
}

fn kind_of(word: &str) -> Option<FactKind> {
    if !word.contains(char::is_alphabetic) {
        return None;
    }
    let has_extension = word.rsplit_once('.').is_some_and(|(stem, extension)| {
        extension.starts_with(|c: char| c.is_ascii_lowercase())
            && (extension.len() > 1 || !stem.contains('.') && stem.len() > 1)
    });
    // "and/or" and "read/write/delete" are no paths.
    let is_rooted = word.starts_with(['/', '.', '~']) || word.ends_with('/');
    if (word.contains('/') && (is_rooted || word.contains(['.', '_']) || word.starts_with("src/")))
        || word.contains(":\\")
        || has_extension
    {
        // `items.length` names a member, not a file.
        let is_member = !word.contains('/')
            && !word.starts_with('.')
            && word.rsplit('.').next().is_some_and(|last| last.len() > 5);
        return Some(if is_member {
            FactKind::Identifier
        } else {
            FactKind::Path
        });
    }
    let pairs = || word.chars().zip(word.chars().skip(1));
    let is_camel = pairs().any(|(a, b)| a.is_lowercase() && b.is_uppercase());
    let is_flag = word.starts_with("--")
        || (word.len() <= 4 && word.starts_with('-') && word[1..].chars().all(char::is_alphabetic));
    let is_ticket = word.starts_with(char::is_uppercase)
        && word.ends_with(char::is_numeric)
        && word.contains('-');
    let is_hash = word.len() >= 7
        && word.contains(char::is_numeric)
        && word.chars().all(|c| c.is_ascii_hexdigit());
    let is_name = word.trim_matches('_').contains('_')
        || word.starts_with('$') && !word[1..].starts_with(char::is_numeric);
    (is_camel || is_flag || is_ticket || is_hash || is_name).then_some(FactKind::Identifier)
}

/// Runs of digits with the points and commas inside them: `3`, `1,000`, `2.4.1`.
pub fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let runs = text
        .split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',')
        .map(|run| run.trim_matches(['.', ',']));
    let split = |run: &'_ str| {
        let mut groups = run.split('.').next().unwrap_or_default().split(',');
        !(groups.next().is_some_and(|first| first.len() <= 3)
            && groups.all(|group| group.len() == 3))
    };
    runs.flat_map(move |run| {
        let is_list = split(run);
        run.split(move |c| c == ',' && is_list)
    })
    .filter(|number| !number.is_empty())
}
