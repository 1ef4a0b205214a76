//! What a rewrite has to keep letter for letter: code, paths, names in code style, links, placeholders and quotations.

use unicode_normalization::UnicodeNormalization;

use super::paragraphs::{Form, Paragraph};
use crate::base::text::{Span, code_spans};
use crate::dialect::template::{STARTS, leading_placeholder};
use crate::prose::compare::Kind;
use crate::prose::lexicon::word::is_plain;
use crate::prose::segment::sentence;

#[derive(Clone, Copy)]
pub struct Literal {
    pub kind: Kind,
    /// Without its backticks or quotation marks.
    pub span: Span,
    /// It is a whole line of a code block.
    pub is_line: bool,
}

/// `text` on one line, with single spaces, plain apostrophes and composed accents.
pub fn canonical(text: &str) -> String {
    let lines = text.split(['\n', '\r']).enumerate();
    let lines = lines.map(|(index, line)| match index {
        0 => line,
        _ => line.trim_start_matches(['>', ' ']),
    });
    let words: Vec<&str> = lines.flat_map(str::split_whitespace).collect();
    words.join(" ").replace('’', "'").nfc().collect()
}

/// `part` is a slice of `text`.
fn literal(kind: Kind, text: &str, part: &str) -> Literal {
    Literal {
        kind,
        span: Span::of(text, part),
        is_line: false,
    }
}

/// Those that are one word of a statement, in order and apart.
pub fn unbroken(text: &str, paragraph: &Paragraph) -> Vec<Literal> {
    if paragraph.form == Form::Code {
        let line = literal(Kind::Code, text, paragraph.span().slice(text));
        return vec![Literal {
            is_line: true,
            ..line
        }];
    }
    let written = paragraph.span().slice(text);
    let mut found = Vec::new();
    let mut done = 0;
    for code in code_spans(written) {
        in_prose(text, &written[done..code.start], &mut found);
        let content = code.slice(written).trim_matches('`').trim();
        if !content.is_empty() {
            found.push(literal(Kind::Code, text, content));
        }
        done = code.end;
    }
    in_prose(text, &written[done..], &mut found);
    found
}

/// What stands in quotation marks, or each sentence of a block quote. `unbroken` are the other literals.
pub fn quotations(text: &str, paragraph: &Paragraph, unbroken: &[Literal]) -> Vec<Literal> {
    let span = paragraph.span();
    let quotation = |part: &str| literal(Kind::Quotation, text, part);
    match paragraph.form {
        Form::Code => return Vec::new(),
        Form::Message => {}
        _ if paragraph.is_quoted => {
            return sentence::all(span.slice(text)).map(quotation).collect();
        }
        _ => {}
    }
    let mut found = Vec::new();
    let mut open: Option<(usize, &str)> = None;
    let mut others = unbroken.iter().peekable();
    for (index, mark) in span
        .slice(text)
        .match_indices(['"', '“', '”', '„', '«', '»', '\'', '‘', '’'])
    {
        let at = span.start + index;
        while others.next_if(|other| other.span.end <= at).is_some() {}
        if others.peek().is_some_and(|other| other.span.start <= at) {
            continue;
        }
        let end = at + mark.len();
        let follows_word = text[..at].ends_with(char::is_alphanumeric);
        let is_apostrophe =
            matches!(mark, "'" | "’") && text[end..].starts_with(char::is_alphanumeric);
        match open {
            Some((start, closers)) if closers.contains(mark) && !is_apostrophe => {
                found.push(quotation(&text[start..at]));
                open = None;
            }
            None if !follows_word && !text[..at].ends_with(['`', ')']) => {
                let is_before_space = text[end..].starts_with(char::is_whitespace);
                open = closers(mark)
                    .filter(|_| !is_before_space)
                    .map(|it| (end, it));
            }
            _ => {}
        }
    }
    found
}

fn closers(opener: &str) -> Option<&'static str> {
    match opener {
        "\"" | "“" | "„" => Some("\"”“"),
        "'" | "‘" => Some("'’"),
        "«" => Some("»"),
        _ => None,
    }
}

fn in_prose(text: &str, prose: &str, found: &mut Vec<Literal>) {
    let mut done = 0;
    for (at, _) in prose.match_indices(|c| c == ']' || STARTS.contains(&c)) {
        if at < done {
            continue;
        }
        let rest = &prose[at..];
        let target = link_target(rest).map(|it| (Kind::Link, it));
        if let Some((kind, part)) = target.or_else(|| Some((Kind::Placeholder, placeholder(rest)?)))
        {
            in_words(text, &prose[done..at], found);
            let url = url_in(part).map(|url| literal(Kind::Url, text, url.trim_end_matches('>')));
            found.push(url.unwrap_or(literal(kind, text, part)));
            done = Span::of(prose, part).end;
        }
    }
    in_words(text, &prose[done..], found);
}

/// That of the link whose label ends where `rest` starts.
fn link_target(rest: &str) -> Option<&str> {
    let inside = rest.strip_prefix("](")?;
    let target = inside.split([')', ' ', '\r', '\n', ']']).next()?;
    (!target.is_empty()).then_some(target)
}

/// `$5` is a price, and `$ARGUMENTS` an identifier.
fn placeholder(rest: &str) -> Option<&str> {
    let is_dollar_word = rest
        .strip_prefix('$')
        .is_some_and(|it| it.starts_with(char::is_alphanumeric));
    leading_placeholder(rest).filter(|_| !is_dollar_word)
}

fn in_words(text: &str, words: &str, found: &mut Vec<Literal>) {
    for token in words.split(|c: char| c.is_whitespace() || "()[]<>\"“”|`—".contains(c)) {
        let token = token.trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '\'', '’']);
        if let Some(url) = url_in(token) {
            found.push(literal(Kind::Url, text, url));
            continue;
        }
        for part in token.split([':', '=', ';', '{', '}']).flat_map(split_list) {
            let word = without_marks(part);
            found.extend(kind_of(word).map(|kind| literal(kind, text, word)));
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
    let word = owner.unwrap_or(word);
    // "Node.js-specific" is about "Node.js".
    match word.rsplit_once('-') {
        Some((name, ending)) if is_plain(ending) && !name.contains('/') && has_extension(name) => {
            name
        }
        _ => word,
    }
}

/// `a.rs,b.rs` is a list, and `1,000` a number.
fn split_list(token: &str) -> impl Iterator<Item = &str> {
    let has_letters = token.contains(char::is_alphabetic)
        && !token.trim_start_matches('$').starts_with(char::is_numeric);
    token.split(move |c| c == ',' && has_letters)
}

fn kind_of(word: &str) -> Option<Kind> {
    if !word.contains(char::is_alphabetic) {
        None
    } else if looks_like_path(word) {
        Some(if is_member(word) {
            Kind::Identifier
        } else {
            Kind::Path
        })
    } else if is_identifier(word) {
        Some(Kind::Identifier)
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
    let is_channel = word.len() > 2
        && word.starts_with(['#', '@'])
        && word[1..].starts_with(char::is_alphabetic);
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
    let is_language = matches!(word, "C++" | "C#" | "F#");
    is_language
        || is_camel_case
        || is_snake_case
        || is_channel
        || is_variable
        || is_flag
        || is_ticket
        || is_hash
}
