//! Which lines of a text are the parts of one format.
//!
//! A key may also stand in a list or in the text around a message. So of the lines with one key,
//! only those count that are best placed: between the markers, and indented least.

use rustc_hash::FxHashSet;

use super::line::{Lead, Line, Setting, Shape, add_pieces, key_and_value, marker_spellings};
use crate::base::text::Span;
use crate::dialect::field_value;
use crate::schema::{Format, Part};

/// So many places on a line are tried for a key that starts no line.
const MAX_TRIES_ON_A_LINE: usize = 16;

/// A line, and the position of the part that it gives.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub line: Line<'a>,
    pub part: Option<Named<'a>>,
}

#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub position: usize,
    /// The key or marker as it is written.
    pub name: &'a str,
}

pub fn place<'a>(lines: &[Line<'a>], format: &Format) -> Vec<Placed<'a>> {
    let mut placed: Vec<Placed> = lines.iter().map(|line| with_part(*line, format)).collect();
    let is_given = keep_best_placed(&mut placed, format);
    drop_stray_keys(&mut placed, format);
    let has_later_part = |line| later_part(line, format, &is_given).is_some();
    if is_given.iter().all(|is_given| *is_given) || !placed.iter().any(has_later_part) {
        return placed;
    }
    with_parts_inside_lines(placed, format, is_given)
}

fn with_part<'a>(line: Line<'a>, format: &Format) -> Placed<'a> {
    let part = marker_on(&line, format).or_else(|| field_on(&line, format));
    Placed {
        line,
        part: part.filter(|_| line.setting == Setting::Open),
    }
}

pub fn marker_on<'a>(line: &Line<'a>, format: &Format) -> Option<Named<'a>> {
    if !format.parts.has_markers() {
        return None;
    }
    marker_spellings(line).find_map(|name| {
        let position = format.parts.marker_position(name)?;
        Some(Named { position, name })
    })
}

fn field_on<'a>(line: &Line<'a>, format: &Format) -> Option<Named<'a>> {
    let name = key_of(line)?;
    let position = format.parts.key_position(name)?;
    Some(Named { position, name })
}

/// A heading or a line in bold is a key too, with its value below it.
fn key_of<'a>(line: &Line<'a>) -> Option<&'a str> {
    match line.shape {
        Shape::Key { name, .. } | Shape::OpenTag { name, .. } => Some(name),
        Shape::Text if line.lead == Lead::Heading => Some(line.title()),
        Shape::Text if line.lead == Lead::None && line.is_emphasised() => Some(line.title()),
        Shape::Text | Shape::CloseTag { .. } => None,
    }
}

/// Tells for each part whether a line gives it.
fn keep_best_placed(placed: &mut [Placed], format: &Format) -> Vec<bool> {
    let parts = format.parts.all();
    let line_of_marker = |position: usize| {
        let is_it = |it: &Placed| it.part.is_some_and(|part| part.position == position);
        parts.get(position).filter(|part| part.is_marker())?;
        placed.iter().position(is_it)
    };
    let first = line_of_marker(0).unwrap_or(0);
    let closing = parts.len().checked_sub(1).filter(|last| *last > 0);
    let last = closing.and_then(line_of_marker).unwrap_or(usize::MAX);
    // A title that only looks like a key counts least.
    let rank = |index: usize, line: &Line| {
        let is_outside = !(first..=last).contains(&index);
        (line.shape == Shape::Text, is_outside, line.indent)
    };

    let mut best = vec![None; parts.len()];
    for (index, it) in placed.iter().enumerate() {
        if let Some(part) = it.part {
            let rank = rank(index, &it.line);
            best[part.position] = Some(best[part.position].map_or(rank, |best| rank.min(best)));
        }
    }
    for (index, it) in placed.iter_mut().enumerate() {
        let rank = Some(rank(index, &it.line));
        it.part = it.part.filter(|part| best[part.position] == rank);
    }
    best.iter().map(Option::is_some).collect()
}

