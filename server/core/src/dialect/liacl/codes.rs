//! Values that are codes joined by `+`, and then perhaps a note.

use std::sync::Arc;

use chumsky::prelude::*;

use crate::base::text::{Span, is_capitals, is_word_char};
use crate::dialect::Lowering;
use crate::dialect::dress::{OTHER_DASHES, unwrap};
use crate::dialect::facts::Usage;
use crate::dialect::parts::leading;
use crate::dialect::template::{is_ellipsis, placeholder, starts_with_placeholder};
use crate::schema::{Entry, Kind};

enum Reading<'a> {
    /// In standard spelling, or unknown.
    Code(&'a str),
    /// In another letter case, or spelled out.
    Loose(&'a str),
    /// A known code in marks, or with another dash.
    Dressed {
        written: &'a str,
        word: &'a str,
        entry: &'a Arc<Entry>,
    },
    Placeholder(&'a str),
}

/// Lowers the codes that start `value`, and returns the note after them.
pub fn lower<'a>(value: &'a str, kind: Kind, out: &mut Lowering<'a, '_>) -> &'a str {
    let usage = if matches!(kind, Kind::Role | Kind::Domain) {
        Usage::Open
    } else {
        Usage::Closed
    };
    if let Some(entry) = out.scope.exact(out.dialect, kind, value) {
        out.occurrence(value, kind, Some(entry), usage);
        return &value[value.len()..];
    }
    let (readings, only_codes) = read(value, kind, out);
    let mut end = 0;
    for reading in readings {
        let word = match reading {
            Reading::Code(word) => word,
            Reading::Dressed {
                written,
                word,
                entry,
            } => {
                out.occurrence(word, kind, Some(entry), usage);
                out.undress(written, &word.replace(OTHER_DASHES, "-"));
                end = Span::of(value, written).end;
                continue;
            }
            Reading::Placeholder(text) => {
                out.placeholder(text);
                continue;
            }
            // `in house` is no domain `IN` with a note.
            Reading::Loose(_) if !only_codes && end > 0 => break,
            Reading::Loose(word) if !only_codes => word,
            Reading::Loose(words) => {
                out.loose_code(words, kind, usage);
                end = Span::of(value, words).end;
                continue;
            }
        };
        out.exact_code(word, kind, usage);
        end = Span::of(value, word).end;
    }
    value[end..].trim_start()
}

/// The codes, and whether nothing but a note in parentheses follows them.
fn read<'a>(value: &'a str, kind: Kind, out: &Lowering<'a, '_>) -> (Vec<Reading<'a>>, bool) {
    let exact = |word| out.scope.exact(out.dialect, kind, word).is_some();
    let loose = |words| out.scope.loose(out.dialect, kind, words).is_some();
    let item = placeholder()
        .ignored()
        .or(none_of("+,/|(").ignored())
        .repeated()
        .to_slice();
    let list = item.separated_by(one_of("+,/|")).collect::<Vec<&str>>();
    let (items, note) = leading(list, value).unwrap_or_default();
    let only_codes = note.is_empty() || note.trim_end_matches('.').ends_with(')');
    let whole = value[..value.len() - note.len()].trim_end();
    if whole.is_empty() {
        return (vec![Reading::Code(value)], false);
    }
    if items.len() > 1 && loose(whole) {
        return (vec![Reading::Loose(whole)], only_codes);
    }
    let mut readings = Vec::new();
    for (index, padded) in items.into_iter().enumerate() {
        let item = padded.trim().trim_end_matches(['.', ';', '。', '，', '；']);
        let word =
            item[..item.find(|c| !is_word_char(c)).unwrap_or(item.len())].trim_end_matches('-');
        let after_word = item[word.len()..].trim_start_matches('-');
        // After `, ` a sentence may go on. After `+` or a bare comma another code is meant.
        let expected = index == 0
            || padded.trim_start() == padded
            || value[..Span::of(value, padded).start].ends_with('+');
        if is_ellipsis(padded.trim()) || is_ellipsis(item) || starts_with_placeholder(after_word) {
            readings.extend(expected.then_some(Reading::Placeholder(padded.trim())));
        } else if item.is_empty() {
            continue;
        } else if exact(item) {
            readings.push(Reading::Code(item));
        } else if loose(item) {
            readings.push(Reading::Loose(item));
        } else if let Some((reading, is_whole)) = dressed(item, kind, out) {
            readings.push(reading);
            if !is_whole {
                return (readings, false);
            }
        } else if word == item && (expected || is_capitals(word)) {
            readings.push(Reading::Code(word));
        } else {
            if exact(word) && (expected || word.len() > 2) || (expected && is_capitals(word)) {
                readings.push(Reading::Code(word));
            } else if index == 0 {
                readings.push(Reading::Code(item));
            }
            return (readings, false);
        }
    }
    (readings, only_codes)
}

/// The dressed code that starts `item`, and whether that is all of it.
fn dressed<'a>(item: &'a str, kind: Kind, out: &Lowering<'a, '_>) -> Option<(Reading<'a>, bool)> {
    let written = item.split_whitespace().next()?;
    let word = unwrap(written).unwrap_or(written);
    if word == written && !word.contains(OTHER_DASHES) {
        return None;
    }
    let entry = out
        .scope
        .exact(out.dialect, kind, &word.replace(OTHER_DASHES, "-"))?;
    Some((
        Reading::Dressed {
            written,
            word,
            entry,
        },
        written == item,
    ))
}
