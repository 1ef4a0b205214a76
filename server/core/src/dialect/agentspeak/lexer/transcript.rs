//! Which lines belong to which message.

use rustc_hash::FxHashSet;

use super::dress::{Dressed, Setting, undress};
use super::head::{Expect, Head, Opening, head};
use super::route::{Route, route};
use super::sentences::{sentences, split_comment};
use super::token::{Is, Kind, Token};
use super::{brackets, details};
use crate::base::markdown::{indentation, strip_list_marker};
use crate::base::text::{Edit, Span, is_capitals, is_word_char};
use crate::dialect::dress::{COLONS, Line, MARKS, is_blank, is_tag};
use crate::dialect::facts::Place;
use crate::dialect::template::{self, is_omission};
use crate::dialect::{TextRange, is_comment};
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

/// One message, before it is parsed.
#[derive(Default)]
pub struct Draft {
    pub tokens: Vec<Token>,
    pub lines: Vec<Span>,
    pub dress: Vec<Edit>,
    pub is_excerpt: bool,
    /// The end of the line that holds the head, which may hold other messages too.
    pub head_line_end: Option<usize>,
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
        lines,
        scope,
        place,
        found,
        draft: Draft::default(),
        is_open: false,
        skipped: Vec::new(),
        speaker: None,
        closed_tags: None,
    };
    lines.iter().for_each(|line| lexer.line(line));
    lexer.close();
}

struct Lexer<'a, 's, F> {
    text: &'a str,
    lines: &'s [&'a str],
    scope: &'s Scope,
    place: Place,
    found: F,
    draft: Draft,
    /// The draft may still be continued.
    is_open: bool,
    /// Blank, comment and control lines since the last line with content.
    skipped: Vec<Span>,
    speaker: Option<Speaker>,
    /// The names of the closing tags in `lines`, found when the first tag is met.
    closed_tags: Option<FxHashSet<&'a str>>,
}

/// The last route, which also covers the messages under it.
struct Speaker {
    route: [Token; 2],
    indent: usize,
    /// The route had its line to itself, so unindented lines directly below are its too.
    is_alone: bool,
}

/// The part of a line that is lexed. It is a slice of the text, or a copy with its dress blanked.
#[derive(Clone, Copy)]
struct Content<'c> {
    text: &'c str,
    /// Where it stands in the document.
    start: usize,
    /// The whole line, with its indentation.
    line: Span,
    indent: usize,
    /// Where a message that starts the line begins: before marks that close inside it.
    opening: usize,
    is_item: bool,
}

impl Content<'_> {
    fn span(&self, part: &str) -> Span {
        let inside = Span::of(self.text, part);
        Span::new(self.start + inside.start, self.start + inside.end)
    }

    fn token(&self, is: Is, part: &str) -> Token {
        Token {
            kind: Kind { is, spaced: false },
            range: TextRange::from(self.span(part)),
        }
    }
}

