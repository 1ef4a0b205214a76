//! The pieces after the opening as tokens. As in any format where indentation counts, it takes the
//! lines above to tell a new field from one more line of a value.

use super::braces::{self, Closer};
use super::frame::Frame;
use super::piece::{Piece, Shape, field, is_rule};
use super::token::{KeyInfo, Kind, Tokens};
use crate::base::markdown::strip_list_marker;
use crate::base::text::{Span, is_capitals, trim_start};
use crate::dialect::dress::Key;
use crate::dialect::liacl::keys::is_route;
use crate::dialect::template::Branches;
use crate::schema::{self, Dialect, Scope};

struct Lexer<'a, 'f> {
    frame: &'f Frame<'a, 'f>,
    scope: &'f Scope,
    tokens: &'f mut Tokens<'a>,
    closers: Vec<Closer>,
    branches: Branches,
    has_opening_rule: bool,
    in_header: bool,
    routes: usize,
    /// `None` after `---`, where text continues no field.
    above: Option<Above<'a>>,
    /// The last piece of the block that is open.
    block_end: Option<usize>,
}

/// The field that a line may continue.
struct Above<'a> {
    key: &'a str,
    piece: Piece,
    in_header: bool,
    is_empty: bool,
    /// A bullet below it would be an item of its value.
    leads_to_list: bool,
    has_unclosed_block: bool,
}

pub fn lex<'a>(frame: &Frame<'a, '_>, scope: &Scope, tokens: &mut Tokens<'a>) {
    let mut lexer = Lexer {
        frame,
        scope,
        tokens,
        closers: braces::closers(frame),
        branches: Branches::default(),
        has_opening_rule: opening_rule(frame).is_some(),
        in_header: true,
        routes: 0,
        above: None,
        block_end: None,
    };
    for (index, piece) in frame.pieces.iter().enumerate().skip(1) {
        lexer.piece(index, piece);
    }
}

/// The index of the first `---`, unless the body starts before it.
pub fn opening_rule(frame: &Frame) -> Option<usize> {
    let pieces = &frame.pieces;
    let rule = pieces.iter().position(|piece| piece.shape == Shape::Rule)?;
    let mut later = pieces[rule + 1..].iter();
    let closes = later.all(|piece| matches!(piece.shape, Shape::End | Shape::Comment));
    let mut fields = pieces[..rule]
        .iter()
        .filter(|piece| piece.shape == Shape::Field);
    let has_body = fields.any(|field| field.known.map_or(closes, |known| !known.entry().header));
    (!has_body).then_some(rule)
}

