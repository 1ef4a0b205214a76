//! Lines as a transcript of messages.

use super::head::{self, Expect, Head, Route};
use super::token::{self, Is, Token};
use crate::base::markdown::{indentation, strip_list_marker};
use crate::base::text::{Span, is_capitals, is_word_char};
use crate::dialect::facts::Place;
use crate::dialect::template::{self, is_omission};
use crate::schema::{Scope, is_greek_letter};

#[derive(Default)]
pub struct Transcript<'a> {
    pub utterances: Vec<Utterance<'a>>,
    pub comments: Vec<&'a str>,
    /// Lines that stand for messages left out.
    pub omissions: Vec<&'a str>,
    /// The first line that belongs to no message.
    pub preface: Option<&'a str>,
}

#[derive(Default)]
pub struct Utterance<'a> {
    pub route: Option<Route<'a>>,
    /// From its own route, or from the one that it stands under.
    pub sender: Option<&'a str>,
    pub lines: Vec<&'a str>,
    /// Text between the route and the head.
    pub preamble: Vec<&'a str>,
    /// `None` after a route that no message follows.
    pub head: Option<Head<'a>>,
    /// The whole line that holds the head, which may hold other messages too.
    pub head_line: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub excerpt: bool,
}

pub fn read<'a>(lines: &[&'a str], place: Place, scope: &Scope) -> Transcript<'a> {
    let mut builder = TranscriptBuilder {
        transcript: Transcript::default(),
        scope,
        place,
        open: false,
        skipped: Vec::new(),
        speaker: None,
    };
    lines.iter().for_each(|line| builder.line(line));
    let mut transcript = builder.transcript;
    transcript
        .utterances
        .retain(|utterance| utterance.head.is_some() || place == Place::Dedicated);
    transcript
}

struct TranscriptBuilder<'a, 's> {
    transcript: Transcript<'a>,
    scope: &'s Scope,
    place: Place,
    /// The last utterance may still be continued.
    open: bool,
    /// Blank, comment and control lines since the last line with content.
    skipped: Vec<&'a str>,
    speaker: Option<Speaker<'a>>,
}

/// The last route, which also covers the messages under it.
struct Speaker<'a> {
    name: &'a str,
    indent: usize,
    /// The route had its line to itself, so unindented lines directly below are its too.
    alone: bool,
}

impl<'a> TranscriptBuilder<'a, '_> {
    fn line(&mut self, line: &'a str) {
        let whole = line.trim();
        let is_comment = crate::dialect::is_comment(whole);
        if whole.is_empty() || is_comment || template::control(whole).is_some() {
            self.transcript.comments.extend(is_comment.then_some(whole));
            return self.skipped.push(line);
        }
        let (content, comment) = split_comment(whole);
        self.transcript.comments.extend(comment);
        let line = &line[..Span::of(line, content).end];
        let content = strip_list_marker(content).unwrap_or(content);
        let (indent, after_gap) = (indentation(line), !self.skipped.is_empty());
        self.speaker
            .take_if(|speaker| indent <= speaker.indent && (after_gap || !speaker.alone));
        if is_definition(content, after_gap || !self.open) {
            self.open = false;
        } else {
            self.content(line, content, whole);
        }
        self.skipped.clear();
    }

    fn content(&mut self, line: &'a str, content: &'a str, whole: &'a str) {
        // `float->cents: done` in a message's details is no route.
        let is_route = |(route, rest): &(Route, &'a str)| {
            let spaced =
                content[Span::of(content, route.sender).end..].starts_with(char::is_whitespace);
            let indented = self
                .speaker
                .as_ref()
                .is_some_and(|speaker| indentation(line) > speaker.indent);
            let is_item = content.len() != line.trim_start().len();
            !self.open
                || (spaced && !indented && !is_item)
                || head::head(rest, Expect::Maybe, self.scope).is_some()
        };
        let mut text = content;
        if let Some((route, rest)) = head::route(content).filter(is_route) {
            self.speaker = Some(Speaker {
                name: route.sender,
                indent: indentation(line),
                alone: rest.is_empty(),
            });
            self.start(Utterance {
                route: Some(route),
                ..Utterance::default()
            });
            text = rest;
        }
        let is_dedicated = self.place == Place::Dedicated;
        let mut expect = match self.current() {
            None if is_dedicated => Expect::Surely,
            Some(utterance) if utterance.head.is_none() && utterance.preamble.is_empty() => {
                Expect::Surely
            }
            _ => Expect::Maybe,
        };
        let mut from = 0;
        for sentence in sentences(text, self.scope) {
            let head = head::head(sentence, expect, self.scope);
            let awaited = self
                .current()
                .is_some_and(|utterance| utterance.head.is_none());
            if head.is_some() && !awaited {
                self.start(Utterance::default());
            }
            let skipped = std::mem::take(&mut self.skipped);
            let Some(utterance) = self.current() else {
                let list = if is_omission(sentence) {
                    &mut self.transcript.omissions
                } else {
                    &mut Vec::new()
                };
                list.push(sentence);
                self.transcript.preface.get_or_insert(sentence);
                continue;
            };
            let span = Span::of(line, sentence);
            if utterance.lines.is_empty() {
                from = if utterance.route.is_some() {
                    Span::of(line, content).start
                } else {
                    span.start
                };
            } else if expect == Expect::MidLine {
                utterance.lines.pop();
            } else {
                utterance.lines.extend(skipped);
            }
            utterance.lines.push(&line[from..span.end]);
            utterance.add(sentence, head, whole);
            if is_omission(sentence) {
                utterance.excerpt = true;
                self.transcript.omissions.push(sentence);
            }
            expect = Expect::MidLine;
        }
    }

    fn start(&mut self, utterance: Utterance<'a>) {
        let sender = self.speaker.as_ref().map(|speaker| speaker.name);
        self.transcript.utterances.push(Utterance {
            sender,
            ..utterance
        });
        self.open = true;
    }

    fn current(&mut self) -> Option<&mut Utterance<'a>> {
        self.transcript.utterances.last_mut().filter(|_| self.open)
    }
}

