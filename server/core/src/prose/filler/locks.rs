//! The bytes of a passage that must stay as they are.

use super::lexicon::words;
use crate::base::text::{self, Span};

/// One flag for each byte of a span of the text.
pub struct Locks {
    start: usize,
    locked: Vec<bool>,
}

impl Locks {
    pub fn none(span: Span) -> Self {
        Self {
            start: span.start,
            locked: vec![false; span.len()],
        }
    }

    fn range(&self, span: Span) -> std::ops::Range<usize> {
        let index = |offset: usize| offset.saturating_sub(self.start).min(self.locked.len());
        index(span.start)..index(span.end)
    }

    pub fn lock(&mut self, span: Span) {
        let range = self.range(span);
        self.locked[range].fill(true);
    }

    pub fn touch(&self, span: Span) -> bool {
        self.locked[self.range(span)].contains(&true)
    }

    pub fn part(&self, span: Span) -> Self {
        Self {
            start: span.start,
            locked: self.locked[self.range(span)].to_vec(),
        }
    }

    fn span(&self) -> Span {
        Span::new(self.start, self.start + self.locked.len())
    }

    /// Locks quotations, placeholders and whatever else stands in brackets. Where marks do not pair up,
    /// nobody can tell what is inside, so more is locked.
    pub fn lock_enclosed(&mut self, text: &str) {
        let whole = self.span();
        let (mut open, mut depth, mut stray) = (None, 0, whole.start);
        let mut previous = ' ';
        for (index, c) in whole.slice(text).char_indices() {
            let (before, at) = (std::mem::replace(&mut previous, c), whole.start + index);
            if c.is_ascii_alphanumeric() || c == ' ' || self.locked[index] {
                continue;
            }
            let end = at + c.len_utf8();
            let after = text[end..].chars().next().unwrap_or(' ');
            match open {
                Some((start, _, closers)) if str::contains(closers, c) => {
                    let is_apostrophe = matches!(c, '\'' | '’') && after.is_alphanumeric();
                    if !is_apostrophe && before != '\\' {
                        depth -= 1;
                    }
                    if depth == 0 {
                        self.lock(Span::new(start, end));
                        open = None;
                    }
                }
                Some((_, opener, _)) => depth += usize::from(c == opener && c != '‘'),
                None => match closers(before, c, after) {
                    Some(closers) => (open, depth) = (Some((at, c, closers)), 1),
                    None if matches!(c, '”' | '」' | '}') => stray = end,
                    None => {}
                },
            }
        }
        self.lock(Span::new(whole.start, stray));
        match open {
            Some((_, '"' | '`', _)) => self.lock(whole),
            Some((start, ..)) => self.lock(Span::new(start, whole.end)),
            None => {}
        }
    }

    /// Locks `line` if it reads as a command, a formula or a definition, though nothing marks it as one.
    pub fn lock_if_code(&mut self, text: &str, line: Span) {
        let is_open = |token: &&str| !self.touch(Span::of(text, token));
        let tokens = || line.slice(text).split_whitespace();
        let is_command = |token: &str| {
            token == "$" || (words().commands.has(token) && !token.contains(char::is_uppercase))
        };
        let is_syntax = |token: &str| {
            let is_flag = token.starts_with('-')
                && token
                    .trim_start_matches('-')
                    .starts_with(char::is_alphabetic);
            is_flag
                || matches!(
                    token,
                    "=" | "==" | "!=" | ":=" | "&&" | "||" | "|" | "=>" | "\\" | "*" | "//" | "#"
                )
        };
        let is_capitalised_sql = tokens().any(|token| token == "SELECT" || token == "WHERE");
        let has_math = line.slice(text).split('$').nth(2).is_some()
            && tokens().filter(is_open).any(|t| t.contains('$'));
        if tokens().next().is_some_and(is_command)
            || tokens().filter(is_open).any(is_syntax)
            || is_capitalised_sql
            || has_math
        {
            self.lock(line);
        }
    }

    /// Locks the phrases that a team allows.
    pub fn lock_allowed(&mut self, text: &str, allowed: &[String]) {
        if allowed.is_empty() {
            return;
        }
        let whole = self.span();
        let folded = whole.slice(text).to_ascii_lowercase();
        for phrase in allowed {
            for (at, found) in folded.match_indices(&phrase.trim().to_ascii_lowercase()) {
                let end = at + found.len();
                if !folded[..at].ends_with(text::is_word_char)
                    && !folded[end..].starts_with(text::is_word_char)
                {
                    self.lock(Span::new(whole.start + at, whole.start + end));
                }
            }
        }
    }
}

/// The marks that close what `c` opens, if it opens anything.
fn closers(before: char, c: char, after: char) -> Option<&'static str> {
    Some(match c {
        '"' => "\"",
        '`' => "`",
        '“' | '„' => "”“",
        '«' => "»",
        '»' => "«",
        '「' => "」",
        '[' => "]",
        '{' => "}",
        '\'' | '‘' if !before.is_alphanumeric() && before != '`' && !after.is_whitespace() => {
            "'’"
        }
        '<' if before != '<' && (after.is_alphanumeric() || matches!(after, '%' | '?' | '!')) => {
            ">"
        }
        '(' if before.is_alphanumeric() || before == '$' => ")",
        _ => return None,
    })
}