/// Once a field has a right value, its key with a wrong one in another paragraph is about something else.
fn drop_stray_keys(placed: &mut [Placed], format: &Format) {
    let parts = format.parts.all();
    let is_right = |it: &Placed| {
        let (Shape::Key { value, .. }, Some(Named { position, .. })) = (it.line.shape, it.part)
        else {
            return None;
        };
        let reading = field_value::read(value, &parts[position], true);
        let is_right = !reading.is_wrong() && !reading.is_missing(true);
        parts[position].is_closed().then_some((position, is_right))
    };
    let mut has_right_value = vec![false; parts.len()];
    for (position, is_right) in placed.iter().filter_map(is_right) {
        has_right_value[position] |= is_right;
    }
    let is_one_paragraph =
        |_: &Placed, below: &Placed| !below.line.follows_blank && below.line.lead != Lead::Heading;
    for paragraph in placed.chunk_by_mut(is_one_paragraph) {
        let found = paragraph.iter().filter_map(is_right);
        let right_here: FxHashSet<usize> = found.filter(|it| it.1).map(|it| it.0).collect();
        for it in paragraph {
            let is_stray =
                |(position, _)| has_right_value[position] && !right_here.contains(&position);
            if is_right(it).is_some_and(is_stray) {
                it.part = None;
            }
        }
    }
}

/// Looks in the middle of lines for the parts that start none: `All set. Status: DONE, Commits: 2`.
fn with_parts_inside_lines<'a>(
    placed: Vec<Placed<'a>>,
    format: &Format,
    mut is_given: Vec<bool>,
) -> Vec<Placed<'a>> {
    let mut result = Vec::with_capacity(placed.len());
    for mut current in placed {
        while let Some(later) = later_part(&current, format, &is_given) {
            result.push(cut_before(current, later[0].line.written));
            for piece in &later {
                if let Some(part) = piece.part {
                    is_given[part.position] = true;
                }
            }
            current = later[later.len() - 1];
            result.extend(&later[..later.len() - 1]);
        }
        result.push(current);
    }
    result
}

/// The rest of a line from a part that is not given yet, in pieces. Free text keeps all of its line.
fn later_part<'a>(
    current: &Placed<'a>,
    format: &Format,
    is_given: &[bool],
) -> Option<Vec<Placed<'a>>> {
    let parts = format.parts.all();
    let line = &current.line;
    let is_free_text =
        |part: Named| !parts[part.position].is_closed() && !parts[part.position].is_marker();
    if line.setting != Setting::Open || current.part.is_some_and(is_free_text) {
        return None;
    }
    clause_starts(line.content).find_map(|rest| {
        let mut pieces = Vec::new();
        add_pieces(line.from(rest), &mut pieces);
        let first = with_part(*pieces.first()?, format).part?;
        let is_new = !is_given[first.position] && is_surely(&parts[first.position], &pieces[0]);
        is_new.then(|| pieces.iter().map(|it| with_part(*it, format)).collect())
    })
}

/// The text after each sign that ends a clause, and from each bracket that starts a word.
fn clause_starts(text: &str) -> impl Iterator<Item = &str> {
    let signs = text.match_indices(['.', ',', ';', ':', '!', '|', '—', '·', '<', '[']);
    let rests = signs.filter_map(|(at, sign)| {
        if matches!(sign, "<" | "[") {
            return text[..at]
                .ends_with(char::is_whitespace)
                .then(|| &text[at..]);
        }
        let rest = text[at + sign.len()..].trim_start_matches(['*', '`']);
        rest.starts_with(char::is_whitespace)
            .then(|| rest.trim_start())
    });
    rests.take(MAX_TRIES_ON_A_LINE)
}

/// In the middle of a line, a wrong value or a marker in lower case is more likely prose.
fn is_surely(part: &Part, line: &Line) -> bool {
    match line.shape {
        _ if part.is_marker() => line.title().starts_with(&part.entry.code),
        Shape::Key { value, .. } => !field_value::read(value, part, true).is_wrong(),
        Shape::OpenTag { .. } => true,
        Shape::Text | Shape::CloseTag { .. } => false,
    }
}

/// `current` without `rest`, which ends its line.
fn cut_before<'a>(mut current: Placed<'a>, rest: &'a str) -> Placed<'a> {
    let line = &mut current.line;
    let shorten = |text: &'a str| {
        let kept = &text[..Span::of(text, rest).start];
        kept.trim_end_matches([' ', ',', ';', '|', '—', '·'])
    };
    (line.written, line.content) = (shorten(line.written), shorten(line.content));
    line.shape = match key_and_value(line.content) {
        Some((name, value)) => Shape::Key { name, value },
        None => Shape::Text,
    };
    current
}
