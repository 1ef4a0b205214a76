//! Where a message ends, and the pieces that its lines fall into.

use super::keyword::{Keyword, Opening, Surroundings, closing, has_lone_slash};
use super::piece::{Part, Piece, Shape, classify, field, is_rule, starts_field};
use super::split::{self, Slashes};
use crate::base::markdown::indentation;
use crate::base::text::{Span, trim};
use crate::dialect::dress::{is_blank, is_trailing_sign};
use crate::dialect::facts::Place;
use crate::dialect::liacl::keys::{KnownField, may_be_in_header};
use crate::dialect::template::{Control, is_ellipsis, is_omission};
use crate::dialect::{TextRange, is_comment};

/// How far a blank line may keep the first field from the opening.
const LOOKAHEAD: usize = 2;

/// The lines from a keyword to its `@END`.
pub struct Frame<'a, 'l> {
    text: &'a str,
    pub opening: Opening<'a>,
    pub lines: &'l [&'a str],
    /// The first is the opening. Blank lines leave no piece.
    pub pieces: Vec<Piece>,
    /// `None` unless slashes part the fields.
    pub slashes: Option<Slashes<'a>>,
    /// Whether the next piece would still be in the header.
    in_header: bool,
}

impl<'a, 'l> Frame<'a, 'l> {
    /// The message that starts on the first of `lines`, if one does.
    pub fn read(text: &'a str, lines: &'l [&'a str], around: Surroundings) -> Option<Self> {
        let opening = opening_of(lines, around)?;
        let mut frame = Self {
            text,
            opening,
            lines,
            pieces: Vec::with_capacity(12),
            slashes: opening.is_slash_form().then(Slashes::default),
            in_header: opening.keyword == Keyword::Message,
        };
        frame.add_line(0, opening.line.content);
        for index in 1..lines.len() {
            let is_over = frame.is_closed() || opening.keyword == Keyword::Fetch;
            if is_over || interrupts(&lines[index..], around.place) {
                break;
            }
            frame.add_line(index, trim(lines[index]));
        }
        frame.finish();

        // Prose may show the start of a message in any dress, to talk about it.
        let is_shown =
            around.place == Place::Prose && opening.line.is_dressed() && !frame.is_closed();
        (!is_shown).then_some(frame)
    }

    pub fn slice(&self, range: TextRange) -> &'a str {
        range.slice(self.text)
    }

    pub fn range_of(&self, part: &str) -> TextRange {
        TextRange::of(self.text, part)
    }

