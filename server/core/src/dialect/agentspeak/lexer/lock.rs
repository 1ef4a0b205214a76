//! `+lockRT,DB(docs)`

use super::words::{
    after_bracketed_word, after_placeholder, after_run, after_word, before, is_letter,
};
use crate::base::text::is_capitals;

pub struct Lock<'a> {
    /// All of it.
    pub text: &'a str,
    /// `+lock`, `-lock` or `!lock`
    pub verb: &'a str,
    pub files: Vec<File<'a>>,
}

pub struct File<'a> {
    pub name: &'a str,
    pub qualifier: Option<&'a str>,
}

impl<'a> Lock<'a> {
    /// The lock that starts `text`.
    pub fn leading(text: &'a str) -> Option<Self> {
        let after_verb = text.strip_prefix(['+', '-', '!'])?.strip_prefix("lock")?;
        let mut files = Vec::new();
        let mut rest = after_verb;
        let mut next = file_or_spaced(rest);
        while let Some((file, after)) = next {
            files.push(file);
            rest = after;
            next = next_file(rest);
        }
        if files.is_empty() && rest.starts_with(|c| is_letter(c) || c == '-') {
            return None;
        }
        Some(Self {
            text: before(text, rest),
            verb: before(text, after_verb),
            files,
        })
    }
}

fn next_file(text: &str) -> Option<(File<'_>, &str)> {
    if let Some(after_comma) = text.strip_prefix(',') {
        return file_or_spaced(after_comma);
    }
    let code = text.strip_prefix('+')?;
    let rest = after_code(code)?;
    let name = before(code, rest);
    Some((
        File {
            name,
            qualifier: None,
        },
        rest,
    ))
}

/// After a space only a short code or a file name goes on with the list: `-lock DONE` names no file.
fn file_or_spaced(text: &str) -> Option<(File<'_>, &str)> {
    let Some(spaced) = text.strip_prefix(char::is_whitespace) else {
        return file(text);
    };
    file(spaced).filter(|(file, _)| file.name.len() <= 3 || !is_capitals(file.name))
}

fn file(text: &str) -> Option<(File<'_>, &str)> {
    let is_file = |rest: &&str| {
        let name = before(text, rest);
        is_capitals(name) || name.contains(['.', '/'])
    };
    let rest = after_code(text)
        .or_else(|| after_placeholder(text))
        .or_else(|| after_bracketed_word(text))
        .or_else(|| after_word(text).filter(is_file))?;
    let name = before(text, rest);
    let (qualifier, rest) =
        qualifier(rest).map_or((None, rest), |(words, rest)| (Some(words), rest));
    Some((File { name, qualifier }, rest))
}

fn qualifier(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('(')?;
    let (words, rest) = inside.split_at(inside.find(['(', ')'])?);
    Some((words, rest.strip_prefix(')')?))
}

/// In `+lockVF. tsc clean` and `-lockVF-log` the code stops at the sign. `VF.ts` is a file name.
fn after_code(text: &str) -> Option<&str> {
    let rest = after_run(text, |c| {
        c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_'
    })?;
    let extension = rest.strip_prefix(['.', '/']);
    let goes_on = rest.starts_with(is_letter)
        || extension.is_some_and(|rest| rest.starts_with(char::is_lowercase));
    (is_capitals(before(text, rest)) && !goes_on).then_some(rest)
}
