//! Which lines belong to which message.

use super::brackets;
use super::draft::{Content, Draft};
use super::dress::{Dressed, Setting, undress};
use super::head::{Expect, head};
use super::route::{Route, route};
use super::sentences::{sentences, split_comment};
use super::tags::Wrappers;
use super::token::{Is, Token};
use crate::base::markdown::{indentation, strip_list_marker};
use crate::base::text::{Edit, Span, is_capitals, is_word_char};
use crate::dialect::dress::{MARKS, is_blank};
use crate::dialect::facts::Place;
use crate::dialect::is_comment;
use crate::dialect::template::{self, is_omission};
use crate::schema::{Scope, is_greek_letter};

/// What the lexer comes upon.
pub enum Found<'a, 'd> {
    Message(&'d mut Draft),
    Comment(&'a str),
    /// A line that stands for messages left out.
    Omission(Span),
    /// A line that belongs to no message.
    Other(Token),
}

pub fn read<'a>(
    text: &'a str,
    lines: &[&'a str],
    place: Place,
    scope: &Scope,
    found: impl FnMut(Found<'a, '_>),
) {
    let mut lexer = Lexer {
        text,
        scope,
        place,
        found,
        draft: Draft::default(),
        is_open: false,
        skipped: Vec::new(),
        speaker: None,
        wrappers: Wrappers::new(lines),
    };
    lines.iter().for_each(|line| lexer.line(line));
    lexer.close();
}

struct Lexer<'a, 's, F> {
    text: &'a str,
    scope: &'s Scope,
    place: Place,
    found: F,
    draft: Draft,
    /// The draft may still be continued.
    is_open: bool,
    /// Blank, comment and control lines since the last line with content.
    skipped: Vec<Span>,
    speaker: Option<Speaker>,
    wrappers: Wrappers<'a, 's>,
}

/// The last route, which also covers the messages under it.
struct Speaker {
    route: [Token; 2],
    indent: usize,
    /// The route had its line to itself, so unindented lines directly below are its too.
    is_alone: bool,
}

impl<'a, F: FnMut(Found<'a, '_>)> Lexer<'a, '_, F> {
    fn line(&mut self, line: &'a str) {
        let whole = line.trim();
        let is_comment = is_comment(whole) && self.undress(whole).is_none();
        if is_comment {
            (self.found)(Found::Comment(whole));
        }
        if is_comment || is_blank(whole) || template::control(whole).is_some() {
            return self.skipped.push(Span::of(self.text, line));
        }
        let (written, comment) = split_comment(whole);
        let (indent, after_gap) = (indentation(line), !self.skipped.is_empty());
        self.speaker
            .take_if(|speaker| indent <= speaker.indent && (after_gap || !speaker.is_alone));

        let item = strip_list_marker(written).unwrap_or(written);
        let start = Span::of(self.text, item).start;
        let content = Content {
            text: item,
            start,
            line: Span::of(self.text, line),
            indent,
            opening: start,
            closer_length: 0,
        };
        let stands_apart = after_gap || !self.is_open;
        if is_definition(item, stands_apart) || self.wrappers.takes_line(written, stands_apart) {
            self.close();
        } else {
            self.written(written, content);
        }
        self.skipped.clear();
        if let Some(comment) = comment {
            (self.found)(Found::Comment(comment));
        }
    }

    /// `content` is `written` without a bullet.
    fn written(&mut self, written: &'a str, content: Content<'a>) {
        let route = route(content.text);
        let is_clean = match route {
            _ if self.wrappers.starts(content.text) => false,
            Some(route) => ![route.sender, route.receivers, route.rest]
                .iter()
                .any(|part| part.starts_with(MARKS)),
            None => head(content.text, Expect::Maybe, self.scope).is_some(),
        };
        match (!is_clean).then(|| self.undress(written)).flatten() {
            Some(dressed) => self.dressed(&dressed, content),
            None => self.bare(written, content, route),
        }
    }

    fn undress(&self, written: &'a str) -> Option<Dressed<'a>> {
        let setting = Setting {
            place: self.place,
            may_continue: self.is_open && self.skipped.is_empty(),
            is_under_route: self.speaker.is_some(),
        };
        undress(written, setting, &self.wrappers, self.scope)
    }

    fn dressed(&mut self, dressed: &Dressed<'a>, content: Content) {
        let line = &dressed.line;
        self.wrappers.follow(line);
        let opening = if line.is_wrapped() {
            line.content
        } else {
            line.marked
        };
        let text = dressed.blanked.trim_end();
        let content = Content {
            text,
            closer_length: line.content.len() - text.len(),
            start: Span::of(self.text, line.content).start,
            opening: Span::of(self.text, opening).start,
            ..content
        };
        let route = route(content.text);
        let keeps_bullet = self.speaker.is_some() && route.is_none();
        self.content(content, route, dressed.edits(self.text, keeps_bullet));
    }

    /// A line that wears at most a bullet, or a tag at its end.
    fn bare(
        &mut self,
        written: &'a str,
        mut content: Content<'a>,
        mut found_route: Option<Route<'a>>,
    ) {
        let mut dress = Vec::new();
        if let Some(line) = self.wrappers.closed_by(content.text) {
            dress = line.edits(self.text, "");
            (content.text, found_route) = (line.content, route(line.content));
        }
        let bullet = Span::new(Span::of(self.text, written).start, content.start);
        let route = found_route.filter(|route| self.is_route(route, &content, !bullet.is_empty()));
        // Under a route, a list is how its messages are laid out.
        let has_head =
            || self.speaker.is_none() && head(content.text, self.expect(), self.scope).is_some();
        if !bullet.is_empty() && (route.is_some() || has_head()) {
            dress.push(Edit::replace(bullet, ""));
        }
        self.content(content, route, dress);
    }

    /// `float->cents: done` in a message's details is no route.
    fn is_route(&self, route: &Route, content: &Content, is_item: bool) -> bool {
        let after_sender = &content.text[Span::of(content.text, route.sender).end..];
        let is_spaced = after_sender.starts_with(char::is_whitespace);
        let is_indented = self
            .speaker
            .as_ref()
            .is_some_and(|speaker| content.indent > speaker.indent);
        !self.is_open
            || (is_spaced && !is_indented && !is_item)
            || head(route.rest, Expect::Maybe, self.scope).is_some()
    }

    fn expect(&self) -> Expect {
        let follows_route = self
            .draft
            .tokens
            .last()
            .is_none_or(|last| last.kind.is == Is::Receivers);
        match self.is_open {
            true if follows_route => Expect::Surely,
            false if self.place == Place::Dedicated => Expect::Surely,
            _ => Expect::Maybe,
        }
    }

    fn content(&mut self, content: Content, route: Option<Route>, mut dress: Vec<Edit>) {
        if let Some(route) = route {
            dress.extend(
                route
                    .dress()
                    .map(|(part, standard)| Edit::replace(content.span(part), standard)),
            );
            self.speaker = Some(Speaker {
                route: [
                    content.token(Is::Sender, route.sender),
                    content.token(Is::Receivers, route.receivers),
                ],
                indent: content.indent,
                is_alone: route.rest.is_empty(),
            });
            self.open();
        }
        let mut expect = self.expect();
        for sentence in sentences(route.map_or(content.text, |route| route.rest), self.scope) {
            self.sentence(sentence, expect, &content);
            if self.is_open {
                self.draft.dress.append(&mut dress);
            }
            expect = Expect::MidLine;
        }
    }

    fn sentence(&mut self, sentence: &str, expect: Expect, content: &Content) {
        let head = head(sentence, expect, self.scope);
        if head.is_some() && (!self.is_open || self.draft.has_head()) {
            self.open();
        }
        let span = content.span(sentence);
        let is_omission = head.is_none() && is_omission(sentence);
        if is_omission {
            (self.found)(Found::Omission(span));
        }
        if self.is_open {
            self.draft.is_excerpt |= is_omission;
            self.draft
                .reach(span, expect == Expect::MidLine, content, &self.skipped);
            match head {
                Some(head) => self.draft.add_head(&head, content),
                None => self.draft.add_text(sentence, content),
            }
        } else if !is_omission {
            (self.found)(Found::Other(content.token(Is::Other, sentence)));
        }
    }

    fn open(&mut self) {
        self.close();
        self.is_open = true;
        if let Some(speaker) = &self.speaker {
            self.draft.tokens.extend(speaker.route);
        }
    }

    fn close(&mut self) {
        // Outside a message file, an arrow and a colon alone make no message.
        if self.is_open && (self.draft.has_head() || self.place == Place::Dedicated) {
            brackets::mark_lists(&mut self.draft.tokens, self.text);
            (self.found)(Found::Message(&mut self.draft));
        }
        self.draft.clear();
        self.is_open = false;
    }
}

/// `alpha = Starting` is always a definition. `CT = cart.ts` is one unless it runs on from a message.
fn is_definition(line: &str, stands_apart: bool) -> bool {
    let rest = line.trim_start_matches(is_word_char);
    let code = &line[..line.len() - rest.len()];
    rest.trim_start().starts_with('=')
        && (is_greek_letter(code) || (stands_apart && is_capitals(code)))
}
