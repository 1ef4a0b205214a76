//! One message as tokens, before it is parsed.

use super::details;
use super::head::{Head, Opening};
use super::token::{Is, Kind, Token};
use crate::base::text::{Edit, Span};

#[derive(Default)]
pub struct Draft {
    pub tokens: Vec<Token>,
    pub lines: Vec<Span>,
    pub dress: Vec<Edit>,
    pub is_excerpt: bool,
    /// The end of the line that holds the head, which may hold other messages too.
    pub head_line_end: Option<usize>,
}

/// The part of a line that is lexed. It is a slice of the text, or a copy with its dress blanked.
#[derive(Clone, Copy)]
pub struct Content<'c> {
    pub text: &'c str,
    /// Where it stands in the document.
    pub start: usize,
    /// The whole line, with its indentation.
    pub line: Span,
    pub indent: usize,
    /// Where a message that starts the line begins: before marks that close inside it.
    pub opening: usize,
    /// The bytes after `text` that close marks inside it.
    pub closer_length: usize,
}

impl Content<'_> {
    pub fn span(&self, part: &str) -> Span {
        let inside = Span::of(self.text, part);
        Span::new(self.start + inside.start, self.start + inside.end)
    }

    pub fn token(&self, is: Is, part: &str) -> Token {
        Token {
            kind: Kind { is, spaced: false },
            range: self.span(part).into(),
        }
    }
}

impl Draft {
    pub fn has_head(&self) -> bool {
        self.head_line_end.is_some()
    }

    /// Makes it reach to the end of a sentence, over the `skipped` lines above that.
    pub fn reach(
        &mut self,
        mut sentence: Span,
        is_mid_line: bool,
        content: &Content,
        skipped: &[Span],
    ) {
        if sentence.end == content.start + content.text.len() {
            sentence.end += content.closer_length;
        }
        match self.lines.last_mut() {
            Some(last) if is_mid_line => last.end = sentence.end,
            Some(_) => {
                self.lines.extend(skipped);
                self.lines.push(Span::new(content.line.start, sentence.end));
            }
            None if is_mid_line => self.lines.push(sentence),
            None => self.lines.push(Span::new(content.opening, sentence.end)),
        }
    }

    pub fn add_head(&mut self, head: &Head, content: &Content) {
        let mut push =
            |is, part: Option<&str>| self.tokens.extend(part.map(|part| content.token(is, part)));
        push(Is::Urgency, head.urgency);
        match &head.opening {
            Opening::Status(status) => {
                push(Is::Status(status.meaning), Some(status.word));
                push(Is::Digits, status.digits);
            }
            Opening::Address { sign, agent } => {
                push(Is::Address, Some(sign));
                push(Is::Addressee, Some(agent));
            }
            Opening::Bare => push(Is::Bare, Some(&head.rest[..0])),
        }
        self.head_line_end = Some(content.line.end);
        self.add_details(head.rest, content);
    }

    /// A line that starts no message.
    pub fn add_text(&mut self, text: &str, content: &Content) {
        if self.has_head() {
            self.tokens.push(content.token(Is::Break, &text[..0]));
            self.add_details(text, content);
        } else if !text.is_empty() {
            self.tokens.push(content.token(Is::Preamble, text));
        }
    }

    fn add_details(&mut self, text: &str, content: &Content) {
        for (kind, part) in details::lex(text) {
            let range = content.span(part).into();
            self.tokens.push(Token { kind, range });
        }
    }

    /// Its lists keep their memory for the next message.
    pub fn clear(&mut self) {
        self.tokens.clear();
        self.lines.clear();
        self.dress.clear();
        (self.is_excerpt, self.head_line_end) = (false, None);
    }
}
