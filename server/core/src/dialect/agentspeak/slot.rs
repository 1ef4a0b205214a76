//! What can be typed where.

use super::lexer::route;
use crate::base::markdown::strip_list_marker;
use crate::dialect::facts::{Expected, Message, Slot};
use crate::dialect::{Snippet, last_word};
use crate::schema::{Kind, is_greek_letter};

pub fn at(before: &str, within: Option<&Message>) -> Slot {
    let text = strip_list_marker(before).unwrap_or(before).trim_start();
    let text = route(text).map_or(text, |route| route.rest);
    let text = text.trim_start_matches("!!").trim_start_matches("..");
    // A code may be fused to the word before it: `deltaVF`, `+lockVF`.
    let word = last_word(text).trim_start_matches('-');
    let code = &word[word.trim_end_matches(|c: char| !c.is_lowercase()).len()..];
    let fused_to = &word[..word.len() - code.len()];
    let lead = &text[..text.len() - word.len()];
    let subjects = || {
        vec![
            Expected::Code(Kind::File, ""),
            Expected::Code(Kind::Entity, ""),
        ]
    };
    let (typed, fits) = match (lead, fused_to) {
        (_, "epsilon") => (code, vec![Expected::Code(Kind::Priority, "")]),
        (_, "lock") if lead.ends_with(['+', '-', '!']) => (code, subjects()),
        ("", _) if is_greek_letter(fused_to) && !code.is_empty() => (code, subjects()),
        ("", _) => (
            word,
            vec![Expected::Code(Kind::State, ""), Expected::Message],
        ),
        _ if lead.ends_with("theta:") => (word, vec![Expected::Code(Kind::Category, "")]),
        _ if lead.ends_with("epsilon ") || lead.ends_with('[') => (
            word,
            [vec![Expected::Code(Kind::Priority, "")], subjects()].concat(),
        ),
        _ if lead.ends_with(". ") && code.is_empty() => {
            (word, vec![Expected::Code(Kind::State, "")])
        }
        (_, "") if within.is_some() => (word, subjects()),
        _ => (word, Vec::new()),
    };
    Slot {
        typed: typed.len(),
        fits,
    }
}

pub fn snippets() -> Vec<Snippet> {
    let snippets = [
        (
            "alphaT",
            "Start a task and lock its files",
            "alphaT$1 +lock$2",
        ),
        ("gammaT", "Wait for another task", "gammaT$1 <<T$2"),
        ("deltaT", "Finish a task", "deltaT$1 ${2:file} ~${3:change}"),
        (
            "epsilonP",
            "Report a bug",
            "epsilonP${1:1} ${2:file} !${3:problem} L$4",
        ),
        (
            "epsilonBATCH",
            "Report several bugs",
            "epsilonBATCH ${1:1}items:\nP${2:1}:${1:1} [${3:file}!${4:problem} L$5]",
        ),
    ];
    snippets
        .map(|(label, meaning, body)| Snippet {
            label: label.into(),
            meaning: meaning.into(),
            body: body.into(),
        })
        .into()
}
