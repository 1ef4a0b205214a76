//! The bytes of a passage that must stay as they are: code, quotations, placeholders and the like.

use std::ops::Range;

use crate::base::text::{self, Span};
use crate::prose::lexicon::words;

/// One flag for each byte of a span of the text.
pub struct ProtectedBytes {
    start: usize,
    flags: Vec<bool>,
}

impl ProtectedBytes {
    pub fn none(span: Span) -> Self {
        Self {
            start: span.start,
            flags: vec![false; span.len()],
        }
    }

    pub fn protect(&mut self, span: Span) {
        let range = self.range(span);
        self.flags[range].fill(true);
    }

    pub fn overlaps(&self, span: Span) -> bool {
        self.flags[self.range(span)].contains(&true)
    }

    pub fn part(&self, span: Span) -> Self {
        Self {
            start: span.start,
            flags: self.flags[self.range(span)].to_vec(),
        }
    }

    /// Protects quotations, placeholders and whatever else stands in brackets. Where marks do not
    /// pair up, nobody can tell what is inside, so more is protected.
    pub fn protect_enclosed(&mut self, text: &str) {
        let whole = self.span();
        let mut open: Option<Enclosure> = None;
        let mut last_stray_closer = whole.start;
        let mut previous = ' ';
        for (index, c) in whole.slice(text).char_indices() {
            let before = std::mem::replace(&mut previous, c);
            if c.is_ascii_alphanumeric() || c == ' ' || self.flags[index] {
                continue;
            }
            let start = whole.start + index;
            let end = start + c.len_utf8();
            let after = text[end..].chars().next().unwrap_or(' ');
            if let Some(enclosure) = &mut open {
                enclosure.count_mark(before, c, after);
                if enclosure.depth == 0 {
                    self.protect(Span::new(enclosure.start, end));
                    open = None;
                }
            } else if let Some(closers) = closers(before, c, after) {
                open = Some(Enclosure {
                    start,
                    opener: c,
                    closers,
                    depth: 1,
                });
            } else if matches!(c, '”' | '」' | '}') {
                last_stray_closer = end;
            }
        }
        self.protect(Span::new(whole.start, last_stray_closer));
        match open {
            // These open and close alike, so the odd one may be any of them.
            Some(Enclosure {
                opener: '"' | '`', ..
            }) => self.protect(whole),
            Some(unclosed) => self.protect(Span::new(unclosed.start, whole.end)),
            None => {}
        }
    }

    /// Protects `line` if it reads as a command, a formula or a definition, though nothing marks it as one.
    pub fn protect_if_code(&mut self, text: &str, line: Span) {
        if self.reads_as_code(text, line.slice(text)) {
            self.protect(line);
        }
    }

    /// Protects the phrases that a team allows.
    pub fn protect_allowed(&mut self, text: &str, allowed: &[String]) {
        if allowed.is_empty() {
            return;
        }
        let whole = self.span();
        let folded = whole.slice(text).to_ascii_lowercase();
        for phrase in allowed {
            for (start, found) in folded.match_indices(&phrase.trim().to_ascii_lowercase()) {
                let end = start + found.len();
                let is_in_word = folded[..start].ends_with(text::is_word_char)
                    || folded[end..].starts_with(text::is_word_char);
                if !is_in_word {
                    self.protect(Span::new(whole.start + start, whole.start + end));
                }
            }
        }
    }

    fn reads_as_code(&self, text: &str, line: &str) -> bool {
        if line.split_whitespace().next().is_some_and(is_command) {
            return true;
        }
        let may_have_math = line.matches('$').nth(1).is_some();
        for token in line.split_whitespace() {
            if matches!(token, "SELECT" | "WHERE") {
                return true;
            }
            let is_code = is_flag_or_operator(token) || (may_have_math && token.contains('$'));
            if is_code && !self.overlaps(Span::of(text, token)) {
                return true;
            }
        }
        false
    }

    fn span(&self) -> Span {
        Span::new(self.start, self.start + self.flags.len())
    }

    fn range(&self, span: Span) -> Range<usize> {
        let index = |offset: usize| offset.saturating_sub(self.start).min(self.flags.len());
        index(span.start)..index(span.end)
    }
}

/// A quotation or bracket that is open.
struct Enclosure {
    start: usize,
    opener: char,
    closers: &'static str,
    depth: usize,
}

impl Enclosure {
    fn count_mark(&mut self, before: char, mark: char, after: char) {
        if self.closers.contains(mark) {
            let is_apostrophe = matches!(mark, '\'' | '’') && after.is_alphanumeric();
            if !is_apostrophe && before != '\\' {
                self.depth -= 1;
            }
        } else if mark == self.opener && mark != '‘' {
            self.depth += 1;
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

fn is_command(token: &str) -> bool {
    token == "$" || (!token.contains(char::is_uppercase) && words().commands.has(token))
}

fn is_flag_or_operator(token: &str) -> bool {
    if token.starts_with('-') {
        return token
            .trim_start_matches('-')
            .starts_with(char::is_alphabetic);
    }
    matches!(
        token,
        "=" | "==" | "!=" | ":=" | "&&" | "||" | "|" | "=>" | "\\" | "*" | "//" | "#"
    )
}
