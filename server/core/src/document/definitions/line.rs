//! `JR = Jira`, one or several to a line.

use super::{Written, kinds};
use crate::base::markdown::strip_list_marker;
use crate::base::text::{Span, is_capitals, is_word_char};
use crate::schema::is_greek_letter;

const DECORATION: [char; 2] = ['`', '*'];

pub fn definitions(line: &str) -> Vec<Written<'_>> {
    if memchr::memchr(b'=', line.as_bytes()).is_none() {
        return Vec::new();
    }
    let line = strip_list_marker(line).unwrap_or(line);
    let line = before_comment(line);
    // Each code with the offset of its `=`.
    let mut codes: Vec<(Span, usize)> = Vec::new();
    let mut done = 0;
    for (at, _) in line.match_indices('=') {
        let written = line[done..at].trim_end().trim_end_matches(DECORATION);
        let (written, is_prefix) = written
            .strip_suffix(':')
            .map_or((written, false), |written| (written, true));
        let lead = written.trim_end_matches(is_word_char);
        let code = &written[lead.len()..];
        let apart = lead
            .trim_end_matches(DECORATION)
            .ends_with(|c: char| c.is_whitespace() || ",;|".contains(c));
        let in_columns =
            lead.ends_with('\t') || lead[lead.trim_end().len()..].chars().nth(1).is_some();
        let like_first = codes.first().is_some_and(|(first, _)| {
            !is_capitals(first.slice(line)) && !code.contains(char::is_uppercase)
        });
        if codes.is_empty()
            || (apart
                && (is_capitals(code)
                    || is_greek_letter(code)
                    || is_prefix
                    || like_first
                    || in_columns))
        {
            codes.push((Span::of(line, code), at));
        }
        done = at + 1;
    }
    // Only a short label may come first: `Files: CT = cart.ts`. Otherwise this is a sentence about a setting.
    let label = line[..codes.first().map_or(0, |(code, _)| code.start)]
        .trim_matches(|c: char| DECORATION.contains(&c) || c.is_whitespace());
    let names_codes = || kinds::named_in(label).is_some() || label.to_lowercase().contains("code");
    let is_label = label.ends_with(':') && label.split_whitespace().count() <= 4 && names_codes();
    if !label.is_empty() && !is_label {
        return Vec::new();
    }
    let kind = kinds::named_in(label);
    let ends = codes
        .iter()
        .skip(1)
        .map(|(code, _)| code.start)
        .chain([line.len()]);
    let written = codes.iter().zip(ends).map(|((code, equals), end)| {
        let is_padding =
            |c: char| c.is_whitespace() || DECORATION.contains(&c) || ",;|".contains(c);
        let in_code_span =
            line[..code.start].ends_with('`') && !line[code.end..].starts_with(['`', ':']);
        let meaning = &line[equals + 1..end];
        let meaning = if in_code_span {
            meaning.split('`').next().unwrap_or(meaning)
        } else {
            meaning
        };
        let is_prefix = line[code.end..].starts_with(':');
        Written {
            code: code.slice(line),
            meaning: meaning.trim_matches(is_padding),
            kind: is_prefix.then_some(crate::schema::Kind::Prefix).or(kind),
        }
    });
    written.collect()
}

/// `line` up to a `#` that has a space on both sides.
fn before_comment(line: &str) -> &str {
    let is_comment = |&at: &usize| {
        line[..at].ends_with(char::is_whitespace) && line[at + 1..].starts_with(char::is_whitespace)
    };
    memchr::memchr_iter(b'#', line.as_bytes())
        .find(is_comment)
        .map_or(line, |at| line[..at].trim_end())
}