impl<'a> Lexer<'a, '_> {
    fn piece(&mut self, index: usize, piece: &Piece) {
        let written = self.frame.slice(piece.written);
        let in_block = self.block_end.is_some();
        match piece.shape {
            Shape::Control(control) => self.branches.follow(control),
            Shape::End => {}
            _ if in_block => self.tokens.push(Kind::Text, written),
            Shape::Comment => {}
            Shape::Rule => self.rule(written),
            Shape::Field => match field(self.frame.slice(piece.content)) {
                Some(key) if !self.continues(piece, &key) => self.field(index, piece, &key),
                _ => self.text(index, written),
            },
            _ => self.text(index, written),
        }
        if self.block_end.take_if(|end| *end == index).is_some() {
            self.tokens.push(Kind::CloseBrace, written);
        }
    }

    fn rule(&mut self, written: &'a str) {
        if !is_rule(written) {
            self.tokens.undress(written, "---");
        }
        self.tokens.push(Kind::Rule, written);
        self.in_header = false;
        self.above = None;
    }

    fn field(&mut self, index: usize, piece: &Piece, key: &Key<'a>) {
        let value = trim_start(key.rest);
        let mut known = piece.known;
        self.in_header &= self.has_opening_rule || known.is_some_and(|known| known.entry().header);
        if known.is_some_and(|known| is_route(known.entry())) {
            // `TO: ada@example.com` in the body of a routed message is the team's own field.
            known.take_if(|_| !self.in_header && self.routes >= 2 && !is_capitals(value));
            self.routes += 1;
        }
        let info = KeyInfo {
            known,
            in_header: self.in_header,
            branch: self.branches.current(),
        };
        self.tokens.push(Kind::Key(info), key.name);
        self.tokens.push(Kind::Value, value);

        // `layout` mends the colon, together with the spaces around it.
        let written = self.frame.slice(piece.written);
        self.tokens
            .undress(&written[..Span::of(written, key.name).start], "");
        self.tokens
            .undress(&written[Span::of(written, value).end..], "");

        self.above = Some(Above {
            key: key.name,
            piece: *piece,
            in_header: self.in_header,
            is_empty: value.is_empty(),
            leads_to_list: value.is_empty() || value.ends_with(':'),
            has_unclosed_block: false,
        });
        self.open_block(index, value);
    }

    fn text(&mut self, index: usize, written: &'a str) {
        self.tokens.push(Kind::Text, written);
        let Some(above) = &mut self.above else { return };
        above.leads_to_list |= written.ends_with(':') || strip_list_marker(written).is_some();
        if above.is_empty {
            above.is_empty = false;
            self.open_block(index, written);
        }
    }

    /// Adds the braces of a block that `value`, the start of the last field's value, opens.
    fn open_block(&mut self, index: usize, value: &'a str) {
        let first = value.starts_with('{').then(|| &value[..1]);
        let lead = value.strip_suffix('{');
        let last = lead.map(|lead| &value[lead.len()..]);
        let Some(brace) = first.or(last) else { return };
        match self.closers.get(index) {
            Some(Closer::At(end)) => {
                self.tokens.push(Kind::OpenBrace, brace);
                self.block_end = Some(*end as usize);
            }
            Some(Closer::NotNeeded) if first.is_some() && value.ends_with('}') => {
                self.tokens.push(Kind::OpenBrace, brace);
                self.tokens.push(Kind::CloseBrace, value);
            }
            Some(Closer::Never)
                if first.is_some()
                    || lead.is_some_and(|lead| lead.ends_with(char::is_whitespace)) =>
            {
                self.tokens.push(Kind::OpenBrace, brace);
                if let Some(above) = &mut self.above {
                    above.has_unclosed_block = true;
                }
            }
            _ => {}
        }
    }

    /// Whether a line that looks like a field is part of the value above.
    fn continues(&self, piece: &Piece, key: &Key) -> bool {
        let Some(above) = &self.above else {
            return false;
        };
        let frame = self.frame;
        let is_deeper = !above.in_header && frame.indent(piece) > frame.indent(&above.piece);
        let is_lower_case = !is_capitals(key.name) && is_capitals(above.key);
        let is_known = piece.known.is_some();
        let is_dressed = piece.written != piece.content
            || !key.opening.is_empty()
            || !key.closing.ends_with(':');
        if is_deeper && is_dressed {
            return true;
        }
        if self.has_bullet(piece) {
            let starts_list = !above.in_header && !self.has_bullet(&above.piece);
            let is_item = above.leads_to_list || is_lower_case || !is_known;
            return starts_list && is_item;
        }
        if above.has_unclosed_block {
            return is_deeper || is_lower_case;
        }
        let is_tight = key.closing == ":" && key.rest.starts_with(|c: char| !c.is_whitespace());
        if !is_deeper && !is_tight {
            return false;
        }
        if is_known {
            return is_deeper && is_lower_case;
        }
        is_deeper
            || self
                .scope
                .exact(Dialect::Liacl, schema::Kind::Prefix, key.name)
                .is_some()
    }

    fn has_bullet(&self, piece: &Piece) -> bool {
        let before = Span::new(piece.written.start(), piece.content.start());
        before.slice(self.tokens.text).contains(char::is_whitespace)
    }
}
