//! The line breaks, `---` lines and spaces of standard form.

use std::mem;

use super::keys::is_route;
use super::lexer::{Frame, Piece, Shape, opening_rule};
use super::tree::{Block, Field, Message};
use crate::base::text::{Edit, Span, is_capitals, line_break_at};
use crate::dialect::dress::is_trailing_sign;
use crate::dialect::facts::{Rewrite, RewriteReason};
use crate::dialect::{Lowering, TextRange};
use crate::schema::Kind;

pub fn rewrite(frame: &Frame, message: &Message, out: &mut Lowering) {
    if frame.slashes.is_some() && !frame.can_be_split(out.place) {
        return;
    }
    let mut layout = Layout {
        frame,
        message,
        out,
        line_break: None,
        spacing: Vec::new(),
    };
    let mut lines = layout.between_pieces();
    let rules = layout.missing_rules();
    let order = layout.opening();
    for field in &message.fields {
        layout.colon(field);
    }
    let spacing = layout.spacing;

    for slash in frame.slashes.iter().flat_map(|slashes| &slashes.at_edges) {
        lines.push(Edit::replace(out.span(slash), ""));
    }
    let reason = if frame.slashes.is_some() && !lines.is_empty() {
        Some(RewriteReason::SlashForm)
    } else {
        (!rules.is_empty()).then_some(RewriteReason::MissingDividers)
    };
    lines.extend(rules);
    let span = message.keyword.span();
    for (reason, edits) in [
        (reason, lines),
        (None, spacing),
        (Some(RewriteReason::OpeningOrder), order),
    ] {
        if !edits.is_empty() {
            out.facts.rewrites.push(Rewrite {
                span,
                reason,
                edits,
            });
        }
    }
}

/// Spacing has no hint of its own. It goes with a message's first hint, so that fixing all the
/// hints of a message gives the same bytes as `fmt`.
pub fn fold_spacing_into_a_hint(rewrites: &mut Vec<Rewrite>, first: usize) {
    if rewrites[first..]
        .iter()
        .any(|rewrite| rewrite.reason.is_some())
    {
        let (mut hinted, quiet): (Vec<_>, Vec<_>) = rewrites
            .drain(first..)
            .partition(|rewrite| rewrite.reason.is_some());
        // Spacing may have an edit for each of millions of fields, so the hint's edits move into its list.
        for spacing in quiet {
            let earlier = mem::replace(&mut hinted[0].edits, spacing.edits);
            hinted[0].edits.splice(..0, earlier);
        }
        rewrites.append(&mut hinted);
    }
}

/// The pieces after which a header key and a body key can be inserted.
pub fn insertion_points(frame: &Frame, message: &Message) -> Option<[TextRange; 2]> {
    if frame.slashes.is_some() {
        return None;
    }
    let header_fields = message.fields.iter().take_while(|field| field.in_header);
    let header = header_fields
        .last()
        .map_or(0, |field| frame.piece_at(field.key));
    let is_content = |piece: &Piece| !matches!(piece.shape, Shape::Rule | Shape::End);
    let mut body = frame.pieces.iter().rposition(is_content)?;
    if message.fields.last().is_none_or(|field| field.in_header) {
        body = body.max(opening_rule(frame).unwrap_or(0));
    }
    let line = |piece: usize| match piece {
        0 if frame.pieces.get(1).is_none_or(|next| next.line > 0) => {
            frame.range_of(frame.lines[0].trim_end())
        }
        _ => frame.pieces[piece].written,
    };
    Some([line(header), line(body)])
}

struct Layout<'l, 'a, 'f> {
    frame: &'l Frame<'l, 'l>,
    message: &'l Message,
    out: &'l mut Lowering<'a, 'f>,
    /// The break of the line last asked for: one line may hold very many pieces.
    line_break: Option<(u32, String)>,
    spacing: Vec<Edit>,
}

