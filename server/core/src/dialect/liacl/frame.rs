//! Where each message starts and ends, and the pieces that its lines fall into.

use super::known_field;
use super::line::{self, Keyword, KeywordLine, Shape};
use crate::base::markdown::indentation;
use crate::base::text::{Span, is_capitals};
use crate::dialect::facts::Place;
use crate::dialect::template::{has_placeholder, is_ellipsis, is_omission};
use crate::dialect::{is_comment, is_digits};
use crate::schema::Kind;

pub enum Item<'a> {
    Frame(Frame<'a>),
    StrayEnd(&'a str),
    Comment(&'a str),
}

/// The lines from a keyword to its `@END`.
pub struct Frame<'a> {
    pub keyword: Keyword,
    pub word: &'a str,
    pub lines: Vec<&'a str>,
    /// The first is the opening. Blank lines leave no piece.
    pub pieces: Vec<Piece<'a>>,
    pub slash_form: bool,
    /// Separating slashes at the start or end of a line, with their spaces.
    pub edge_slashes: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub shape: Shape<'a>,
    /// An index into `Frame::lines`.
    pub line: usize,
}

impl<'a> Frame<'a> {
    /// What follows the keyword.
    pub fn arguments(&self) -> &'a str {
        self.pieces[0].text[self.word.len()..].trim_start()
    }

    /// The arguments of a fetch, without a comment after them.
    pub fn ranks(&self) -> &'a str {
        let all = self.arguments();
        let mut leads = all.match_indices('#').map(|(at, _)| &all[..at]);
        leads
            .find(|lead| lead.ends_with(char::is_whitespace))
            .map_or(all, str::trim_end)
    }

    pub fn end(&self) -> Option<&'a str> {
        let Shape::End(word) = self.pieces.last()?.shape else {
            return None;
        };
        Some(word)
    }

    pub fn is_excerpt(&self) -> bool {
        let omits = |shape| {
            matches!(
                shape,
                Shape::Omission | Shape::Control(crate::dialect::template::Control::Writes)
            )
        };
        self.pieces.iter().any(|piece| omits(piece.shape))
            || self.arguments().split_whitespace().any(is_ellipsis)
    }

    pub fn comments(&self) -> impl Iterator<Item = &'a str> {
        self.pieces
            .iter()
            .filter(|piece| piece.shape == Shape::Comment)
            .map(|piece| piece.text)
    }

    pub fn indent(&self, piece: &Piece) -> usize {
        indentation(self.lines[piece.line])
    }
}

pub fn items<'a>(lines: &[&'a str], place: Place) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    let (mut next, mut seen) = (0, false);
    while let Some(line) = lines.get(next).map(|line| line.trim()) {
        let found = line::keyword(line);
        if let Some(opening) = found.as_ref().filter(|found| opens(found, place, seen)) {
            let frame = read(opening, &lines[next..], place);
            next += frame.lines.len();
            seen = true;
            items.push(Item::Frame(frame));
            continue;
        }
        match found {
            Some(KeywordLine {
                keyword: Keyword::End,
                misspelt: false,
                word,
                ..
            }) if place == Place::Dedicated || (seen && line == "@END") => {
                items.push(Item::StrayEnd(word))
            }
            _ if place == Place::Dedicated && line.starts_with('#') => {
                items.push(Item::Comment(line))
            }
            _ => {}
        }
        next += 1;
    }
    items
}

/// Outside a message file or labelled fence, a line must look the part before it starts a message.
fn opens(line: &KeywordLine, place: Place, seen: bool) -> bool {
    let words: Vec<&str> = line.rest.split_whitespace().take(4).collect();
    let has_priority = words
        .get(1)
        .is_some_and(|word| line::is_priority_shaped(word));
    let dedicated = place == Place::Dedicated;
    let standard = !line.misspelt && is_capitals(&line.word[1..]);
    match line.keyword {
        Keyword::End => false,
        Keyword::Message if line.misspelt => {
            let has_type = words.first().is_some_and(|word| is_capitals(word));
            (dedicated && has_type) || ((dedicated || seen) && has_priority)
        }
        _ if dedicated => true,
        Keyword::Message if has_priority => true,
        Keyword::Message => {
            let is_english =
                |word: &&&str| word.starts_with(char::is_lowercase) && !word.contains(':');
            let is_sentence =
                words.iter().filter(is_english).count() >= 2 && !has_placeholder(line.rest);
            standard && !words.is_empty() && !(place == Place::Prose && is_sentence)
        }
        Keyword::Index => {
            let count = line
                .rest
                .strip_prefix('"')
                .and_then(|rest| rest.rsplit_once('"'))
                .map(|(_, after)| after);
            !line.misspelt
                && count
                    .and_then(|after| after.split_whitespace().next())
                    .is_some_and(is_digits)
        }
        Keyword::Fetch => !line.misspelt && line.rest.starts_with(|c: char| c.is_ascii_digit()),
    }
}

