//! Pointers such as `mem:notes.md`, and the codes mentioned around them.

use std::sync::Arc;

use crate::base::text::{Span, is_word_char};
use crate::dialect::Lowering;
use crate::dialect::facts::{Target, Usage};
use crate::dialect::template::has_placeholder;
use crate::schema::Kind;

const MENTIONED: [Kind; 7] = [
    Kind::Label,
    Kind::Error,
    Kind::Operation,
    Kind::Domain,
    Kind::Role,
    Kind::Priority,
    Kind::State,
];

/// Schemes and hosts that stand before a colon without `//`.
const NOT_PREFIXES: [&str; 8] = [
    "mailto",
    "tel",
    "urn",
    "data",
    "file",
    "doi",
    "arxiv",
    "localhost",
];

#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// The value is a list of pointers, so an unknown prefix on an item is a mistake.
    pub is_list: bool,
    /// The value names what is still to be made.
    pub planned: bool,
}

/// Lowers the pointers and mentioned codes in one line of a value.
pub fn lower(line: &str, setting: Setting, out: &mut Lowering) {
    if line.is_empty() {
        return;
    }
    let mut done = 0;
    for (colon, _) in line.match_indices(':') {
        let Some(before) = line.get(done..colon) else {
            continue;
        };
        let lead = before.trim_end_matches(is_word_char);
        let (prefix, after) = (&before[lead.len()..], &line[colon + 1..]);
        let is_path =
            after.starts_with("//") || (prefix.len() == 1 && after.starts_with(['\\', '/']));
        if !prefix.starts_with(char::is_alphabetic)
            || is_path
            || lead.ends_with(['/', '.', ':', '@'])
        {
            continue;
        }
        let starts_item =
            setting.is_list && (lead.trim_end().ends_with('|') || (done == 0 && lead.is_empty()));
        let known = out.scope.exact(out.dialect, Kind::Prefix, prefix).is_some();
        let tight = after.starts_with(|c: char| !c.is_whitespace() && c != ':');
        if !tight || !(known || starts_item && !NOT_PREFIXES.contains(&prefix)) {
            continue;
        }
        out.mentions(lead, &MENTIONED);
        let path = target(after);
        done = Span::of(line, path).end;
        let entry = if out
            .scope
            .any_case(out.dialect, Kind::Prefix, prefix)
            .is_some()
        {
            out.loose_code(prefix, Kind::Prefix, Usage::Open)
        } else {
            out.exact_code(prefix, Kind::Prefix, Usage::Open)
        };
        if let Some(entry) = entry.filter(|_| !path.is_empty()) {
            let planned = setting.planned
                || lead.trim_end().ends_with("->")
                || is_pattern(path, &line[done..]);
            let target = Target::Pointer {
                prefix: Arc::clone(entry),
                path: out.span(path),
                planned,
            };
            out.link(&line[colon - prefix.len()..done], target);
        }
    }
    out.mentions(&line[done..], &MENTIONED);
}

/// The text up to a space, less the punctuation of the sentence around it.
fn target(after_colon: &str) -> &str {
    let end = after_colon
        .find(|c: char| c.is_whitespace() || matches!(c, '|' | ',' | ';'))
        .unwrap_or(after_colon.len());
    let path = &after_colon[..end];
    let bare = path.trim_end_matches(['.', ':', ')', ']', '"', '\'', '`', '!', '?']);
    if path.contains('{') {
        bare
    } else {
        bare.trim_end_matches('}')
    }
}

/// It stands for more than one file, or is cut short.
fn is_pattern(path: &str, after: &str) -> bool {
    path.contains(['*', '{', '<', '…']) || has_placeholder(path) || after.starts_with("..")
}
