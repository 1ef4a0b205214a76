//! Divides a paragraph into words, numbers, literals and marks.

use unicode_normalization::char::is_combining_mark;

use super::literals::Literal;
use super::numbers::leading_numbers;
use crate::base::text::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Letters,
    Digits,
    Literal,
    Mark,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// `literals` are in order, and may run from one of the `lines` to the next.
pub fn tokens(text: &str, lines: &[Span], literals: &[Literal]) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut literals = literals.iter().peekable();
    let mut done = 0;
    for line in lines {
        done = done.max(line.start);
        while let Some(literal) = literals.next_if(|it| it.span.start < line.end) {
            in_prose(
                text,
                &text[done.min(literal.span.start)..literal.span.start],
                &mut tokens,
            );
            tokens.push(Token {
                kind: TokenKind::Literal,
                span: literal.span,
            });
            done = literal.span.end;
        }
        in_prose(text, &text[done.min(line.end)..line.end], &mut tokens);
    }
    tokens
}

fn in_prose(text: &str, mut prose: &str, tokens: &mut Vec<Token>) {
    while let Some(first) = prose.chars().next() {
        let mut end = first.len_utf8();
        let mut add = |kind, part: &str| {
            let span = Span::of(text, part);
            tokens.push(Token { kind, span });
            Span::of(prose, part).end
        };
        if first.is_ascii_digit() {
            for number in leading_numbers(prose) {
                end = add(TokenKind::Digits, number);
            }
        } else if first.is_alphabetic() {
            end = add(TokenKind::Letters, leading_word(prose));
        } else if !is_markup(first) {
            add(TokenKind::Mark, &prose[..end]);
        }
        prose = &prose[end..];
    }
}

/// It keeps the ending of "don't", but not that of "user's".
fn leading_word(prose: &str) -> &str {
    // Chinese and Japanese have no spaces, so each sign counts as a word.
    if let Some(rest) = prose.strip_prefix(is_ideograph) {
        return &prose[..prose.len() - rest.len()];
    }
    let rest = prose.trim_start_matches(|c| is_letter(c) && !is_ideograph(c));
    let after_not = ["'t", "’t", "'T", "’T"]
        .iter()
        .find_map(|it| rest.strip_prefix(it));
    &prose[..prose.len() - after_not.unwrap_or(rest).len()]
}

pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || is_combining_mark(c)
}

fn is_ideograph(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}

fn is_markup(c: char) -> bool {
    c.is_whitespace() || "*_`#~\"“”'‘’[]\\\u{feff}\u{fe0f}".contains(c)
}
