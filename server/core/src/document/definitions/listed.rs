//! `QA: Quality assurance`, also with a dash or an arrow. So much else is written alike that it counts
//! only directly under a title that names a kind.

use super::candidate::{Candidate, MARKUP};
use super::kinds::looks_like_path;
use crate::base::markdown::strip_list_marker;
use crate::base::text::{is_capitals, is_word_char};
use crate::dialect::template::is_omission;
use crate::schema::{Dialect, Kind, Vocabulary};

/// Longest first, where one starts another.
const SIGNS: [&str; 10] = [":", "：", "—", "–", "→", "=>", "->", "--", "-", "⇒"];

/// Words that start a remark in any section.
const REMARKS: [&str; 26] = [
    "always",
    "avoid",
    "bad",
    "caution",
    "critical",
    "default",
    "do",
    "example",
    "examples",
    "fixme",
    "format",
    "good",
    "hint",
    "important",
    "must",
    "nb",
    "never",
    "note",
    "notes",
    "remember",
    "rule",
    "see",
    "tip",
    "todo",
    "usage",
    "warning",
];

pub fn candidate(line: &str, kind: Kind, is_in_list: bool) -> Option<Candidate<'_>> {
    let item = strip_list_marker(line).unwrap_or(line);
    let start = item.trim_start_matches(MARKUP);
    let (code, rest) = start.split_at(start.find(|c| !is_word_char(c))?);
    // A prefix is written with its colon: `` `wiki:` — the wiki ``.
    let after_prefix = rest.strip_prefix(':').filter(|_| kind == Kind::Prefix);
    let meaning = after_prefix
        .and_then(after_sign)
        .or_else(|| after_sign(rest))?;

    let stands_out = is_in_list || start.len() < item.len();
    let is_code = is_capitals(code) || (stands_out && kind != Kind::Type);
    // `STATE: DONE` is a field, and `README: how to start` describes a file.
    let is_field = Vocabulary::of(Dialect::Liacl)
        .codes
        .exact(Kind::Field, code)
        .is_some()
        && kind != Kind::State;
    let is_meaning = match kind {
        Kind::File => looks_like_path(meaning),
        _ => {
            !meaning
                .chars()
                .all(|c| c.is_ascii_uppercase() || !c.is_alphabetic())
                && !is_omission(meaning)
        }
    };
    let is_remark = REMARKS
        .iter()
        .any(|remark| remark.eq_ignore_ascii_case(code));
    (is_code && is_meaning && !is_field && !is_remark).then_some(Candidate {
        code,
        meaning,
        kind: Some(kind),
    })
}

fn after_sign(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(MARKUP).trim_start();
    let sign = SIGNS.iter().find(|sign| text.starts_with(*sign))?;
    let rest = &text[sign.len()..];
    let is_url = rest.starts_with("//");
    let is_flag = sign.ends_with('-') && !rest.starts_with(char::is_whitespace);
    (!is_url && !is_flag)
        .then(|| rest.trim_matches(|c: char| c.is_whitespace() || MARKUP.contains(&c)))
}
