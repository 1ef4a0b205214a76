//! A `@MSG` frame as an opening and its fields.

use super::frame::{Frame, Piece};
use super::known_field;
use super::line::{self, Shape};
use crate::base::text::{Span, is_capitals};
use crate::dialect::template::{Branches, has_placeholder, is_ellipsis};
use crate::schema::{Dialect, Entry, Kind, Scope};

pub struct Tree<'a> {
    pub message_type: Option<&'a str>,
    pub priority: Option<&'a str>,
    pub timestamp: Option<&'a str>,
    pub fields: Vec<Field<'a>>,
    /// Lines that belong to no field.
    pub loose_text: Vec<&'a str>,
    /// The piece that is the `---` after the header.
    pub opening_rule: Option<usize>,
}

pub struct Field<'a> {
    pub key: &'a str,
    /// `None` for a team's own field.
    pub known: Option<&'static Entry>,
    /// The text after the colon, which may be empty, and then the lines that continue it.
    pub value: Vec<&'a str>,
    pub block: Option<Block<'a>>,
    pub in_header: bool,
    pub branch: usize,
    /// An index into `Frame::pieces`.
    pub piece: usize,
}

pub enum Block<'a> {
    Closed,
    /// Holds the opening brace.
    Unclosed(&'a str),
}

impl<'a> Field<'a> {
    /// The lines of the value that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.value.iter().copied().filter(|part| !part.is_empty())
    }

    pub fn is(&self, code: &str) -> bool {
        self.known.is_some_and(|known| known.code == code)
    }
}

impl<'a> Tree<'a> {
    pub fn of(frame: &Frame<'a>, scope: &Scope) -> Self {
        let (message_type, priority, timestamp) = opening(frame.arguments(), scope);
        let opening_rule = opening_rule(&frame.pieces);
        let mut tree = Self {
            message_type,
            priority,
            timestamp,
            fields: Vec::new(),
            loose_text: Vec::new(),
            opening_rule,
        };
        tree.read_fields(frame, scope);
        tree
    }

    pub fn is_template(&self) -> bool {
        self.message_type
            .is_some_and(|word| has_placeholder(word) || is_ellipsis(word))
    }

    fn read_fields(&mut self, frame: &Frame<'a>, scope: &Scope) {
        let closers = closing_pieces(&frame.pieces);
        let mut branches = Branches::default();
        // `open` is false after `---`, where text continues no field.
        let (mut in_header, mut open, mut block_end, mut routed) = (true, false, 0, 0);
        for (index, piece) in frame.pieces.iter().enumerate().skip(1) {
            let above = self.fields.last_mut().filter(|_| open);
            match piece.shape {
                Shape::Control(control) => branches.follow(control),
                Shape::Comment if index > block_end => {}
                Shape::End(_) => {}
                Shape::Rule if index > block_end => (in_header, open) = (false, false),
                Shape::Field { key, value }
                    if index > block_end && !continues(frame, piece, above.as_deref(), scope) =>
                {
                    let mut known = known_field(key);
                    in_header &=
                        self.opening_rule.is_some() || known.is_some_and(|field| field.header);
                    // `TO: ada@example.com` in the body of a routed message is the team's own field.
                    let is_route = known.is_some_and(|field| field.takes == Some(Kind::Role));
                    if is_route && !in_header && routed >= 2 && !is_capitals(value) {
                        known = None;
                    }
                    routed += usize::from(is_route);
                    let branch = branches.current();
                    self.fields.push(Field {
                        key,
                        known,
                        value: vec![value],
                        block: None,
                        in_header,
                        branch,
                        piece: index,
                    });
                    open = true;
                    block_end = self.open_block(value, closers[index]).unwrap_or(block_end);
                }
                _ => match above {
                    Some(field) => {
                        let starts_value = field.value == [""];
                        field.value.push(piece.text);
                        if starts_value {
                            block_end = self
                                .open_block(piece.text, closers[index])
                                .unwrap_or(block_end);
                        }
                    }
                    None => self.loose_text.push(piece.text),
                },
            }
        }
    }

    /// Notes a block that `value`, the start of the last field's value, opens. Returns its last piece.
    fn open_block(&mut self, value: &'a str, closer: Closer) -> Option<usize> {
        let field = self.fields.last_mut()?;
        let is_block = value.starts_with('{') || value.ends_with('{');
        match closer {
            Closer::At(last) if is_block => {
                field.block = Some(Block::Closed);
                return Some(last);
            }
            Closer::Never if value.starts_with('{') => {
                field.block = Some(Block::Unclosed(&value[..1]))
            }
            Closer::Never
                if value
                    .strip_suffix('{')
                    .is_some_and(|lead| lead.ends_with(char::is_whitespace)) =>
            {
                field.block = Some(Block::Unclosed(&value[value.len() - 1..]))
            }
            Closer::NotNeeded if value.starts_with('{') && value.ends_with('}') => {
                field.block = Some(Block::Closed)
            }
            _ => {}
        }
        None
    }
}

