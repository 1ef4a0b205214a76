//! The line breaks, `---` lines and spaces of standard form.

use super::frame::{Frame, Piece};
use super::line::{self, Shape};
use super::tree::{Block, Field, Tree};
use crate::base::text::{Edit, Span, line_break_at};
use crate::dialect::Lowering;
use crate::dialect::facts::{Rewrite, RewriteReason};
use crate::schema::Kind;

pub fn rewrite(frame: &Frame, tree: &Tree, out: &mut Lowering) {
    let mut breaks = Breaks {
        frame,
        out,
        cached: None,
    };
    let mut lines = breaks.between_pieces(tree);
    let rules = breaks.missing_rules(tree);
    let mut spacing = opening_spaces(frame, out);
    spacing.extend(
        tree.fields
            .iter()
            .filter_map(|field| space_after_colon(field, frame, out)),
    );
    let reason = if frame.slash_form && !(lines.is_empty() && frame.edge_slashes.is_empty()) {
        lines.extend(
            frame
                .edge_slashes
                .iter()
                .map(|slash| Edit::replace(out.span(slash), "")),
        );
        Some(RewriteReason::SlashForm)
    } else {
        (!rules.is_empty()).then_some(RewriteReason::MissingDividers)
    };
    lines.extend(rules);
    let span = out.span(frame.word);
    let rewrites = [
        (reason, lines),
        (None, spacing),
        order_of_opening(tree, out),
    ];
    for (reason, edits) in rewrites.into_iter().filter(|(_, edits)| !edits.is_empty()) {
        out.facts.rewrites.push(Rewrite {
            span,
            reason,
            edits,
        });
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
        hinted[0]
            .edits
            .extend(quiet.into_iter().flat_map(|rewrite| rewrite.edits));
        rewrites.append(&mut hinted);
    }
}

/// The ends of the lines after which a header key and a body key can be inserted.
pub fn insertion_points(frame: &Frame, tree: &Tree, out: &Lowering) -> Option<(usize, usize)> {
    let header = tree
        .fields
        .iter()
        .take_while(|field| field.in_header)
        .last()
        .map_or(0, |field| field.piece);
    let is_content = |piece: &Piece| !matches!(piece.shape, Shape::Rule | Shape::End(_));
    let body = frame
        .pieces
        .iter()
        .rposition(is_content)
        .max(tree.opening_rule)?;
    let end = |piece: usize| out.span(frame.pieces[piece].text).end;
    (!frame.slash_form).then(|| (end(header), end(body)))
}

struct Breaks<'b> {
    frame: &'b Frame<'b>,
    out: &'b Lowering<'b, 'b>,
    /// The break of the line last asked for: one line may hold very many pieces.
    cached: Option<(usize, String)>,
}