impl<'a> Utterance<'a> {
    fn add(&mut self, sentence: &'a str, head: Option<Head<'a>>, whole_line: &'a str) {
        match head {
            Some(head) => {
                token::read(head.rest, &mut self.tokens);
                (self.head, self.head_line) = (Some(head), whole_line);
            }
            None if self.head.is_none() => self
                .preamble
                .extend((!sentence.is_empty()).then_some(sentence)),
            None => {
                self.tokens.push(Token {
                    text: &sentence[..0],
                    kind: Is::Break,
                    spaced: true,
                });
                token::read(sentence, &mut self.tokens);
            }
        }
    }
}

/// Calls `visit` with each offset of `text` that is outside quotes, and its depth in brackets.
fn outside_quotes(text: &str, mut visit: impl FnMut(usize, usize)) {
    let (mut depth, mut quote) = (0_usize, None);
    let last = |mark| text.bytes().rposition(|byte| byte == mark);
    let (last_double, last_tick) = (last(b'"'), last(b'`'));
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if quote.is_some() => quote = quote.filter(|mark| *mark != byte),
            b'"' | b'`' if Some(at) != last_double && Some(at) != last_tick => quote = Some(byte),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b'.' | b'#' => visit(at, depth),
            _ => {}
        }
    }
}

/// A comment is `#` with a space on both sides, so `task #3` is none.
fn split_comment(line: &str) -> (&str, Option<&str>) {
    let mut start = None;
    outside_quotes(line, |at, _| {
        let spaced = line[..at].ends_with(char::is_whitespace)
            && !line[at + 1..].starts_with(|c: char| !c.is_whitespace());
        if spaced && line[at..].starts_with('#') {
            start.get_or_insert(at);
        }
    });
    start.map_or((line, None), |at| {
        (line[..at].trim_end(), Some(&line[at..]))
    })
}

/// `text` cut before each status that follows `. `.
fn sentences<'a>(text: &'a str, scope: &Scope) -> Vec<&'a str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    outside_quotes(text, |at, depth| {
        let (before, after) = text.split_at(at + 1);
        let is_stop = depth == 0
            && before.ends_with('.')
            && !before.ends_with("..")
            && after.starts_with(char::is_whitespace);
        let abbreviates = ["e.g.", "i.e.", "vs."]
            .iter()
            .any(|word| before.ends_with(word));
        if is_stop
            && !abbreviates
            && head::head(after.trim_start(), Expect::MidLine, scope).is_some()
        {
            sentences.push(&text[start..=at]);
            start = text.len() - after.trim_start().len();
        }
    });
    sentences.push(&text[start..]);
    sentences
}

/// `alpha = Starting` is always a definition. `CT = cart.ts` is one unless it runs on from a message.
fn is_definition(line: &str, stands_apart: bool) -> bool {
    let rest = line.trim_start_matches(is_word_char);
    let code = &line[..line.len() - rest.len()];
    rest.trim_start().starts_with('=')
        && (is_greek_letter(code) || (stands_apart && is_capitals(code)))
}