/// Whether a line that looks like a field is part of the value above.
fn continues(frame: &Frame, piece: &Piece, above: Option<&Field>, scope: &Scope) -> bool {
    let (Shape::Field { key, .. }, Some(above)) = (piece.shape, above) else {
        return false;
    };
    let deeper = !above.in_header && frame.indent(piece) > frame.indent(&frame.pieces[above.piece]);
    let tight = piece.text[key.len()..]
        .strip_prefix(':')
        .is_some_and(|rest| rest.starts_with(|c: char| !c.is_whitespace()));
    let lower_case = !is_capitals(key) && is_capitals(above.key);
    match above.block {
        Some(Block::Unclosed(_)) => deeper || lower_case,
        _ if known_field(key).is_some() => deeper && lower_case,
        _ => deeper || (tight && scope.exact(Dialect::Liacl, Kind::Prefix, key).is_some()),
    }
}

#[derive(Clone, Copy)]
enum Closer {
    NotNeeded,
    At(usize),
    Never,
}

/// For each piece, the later piece that closes the braces it leaves open.
fn closing_pieces(pieces: &[Piece]) -> Vec<Closer> {
    let mut closers = vec![Closer::NotNeeded; pieces.len()];
    let mut open = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let paired_quotes = piece.text.bytes().filter(|&byte| byte == b'"').count() % 2 == 0;
        let mut quoted = false;
        for byte in piece.text.bytes() {
            match byte {
                b'"' => quoted ^= paired_quotes,
                b'{' if !quoted => open.push(index),
                b'}' if !quoted => {
                    if let Some(opener) = open.pop().filter(|&opener| opener != index) {
                        closers[opener] = Closer::At(index);
                    }
                }
                _ => {}
            }
        }
    }
    for opener in open {
        closers[opener] = Closer::Never;
    }
    closers
}

/// The first `---`, unless the body starts before it.
fn opening_rule(pieces: &[Piece]) -> Option<usize> {
    let rule = pieces.iter().position(|piece| piece.shape == Shape::Rule)?;
    let closes = pieces[rule + 1..]
        .iter()
        .all(|piece| matches!(piece.shape, Shape::End(_) | Shape::Comment));
    let is_body = |piece: &Piece| match piece.shape {
        Shape::Field { key, .. } => known_field(key).map_or(closes, |field| !field.header),
        _ => false,
    };
    (!pieces[..rule].iter().any(is_body)).then_some(rule)
}

/// Sorts the words after `@MSG` by shape, so that one left out does not shift the others.
fn opening<'a>(
    arguments: &'a str,
    scope: &Scope,
) -> (Option<&'a str>, Option<&'a str>, Option<&'a str>) {
    let mut words = line::words(arguments);
    words.truncate(
        words
            .iter()
            .position(|word| word.starts_with(['#', '(']))
            .unwrap_or(words.len()),
    );
    let joined = |words: &[&'a str]| {
        let (first, last) = (
            Span::of(arguments, words.first()?),
            Span::of(arguments, words.last()?),
        );
        Some(first.to(last).slice(arguments))
    };
    let is_time = |word: &str| {
        (word.len() > 2 && word.starts_with(|c: char| c.is_ascii_digit()))
            || word.starts_with("YYYY")
    };
    let mut rest = words.as_slice();
    let mut priority = None;
    if let [first, after @ ..] = rest
        && line::is_priority_shaped(first)
    {
        (priority, rest) = (Some(*first), after);
    }
    let spelled_out = rest
        .get(..2)
        .and_then(joined)
        .is_some_and(|two| scope.loose(Dialect::Liacl, Kind::Type, two).is_some());
    let type_words = if spelled_out {
        2
    } else {
        usize::from(rest.first().is_some_and(|word| !is_time(word)))
    };
    let (message_type, rest) = rest.split_at(type_words);
    let (priority, rest) = match rest {
        _ if priority.is_some() => (priority, rest),
        [first, after @ ..] if !is_time(first) => (Some(*first), after),
        [before @ .., last] if line::is_priority_shaped(last) => (Some(*last), before),
        _ => (None, rest),
    };
    (joined(message_type), priority, joined(rest))
}