impl Breaks<'_> {
    fn after(&mut self, piece: &Piece) -> &str {
        self.cached.take_if(|(line, _)| *line != piece.line);
        let start = || {
            self.out
                .span(self.frame.lines[piece.line].trim_start())
                .start
        };
        &self
            .cached
            .get_or_insert_with(|| (piece.line, line_break_at(self.out.text, start())))
            .1
    }

    /// Each piece gets a line, except that `FROM` and `TO` share one.
    fn between_pieces(&mut self, tree: &Tree) -> Vec<Edit> {
        let routes = |field: &Field| {
            field.in_header
                && field
                    .known
                    .is_some_and(|known| known.takes == Some(Kind::Role))
        };
        let route = tree
            .fields
            .windows(2)
            .find(|pair| pair.iter().all(routes) && pair[1].piece == pair[0].piece + 1);
        let mut edits = Vec::new();
        for (index, pair) in self.frame.pieces.windows(2).enumerate() {
            let gap = Span::new(
                self.out.span(pair[0].text).end,
                self.out.span(pair[1].text).start,
            );
            let same_line = pair[0].line == pair[1].line;
            if route.is_some_and(|route| route[0].piece == index) {
                if gap.slice(self.out.text) != " " && (same_line || !self.frame.slash_form) {
                    edits.push(Edit::replace(gap, " "));
                }
            } else if same_line {
                edits.push(Edit::replace(gap, self.after(&pair[1])));
            }
        }
        edits
    }

    fn missing_rules(&mut self, tree: &Tree) -> Vec<Edit> {
        let pieces = &self.frame.pieces;
        // A template or an excerpt may supply the rules itself.
        let partial = self.frame.is_excerpt()
            || pieces
                .iter()
                .any(|piece| matches!(piece.shape, Shape::Control(_)));
        let Some(first) = tree
            .fields
            .iter()
            .find(|field| !field.in_header)
            .filter(|_| !partial)
        else {
            return Vec::new();
        };
        // A body key inside a header's value hides the rule below it from the tree.
        let has_rule = tree.opening_rule.is_some() || pieces[first.piece - 1].shape == Shape::Rule;
        let opens = (!has_rule).then(|| &pieces[first.piece]);
        let mut backwards = pieces
            .iter()
            .rev()
            .filter(|piece| piece.shape != Shape::Comment);
        let end = backwards
            .next()
            .filter(|piece| matches!(piece.shape, Shape::End(_)));
        let in_block = tree
            .fields
            .last()
            .is_some_and(|field| matches!(field.block, Some(Block::Unclosed(_))));
        let closes = end.filter(|_| {
            !in_block
                && backwards
                    .next()
                    .is_some_and(|piece| piece.shape != Shape::Rule)
        });
        let rule_before = |piece: &Piece| {
            Edit::insert(
                self.out.span(piece.text).start,
                format!("---{}", self.after(piece)),
            )
        };
        opens.into_iter().chain(closes).map(rule_before).collect()
    }
}

fn opening_spaces(frame: &Frame, out: &Lowering) -> Vec<Edit> {
    let words = line::words(frame.pieces[0].text);
    let gaps = words
        .windows(2)
        .take(3)
        .map(|pair| Span::new(out.span(pair[0]).end, out.span(pair[1]).start));
    gaps.filter(|gap| gap.slice(out.text) != " ")
        .map(|gap| Edit::replace(gap, " "))
        .collect()
}

/// The type, the priority and the time, in that order.
fn order_of_opening(tree: &Tree, out: &Lowering) -> (Option<RewriteReason>, Vec<Edit>) {
    let parts: Vec<&str> = [tree.message_type, tree.priority, tree.timestamp]
        .into_iter()
        .flatten()
        .collect();
    let mut places: Vec<Span> = parts.iter().map(|part| out.span(part)).collect();
    places.sort();
    let moved = places
        .into_iter()
        .zip(parts)
        .filter(|(place, part)| *place != out.span(part));
    (
        Some(RewriteReason::OpeningOrder),
        moved
            .map(|(place, part)| Edit::replace(place, part))
            .collect(),
    )
}

fn space_after_colon(field: &Field, frame: &Frame, out: &Lowering) -> Option<Edit> {
    let value = *field.value.first().filter(|value| !value.is_empty())?;
    let gap = Span::new(out.span(field.key).end, out.span(value).start);
    let written = gap.slice(out.text);
    // The published examples write `SPEC:{` and `OUT:FILE`, with and without the space.
    let first_word = value
        .split(|c: char| c == '-' || c.is_whitespace())
        .next()
        .unwrap_or(value);
    let names_output = field
        .known
        .is_some_and(|known| known.takes == Some(Kind::Output))
        && out
            .scope
            .any_case(out.dialect, Kind::Output, first_word)
            .is_some();
    let either =
        !field.in_header && (value == "{" || names_output) && matches!(written, ":" | ": ");
    // Closing the gap must not turn a key into a pointer or a URL.
    let closes = field.in_header && field.known.is_some() && !value.starts_with("//");
    let standard = if closes { ":" } else { ": " };
    let is_own =
        field.known.is_none() && (field.in_header || !crate::base::text::is_capitals(field.key));
    let is_last = frame.pieces[field.piece].text.ends_with(':');
    (written != standard && !either && !is_own && !is_last).then(|| Edit::replace(gap, standard))
}