    /// What follows the keyword.
    pub fn arguments(&self) -> &'a str {
        let rest = TextRange::of(self.text, self.opening.rest);
        let end = self.pieces[0].content.end();
        &self.text[rest.start().min(end)..end]
    }

    fn is_closed(&self) -> bool {
        self.pieces
            .last()
            .is_some_and(|last| last.shape == Shape::End)
    }

    pub fn closing(&self) -> Option<Opening<'a>> {
        let last = self.pieces.last().filter(|_| self.is_closed())?;
        closing(self.slice(last.written))
    }

    pub fn is_excerpt(&self) -> bool {
        let omits = |piece: &Piece| {
            matches!(
                piece.shape,
                Shape::Omission | Shape::Control(Control::Writes)
            )
        };
        let arguments = self.arguments();
        let may_have_ellipsis = arguments
            .bytes()
            .any(|byte| byte == b'.' || !byte.is_ascii());
        let has_ellipsis = || arguments.split_whitespace().any(is_ellipsis);
        self.pieces.iter().any(omits) || (may_have_ellipsis && has_ellipsis())
    }

    /// Whether a slash form would be read the same with each piece on a line. It is not if a slash
    /// stays in the opening, or if a piece would then open a message of its own.
    pub fn can_be_split(&self, place: Place) -> bool {
        let opens_another = |pair: &[Piece]| {
            let lines = [self.slice(pair[0].written), self.slice(pair[1].written)];
            interrupts(&lines, place)
        };
        !has_lone_slash(self.arguments()) && !self.pieces[1..].windows(2).any(opens_another)
    }

    pub fn has_control(&self) -> bool {
        let mut pieces = self.pieces.iter();
        pieces.any(|piece| matches!(piece.shape, Shape::Control(_)))
    }

    pub fn comments(&self) -> impl Iterator<Item = &'a str> {
        let comments = self
            .pieces
            .iter()
            .filter(|piece| piece.shape == Shape::Comment);
        comments.map(|piece| self.slice(piece.written))
    }

    pub fn line_of(&self, piece: &Piece) -> &'a str {
        self.lines[piece.line as usize]
    }

    pub fn indent(&self, piece: &Piece) -> usize {
        indentation(self.line_of(piece))
    }

    /// The index of the piece that holds a token.
    pub fn piece_at(&self, range: TextRange) -> usize {
        let after = self
            .pieces
            .partition_point(|piece| piece.written.start() <= range.start());
        after.saturating_sub(1)
    }

    /// Its lines, without a lead-in before the first or a tag after the last.
    pub fn spans(&self) -> Vec<Span> {
        let mut spans: Vec<Span> = self
            .lines
            .iter()
            .map(|line| Span::of(self.text, line))
            .collect();
        let first = Span::of(self.text, self.opening.line.marked);
        let end = match (self.lines, self.closing()) {
            ([_], _) => first.end,
            (_, Some(closing)) => Span::of(self.text, closing.line.marked).end,
            (lines, None) => Span::of(self.text, lines[lines.len() - 1].trim_end()).end,
        };
        spans[0].start = first.start;
        spans[self.lines.len() - 1].end = end;
        spans
    }

    fn add_line(&mut self, index: usize, line: &'a str) {
        let index = u32::try_from(index).unwrap_or(u32::MAX);
        let Some(mut slashes) = self.slashes.take_if(|_| !is_comment(line)) else {
            return self.add_part(index, line);
        };
        let mut parts = slashes.parts(line);
        while let Some(part) = parts.next(|before, after| self.separates(before, after)) {
            self.add_part(index, part);
            if self.is_closed() {
                break;
            }
        }
        self.slashes = Some(slashes);
    }

    /// Whether a slash between these two texts parts them.
    fn separates(&self, before: &str, after: &str) -> bool {
        let next = after.split('/').next().unwrap_or(after).trim_end();
        // In a value `a / {b}` is text, but after the header a placeholder stands for the body.
        let after_header = || self.in_header && self.is_header(before);
        after.is_empty()
            || starts_field(after)
            || matches!(classify(next).shape, Shape::End | Shape::Rule)
            || is_ellipsis(next)
            || (is_omission(next) && after_header())
    }

    /// The opening, or a line of header fields.
    fn is_header(&self, text: &str) -> bool {
        self.pieces.is_empty()
            || field(text).is_some_and(|key| may_be_in_header(KnownField::of(key.name)))
    }

    /// Adds the text between two slashes or line ends. In the header, several fields share a line.
    fn add_part(&mut self, line: u32, written: &'a str) {
        if is_blank(written) {
            return;
        }
        let part = match self.pieces[..] {
            [] => Part::new(Shape::Opening, written),
            _ => classify(written),
        };
        if part.shape == Shape::Text
            && let Some((rule, rest)) = split::after_rule(written)
        {
            self.add_piece(line, rule, Part::new(Shape::Rule, rule));
            return self.add_part(line, rest);
        }
        self.in_header &= may_be_in_header(part.known);
        if self.in_header && matches!(part.shape, Shape::Opening | Shape::Field) {
            self.add_header(line, written, part);
        } else {
            self.add_piece(line, written, part);
        }
    }

    /// Adds the opening or header field that starts `part`, and the fields and rule after it.
    fn add_header(&mut self, line: u32, written: &'a str, part: Part<'a>) {
        let first = self.pieces.len();
        let (content, rule) = split::before_rule(part.content).unwrap_or((part.content, ""));
        split::header_fields(Part { content, ..part }, |field| {
            self.in_header &= may_be_in_header(field.known);
            self.add_piece(line, field.content, field);
        });
        if !rule.is_empty() {
            self.add_piece(line, rule, Part::new(Shape::Rule, rule));
        }
        // The dress of the line goes with the pieces at its ends.
        let (whole, last) = (TextRange::of(self.text, written), self.pieces.len() - 1);
        self.pieces[first].written = whole.to(self.pieces[first].written);
        self.pieces[last].written = self.pieces[last].written.to(whole);
    }

    fn add_piece(&mut self, line: u32, written: &str, part: Part) {
        let shape = part.shape;
        let is_flush = || indentation(self.lines[line as usize]) <= indentation(self.lines[0]);
        let is_rule =
            shape == Shape::Rule || (shape == Shape::Divider && self.in_header && is_flush());
        self.in_header &= !is_rule;
        self.pieces.push(Piece {
            written: TextRange::of(self.text, written),
            content: TextRange::of(self.text, part.content),
            shape: if is_rule { Shape::Rule } else { shape },
            known: part.known,
            line,
        });
    }

    fn finish(&mut self) {
        if self.is_closed() {
            self.find_closing_rule();
        } else {
            self.drop_trailing_text();
        }
        let last_line = self.pieces.last().map_or(0, |piece| piece.line as usize);
        self.lines = &self.lines[..=last_line];
        let end = Span::of(self.text, self.lines[last_line]).end;
        if let Some(slashes) = &mut self.slashes {
            slashes
                .at_edges
                .retain(|slash| Span::of(self.text, slash).start < end);
        }
    }

    /// Just before `@END`, any divider is the rule, and so are dashes at the end of a field.
    fn find_closing_rule(&mut self) {
        let Some(at) = self.pieces.len().checked_sub(2) else {
            return;
        };
        let (last, end) = (self.pieces[at], self.pieces[at + 1]);
        if last.shape == Shape::Divider && self.indent(&last) <= self.indent(&end) {
            self.pieces[at].shape = Shape::Rule;
        }
        let is_plain_field = last.shape == Shape::Field && last.content.end() == last.written.end();
        let glued = split::before_rule(self.slice(last.content)).filter(|_| is_plain_field);
        if let Some((content, rule)) = glued.filter(|(_, rule)| is_rule(rule)) {
            let content = TextRange::of(self.text, content);
            let rule = TextRange::of(self.text, rule);
            self.pieces[at] = Piece {
                written: last.written.to(content),
                content,
                ..last
            };
            let shape = Shape::Rule;
            self.pieces.insert(
                at + 1,
                Piece {
                    written: rule,
                    content: rule,
                    shape,
                    known: None,
                    ..last
                },
            );
        }
    }

    /// With no `@END` to go by, a message stops where a blank line leads to something that is no part of one.
    fn drop_trailing_text(&mut self) {
        let leaves = |pair: &[Piece]| pair[1].line > pair[0].line + 1 && !self.belongs(&pair[1]);
        if let Some(last) = self.pieces.windows(2).position(leaves) {
            self.pieces.truncate(last + 1);
        }
        while self
            .pieces
            .pop_if(|piece| piece.shape == Shape::Comment)
            .is_some()
        {}
    }

    fn belongs(&self, piece: &Piece) -> bool {
        let text = self.slice(piece.written);
        let is_entry = self.opening.keyword == Keyword::Index
            && text.starts_with(|c: char| c.is_ascii_digit());
        let is_structure = matches!(
            piece.shape,
            Shape::Rule | Shape::Omission | Shape::Control(_)
        );
        is_structure || is_entry || starts_field(text)
    }
}

fn opening_of<'a>(lines: &[&'a str], around: Surroundings) -> Option<Opening<'a>> {
    let (first, later) = lines.split_first()?;
    let field_follows = || {
        let mut later = later.iter().take(LOOKAHEAD).map(|line| line.trim());
        let next = later.find(|line| !line.is_empty());
        next.is_some_and(|line| starts_field(classify(line).content))
    };
    Opening::find(trim(first), around, field_follows)
}

/// Whether the first of `lines` opens the next message, although the one above has not ended.
fn interrupts(lines: &[&str], place: Place) -> bool {
    let around = Surroundings {
        place,
        after_message: true,
    };
    let may_open = lines
        .first()
        .is_some_and(|line| *line != "@END" && line.contains('@'));
    if !may_open {
        return false;
    }
    opening_of(lines, around).is_some_and(|opening| {
        // A value or a comment may quote an opening.
        let line = opening.line;
        let is_field = starts_field(line.written.trim_start_matches(is_trailing_sign));
        let is_quoted = is_field || line.written.starts_with("# ") || indentation(lines[0]) > 0;
        !line.is_dressed() || !is_quoted
    })
}