impl<'a, F: FnMut(Found<'a, '_>)> Lexer<'a, '_, F> {
    fn line(&mut self, line: &'a str) {
        let whole = line.trim();
        let is_heading = self.place == Place::Plain && whole.starts_with("##");
        if is_blank(whole) || template::control(whole).is_some() {
            return self.skipped.push(Span::of(self.text, line));
        }
        if is_comment(whole) && !(is_heading && self.undress(whole).is_some()) {
            (self.found)(Found::Comment(whole));
            return self.skipped.push(Span::of(self.text, line));
        }
        let (written, comment) = if is_heading {
            (whole, None)
        } else {
            split_comment(whole)
        };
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
            is_item: item.len() < written.len(),
        };
        if is_definition(item, after_gap || !self.is_open) || self.is_wrapping_tag(written) {
            self.close();
        } else if let Some(dressed) = self.undress(written) {
            self.dressed(&dressed, content);
        } else {
            self.undressed(written, content);
        }
        self.skipped.clear();
        comment
            .into_iter()
            .for_each(|comment| (self.found)(Found::Comment(comment)));
    }

    fn undress(&self, written: &'a str) -> Option<Dressed<'a>> {
        // Most lines start clean, and most others could not wear anything.
        let item = strip_list_marker(written).unwrap_or(written);
        let rest = route(item).filter(|_| !item.starts_with(MARKS));
        let is_clean = match rest {
            Some(route) => !route.rest.starts_with(MARKS) && !route.receivers.starts_with("**"),
            None => head(item, Expect::Maybe, self.scope).is_some(),
        };
        let setting = Setting {
            place: self.place,
            may_continue: self.is_open && self.skipped.is_empty(),
            is_under_route: self.speaker.is_some(),
        };
        (!is_clean).then(|| undress(written, setting, self.scope))?
    }

    fn dressed(&mut self, dressed: &Dressed<'a>, content: Content) {
        let line = dressed.line;
        let opening = if line.is_wrapped() {
            line.content
        } else {
            line.marked
        };
        let is_under_route = self.speaker.is_some() && route(&dressed.blanked).is_none();
        let mut edits = match is_under_route && line.lead_in.is_empty() {
            true => Line {
                written: line.marked,
                ..line
            }
            .edits(self.text, "# "),
            false => line.edits(self.text, "# "),
        };
        let marks = dressed.marks.iter();
        edits.extend(marks.map(|marks| Edit::replace(Span::of(self.text, marks), "")));
        let content = Content {
            text: dressed.blanked.trim_end(),
            start: Span::of(self.text, line.content).start,
            opening: Span::of(self.text, opening).start,
            ..content
        };
        self.content(content, route(content.text), edits);
    }

    /// A line that wears at most a bullet, or a tag at its end.
    fn undressed(&mut self, written: &'a str, mut content: Content<'a>) {
        let route = route(content.text).filter(|route| self.is_route(route, &content));
        let mut edits = Vec::new();
        // Under a route, a list is how its messages are laid out.
        let starts = || {
            route.is_some()
                || (self.speaker.is_none()
                    && head(content.text, self.expect(), self.scope).is_some())
        };
        if content.is_item && starts() {
            let bullet = Span::new(Span::of(self.text, written).start, content.start);
            edits.push(Edit::replace(bullet, ""));
        }
        let line = Line::bare(content.text).with_closing_tag();
        let ends_wrapper = self.is_open
            && route.is_none()
            && !line.closing_tag.is_empty()
            && !line.content.is_empty()
            && !line.content.contains('<');
        if ends_wrapper {
            content.text = line.content;
            edits.extend(line.edits(self.text, ""));
        }
        self.content(content, route, edits);
    }

    /// `float->cents: done` in a message's details is no route.
    fn is_route(&self, route: &Route, content: &Content) -> bool {
        let after_sender = &content.text[Span::of(content.text, route.sender).end..];
        let is_spaced = after_sender.starts_with(char::is_whitespace);
        let is_indented = self
            .speaker
            .as_ref()
            .is_some_and(|speaker| content.indent > speaker.indent);
        !self.is_open
            || (is_spaced && !is_indented && !content.is_item)
            || head(route.rest, Expect::Maybe, self.scope).is_some()
    }

    /// `<message>` or `</message>` on a line of its own. One that is never closed is a placeholder.
    fn is_wrapping_tag(&mut self, line: &str) -> bool {
        if !is_tag(line) {
            return false;
        }
        let closing_tags = self
            .lines
            .iter()
            .map(|line| Line::bare(line.trim()).with_closing_tag().closing_tag);
        let closed = self
            .closed_tags
            .get_or_insert_with(|| closing_tags.map(tag_name).collect());
        closed.contains(tag_name(line))
    }

    fn expect(&self) -> Expect {
        let awaits_head = self
            .draft
            .tokens
            .last()
            .is_none_or(|last| last.kind.is == Is::Receivers);
        match self.is_open {
            true if awaits_head => Expect::Surely,
            false if self.place == Place::Dedicated => Expect::Surely,
            _ => Expect::Maybe,
        }
    }

    fn content(&mut self, content: Content, route: Option<Route>, mut dress: Vec<Edit>) {
        if let Some(route) = route {
            self.route(&route, &content, &mut dress);
        }
        let mut expect = self.expect();
        for sentence in sentences(route.map_or(content.text, |route| route.rest), self.scope) {
            let head = head(sentence, expect, self.scope);
            let awaits_head = self.is_open && self.draft.head_line_end.is_none();
            if head.is_some() && !awaits_head {
                self.open();
            }
            if self.is_open {
                self.add_line(content.span(sentence), &content, expect == Expect::MidLine);
                self.draft.dress.append(&mut dress);
                self.add_sentence(sentence, head, &content);
            }
            if is_omission(sentence) {
                self.draft.is_excerpt = self.is_open;
                (self.found)(Found::Omission(content.span(sentence)));
            } else if !self.is_open {
                (self.found)(Found::Other(content.token(Is::Other, sentence)));
            }
            expect = Expect::MidLine;
        }
    }

    fn route(&mut self, route: &Route, content: &Content, dress: &mut Vec<Edit>) {
        if !route.has_standard_arrow() {
            dress.push(Edit::replace(content.span(route.arrow), "->"));
        }
        if !route.colon.starts_with(COLONS[0]) {
            let is_spaced = content.span(route.colon).end < content.span(route.rest).start
                || route.rest.is_empty();
            dress.push(Edit::replace(
                content.span(route.colon),
                if is_spaced { ":" } else { ": " },
            ));
        }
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

    /// Makes the draft reach to the end of a sentence.
    fn add_line(&mut self, sentence: Span, content: &Content, is_mid_line: bool) {
        let lines = &mut self.draft.lines;
        match lines.last_mut() {
            Some(last) if is_mid_line => last.end = sentence.end,
            Some(_) => {
                lines.append(&mut self.skipped);
                lines.push(Span::new(content.line.start, sentence.end));
            }
            None if is_mid_line => lines.push(sentence),
            None => lines.push(Span::new(content.opening, sentence.end)),
        }
    }

    fn add_sentence(&mut self, sentence: &str, head: Option<Head>, content: &Content) {
        let draft = &mut self.draft;
        let mut push = |is, part| draft.tokens.push(content.token(is, part));
        let details = match head {
            Some(head) => {
                head.urgency
                    .into_iter()
                    .for_each(|sign| push(Is::Urgency, sign));
                match head.opening {
                    Opening::Status(status) => {
                        push(Is::Status(status.meaning), status.word);
                        status
                            .digits
                            .into_iter()
                            .for_each(|digits| push(Is::Digits, digits));
                    }
                    Opening::Address { sign, agent } => {
                        push(Is::Address, sign);
                        push(Is::Addressee, agent);
                    }
                    Opening::Bare => push(Is::Bare, &head.rest[..0]),
                }
                draft.head_line_end = Some(content.line.end);
                head.rest
            }
            None if sentence.is_empty() => return,
            None if draft.head_line_end.is_none() => return push(Is::Preamble, sentence),
            None => {
                push(Is::Break, &sentence[..0]);
                sentence
            }
        };
        let token = |(kind, part)| Token {
            kind,
            range: content.span(part).into(),
        };
        draft.tokens.extend(details::lex(details).map(token));
    }

    fn open(&mut self) {
        self.close();
        self.is_open = true;
        self.draft
            .tokens
            .extend(self.speaker.iter().flat_map(|speaker| speaker.route));
    }

    fn close(&mut self) {
        // Outside a message file, an arrow and a colon alone make no message.
        let is_message = self.draft.head_line_end.is_some() || self.place == Place::Dedicated;
        if self.is_open && is_message {
            brackets::mark_lists(&mut self.draft.tokens, self.text);
            (self.found)(Found::Message(&mut self.draft));
        }
        let draft = &mut self.draft;
        draft.tokens.clear();
        draft.lines.clear();
        draft.dress.clear();
        (draft.is_excerpt, draft.head_line_end, self.is_open) = (false, None, false);
    }
}

fn tag_name(tag: &str) -> &str {
    let name = tag.trim_start_matches(['<', '/']);
    name.split([' ', '>']).next().unwrap_or(name)
}

/// `alpha = Starting` is always a definition. `CT = cart.ts` is one unless it runs on from a message.
fn is_definition(line: &str, stands_apart: bool) -> bool {
    let rest = line.trim_start_matches(is_word_char);
    let code = &line[..line.len() - rest.len()];
    rest.trim_start().starts_with('=')
        && (is_greek_letter(code) || (stands_apart && is_capitals(code)))
}