impl Layout<'_, '_, '_> {
    fn line_break(&mut self, piece: &Piece) -> String {
        self.line_break.take_if(|(line, _)| *line != piece.line);
        let start = self.out.span(self.frame.line_of(piece).trim_start()).start;
        let find = || (piece.line, line_break_at(self.out.text, start));
        self.line_break.get_or_insert_with(find).1.clone()
    }

    /// Puts `standard` into a gap. More than spaces and a colon in it is dress.
    fn fill(&mut self, gap: Span, standard: &str) {
        let written = gap.slice(self.out.text);
        if written == standard {
            return;
        }
        if !matches!(written.trim(), "" | ":") || written.contains(':') != standard.contains(':') {
            self.out.undress(written, standard);
        } else {
            self.spacing.push(Edit::replace(gap, standard));
        }
    }

    /// Each piece gets a line, except that `FROM` and `TO` share one.
    fn between_pieces(&mut self) -> Vec<Edit> {
        let (frame, text) = (self.frame, self.out.text);
        let sender = self.sender_before_receiver();
        let mut edits = Vec::new();
        for (index, pair) in frame.pieces.windows(2).enumerate() {
            let gap = Span::new(pair[0].written.end(), pair[1].written.start());
            let shares_line = pair[0].line == pair[1].line;
            let standard = match sender == Some(index) {
                true if gap.slice(text) == " " || (!shares_line && frame.slashes.is_some()) => {
                    continue;
                }
                true => " ".into(),
                false if shares_line => self.line_break(&pair[1]),
                false => continue,
            };
            let has_rule = pair.iter().any(|piece| piece.shape == Shape::Rule);
            let is_dress = shares_line && (has_rule || !gap.slice(text).trim().is_empty());
            let edit = Edit::replace(gap, standard);
            match is_dress && frame.slashes.is_none() {
                true => self.out.dress.push(edit),
                false => edits.push(edit),
            }
        }
        edits
    }

    /// The piece of the first of two route fields that follow each other.
    fn sender_before_receiver(&self) -> Option<usize> {
        let routes = |field: &Field| field.in_header && field.known.is_some_and(is_route);
        let pairs = self
            .message
            .fields
            .windows(2)
            .filter(|pair| pair.iter().all(routes));
        let mut pieces =
            pairs.map(|pair| [pair[0].key, pair[1].key].map(|key| self.frame.piece_at(key)));
        pieces
            .find(|[first, second]| first + 1 == *second)
            .map(|[first, _]| first)
    }

    fn missing_rules(&mut self) -> Vec<Edit> {
        let (frame, fields) = (self.frame, &self.message.fields);
        let Some(first_of_body) = fields.iter().find(|field| !field.in_header) else {
            return Vec::new();
        };
        let first = frame.piece_at(first_of_body.key);
        // A body key inside a header's value hides the rule below it from `opening_rule`.
        let has_rule =
            frame.pieces[first - 1].shape == Shape::Rule || opening_rule(frame).is_some();
        let body = (!has_rule).then(|| &frame.pieces[first]);

        let mut backwards = frame
            .pieces
            .iter()
            .rev()
            .filter(|piece| piece.shape != Shape::Comment);
        let end = backwards.next().filter(|piece| piece.shape == Shape::End);
        let after_rule = backwards
            .next()
            .is_none_or(|piece| piece.shape == Shape::Rule);
        let in_block = fields
            .last()
            .is_some_and(|field| field.block == Some(Block::Unclosed));
        let end = end.filter(|_| !after_rule && !in_block);

        // A template or an excerpt may supply the rules itself.
        if body.or(end).is_none() || frame.is_excerpt() || frame.has_control() {
            return Vec::new();
        }
        let rule_before = |piece: &Piece| {
            Edit::insert(
                piece.written.start(),
                format!("---{}", self.line_break(piece)),
            )
        };
        body.into_iter().chain(end).map(rule_before).collect()
    }

    /// Evens out the gaps in the opening. Returns the edits that put its parts in their order.
    fn opening(&mut self) -> Vec<Edit> {
        let (opening, text) = (&self.message.opening, self.out.text);
        let parts = [opening.message_type, opening.priority, opening.time];
        let mut places = parts.map(|part| part.map(TextRange::span));
        places.sort_unstable();
        let places = places.into_iter().flatten();

        let mut end = self.message.keyword.end();
        for place in places.clone() {
            self.fill(Span::new(end, place.start), " ");
            end = place.end;
        }
        let rest = &text[end..self.frame.pieces[0].content.end().max(end)];
        let signs = rest.len() - rest.trim_start_matches(is_trailing_sign).len();
        self.out.undress(&rest[..signs], "");

        let pairs = places.zip(parts.into_iter().flatten());
        let moved = pairs.filter(|(place, part)| *place != part.span());
        moved
            .map(|(place, part)| Edit::replace(place, part.slice(text)))
            .collect()
    }

    /// `KEY:value` in the header, and `KEY: value` in the body.
    fn colon(&mut self, field: &Field) {
        let gap = Span::new(field.key.end(), field.value.start());
        let (written, value) = (gap.slice(self.out.text), self.out.slice(field.value));
        // Closing the gap must not turn a key into a pointer or a URL.
        let is_tight = field.in_header && field.known.is_some() && !value.starts_with("//");
        let standard = if is_tight || value.is_empty() {
            ":"
        } else {
            ": "
        };
        if written != standard && (written.trim() != ":" || !self.is_left_alone(field, written)) {
            self.fill(gap, standard);
        }
    }

    /// Whether the spaces around a field's colon are the writer's choice.
    fn is_left_alone(&self, field: &Field, gap: &str) -> bool {
        let (key, value) = (self.out.slice(field.key), self.out.slice(field.value));
        let is_own = field.known.is_none() && (field.in_header || !is_capitals(key));
        // The published examples write `SPEC:{` and `OUT:FILE`, with and without the space.
        let first_word = value.split(|c: char| c == '-' || c.is_whitespace()).next();
        let output = |word| {
            self.out
                .scope
                .any_case(self.out.dialect, Kind::Output, word)
        };
        let names_output = field
            .known
            .is_some_and(|known| known.takes == Some(Kind::Output))
            && first_word.and_then(output).is_some();
        let has_two_forms = !field.in_header && (value == "{" || names_output) && gap == ":";
        is_own || has_two_forms || value.is_empty() || value.ends_with(':')
    }
}