fn read<'a>(opening: &KeywordLine<'a>, lines: &[&'a str], place: Place) -> Frame<'a> {
    let is_message = opening.keyword == Keyword::Message;
    let slash_form = is_message && opening.rest.split_whitespace().any(|word| word == "/");
    let (keyword, word) = (opening.keyword, opening.word);
    let frame = Frame {
        keyword,
        word,
        lines: Vec::new(),
        pieces: Vec::new(),
        slash_form,
        edge_slashes: Vec::new(),
    };
    let mut builder = FrameBuilder {
        frame,
        depth: 0,
        in_header: is_message,
    };
    for (index, line) in lines.iter().enumerate() {
        let next_opens =
            || line::keyword(line.trim()).is_some_and(|found| opens(&found, place, true));
        if index > 0 && (keyword == Keyword::Fetch || next_opens()) {
            break;
        }
        builder.line(line);
        if builder.frame.end().is_some() {
            return builder.frame;
        }
    }
    without_trailing_text(builder.frame)
}

/// With no `@END` to go by, a message stops where a blank line leads to something that is no part of one.
fn without_trailing_text(mut frame: Frame<'_>) -> Frame<'_> {
    let leaves = |pair: &[Piece]| {
        let is_field = line::starts_field(pair[1].text);
        let belongs = is_field
            || matches!(
                pair[1].shape,
                Shape::Rule | Shape::Omission | Shape::Control(_)
            );
        let is_entry = frame.keyword == Keyword::Index
            && pair[1].text.starts_with(|c: char| c.is_ascii_digit());
        pair[1].line > pair[0].line + 1 && !belongs && !is_entry
    };
    if let Some(last) = frame.pieces.windows(2).position(leaves) {
        frame.pieces.truncate(last + 1);
    }
    while frame
        .pieces
        .last()
        .is_some_and(|piece| piece.shape == Shape::Comment)
    {
        frame.pieces.pop();
    }
    frame
        .lines
        .truncate(frame.pieces.last().map_or(1, |piece| piece.line + 1));
    let end = frame
        .lines
        .last()
        .map_or(0, |line| line.as_ptr().addr() + line.len());
    frame
        .edge_slashes
        .retain(|slash| slash.as_ptr().addr() < end);
    frame
}

struct FrameBuilder<'a> {
    frame: Frame<'a>,
    /// Open braces, inside which a slash separates nothing.
    depth: usize,
    in_header: bool,
}

impl<'a> FrameBuilder<'a> {
    fn line(&mut self, line: &'a str) {
        self.frame.lines.push(line);
        let line = line.trim();
        if !self.frame.slash_form || is_comment(line) {
            return self.part(line);
        }
        let last_brace = line.rfind('}');
        let ends_here = line
            .get(line.len().saturating_sub(4)..)
            .is_some_and(|end| end.eq_ignore_ascii_case("@END"));
        let mut start = 0;
        for (at, mark) in line.match_indices(['/', '{', '}']) {
            let (before, after) = (&line[start.min(at)..at], line[at + 1..].trim_start());
            let in_block = self.depth > 0 && (!ends_here || last_brace > Some(at));
            match mark {
                "{" => self.depth += 1,
                "}" => self.depth = self.depth.saturating_sub(1),
                _ if in_block || !(at == 0 || line[..at].ends_with(char::is_whitespace)) => {}
                _ if self.separates(before, after) => {
                    if at == 0 || after.is_empty() {
                        self.frame.edge_slashes.push(
                            &line[line[..at].trim_end().len().max(start)..line.len() - after.len()],
                        );
                    }
                    self.part(before.trim_end());
                    start = line.len() - after.len();
                    if self.frame.end().is_some() {
                        return;
                    }
                }
                _ => {}
            }
        }
        self.part(&line[start..]);
    }

    fn separates(&self, before: &str, after: &str) -> bool {
        let next = after
            .split_once('/')
            .map_or(after, |(next, _)| next)
            .trim_end();
        // In a value `a / {b}` is text, but after the header a placeholder stands for the body.
        let after_header = || self.in_header && self.is_header(before);
        after.is_empty()
            || line::starts_field(after)
            || matches!(line::shape(next), Shape::End(_) | Shape::Rule)
            || is_ellipsis(next)
            || (is_omission(next) && after_header())
    }

    /// The opening, or a line of header fields.
    fn is_header(&self, text: &str) -> bool {
        let known = |(key, _)| known_field(key).is_none_or(|field| field.header);
        self.frame.pieces.is_empty() || line::field(text).is_some_and(known)
    }

    /// Adds the text between two slashes or line ends. In the header, several fields share a line.
    fn part(&mut self, text: &'a str) {
        let mut start = 0;
        if self.in_header && self.is_header(text) {
            let is_route = |key: &str| matches!(known_field(key), Some(field) if field.takes == Some(Kind::Role));
            let mut routes = line::field(text).is_some_and(|(key, _)| is_route(key));
            for word in line::words(text)
                .into_iter()
                .skip(1)
                .filter(|word| word.contains(':'))
            {
                let at = Span::of(text, word).start;
                let splits =
                    |key: &str| is_route(key) || (routes && line::starts_field(&text[at..]));
                if let Some((key, _)) =
                    line::field(word).filter(|(key, _)| splits(key) && !text[..at].ends_with(':'))
                {
                    self.piece(text[start..at].trim_end());
                    (start, routes) = (at, true);
                    if known_field(key).is_some_and(|field| !field.header) {
                        break;
                    }
                }
            }
        }
        self.piece(&text[start..]);
    }

    fn piece(&mut self, text: &'a str) {
        if text.is_empty() {
            return;
        }
        let shape = if self.frame.pieces.is_empty() {
            Shape::Opening
        } else {
            line::shape(text)
        };
        self.in_header &= match shape {
            Shape::Field { .. } => self.is_header(text),
            other => other != Shape::Rule,
        };
        self.frame.pieces.push(Piece {
            text,
            shape,
            line: self.frame.lines.len() - 1,
        });
    }
}
