//! Which lines of a template are markers and fields.

use rustc_hash::FxHashMap;

use super::grammar::{self, Need, Values, is_placeholder};
use crate::base::text::Span;
use crate::dialect::team::fences::mark_all_as_code;
use crate::dialect::team::line::{self, Lead, Line, Setting, Shape, bare, before_spaced};

/// A longer line describes the message, and is no marker.
const MAX_MARKER_WORDS: usize = 8;
/// In ordinary words, `Review complete.` is a marker and a longer line a sentence.
const MAX_CLAUSE_WORDS: usize = 3;
const MAX_MARKER_BYTES: usize = 80;

/// A marker or a field. All its text is a slice of the template.
pub struct Row<'a> {
    pub name: &'a str,
    pub body: Body<'a>,
    pub need: Need<'a>,
    /// What stands before and after the value.
    pub around: (&'a str, &'a str),
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Marker,
    Value(&'a str),
    /// With its first item.
    List(&'a str),
    /// A mistake, since nothing says where its value stands.
    KeylessSet,
}

/// The type of a template that is a LIACL message.
pub fn liacl_type<'a>(written: &[&'a str]) -> Option<&'a str> {
    let first = written.iter().find(|line| !line.trim().is_empty())?;
    let mut words = first.split_whitespace();
    let keyword = words.next().filter(|it| it.eq_ignore_ascii_case("@MSG"))?;
    Some(words.next().unwrap_or(keyword))
}

/// Whether `words` would be read as one marker, with nothing to take off.
pub fn is_marker(words: &str) -> bool {
    let is_it = |row: &Row| matches!(row.body, Body::Marker) && row.name == words;
    !words.contains(char::is_control) && of_markdown(&[words]).first().is_some_and(is_it)
}

/// The fields of a LIACL message, in either form. The route is no field of the type.
pub fn of_liacl<'a>(written: &[&'a str]) -> Vec<Row<'a>> {
    let pieces: Vec<&str> = written.iter().flat_map(|line| slash_pieces(line)).collect();
    let is_route = |name: &str| {
        ["FROM", "TO"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(name))
    };
    let mut rows = of_markdown(&pieces);
    rows.retain(|row| matches!(row.body, Body::Value(_) | Body::List(_)) && !is_route(row.name));
    rows
}

fn slash_pieces(mut line: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    loop {
        let piece = before_spaced(line, &["/ ", "/\u{a0}"]);
        pieces.push(piece);
        match line[piece.len()..].split_once('/') {
            Some((_, rest)) => line = rest.trim_start(),
            None => return pieces,
        }
    }
}

pub fn of_markdown<'a>(written: &[&'a str]) -> Vec<Row<'a>> {
    let mut lines = line::lines(written);
    mark_all_as_code(&mut lines);
    lines.retain(|line| line.setting == Setting::Open);
    let tag_ends = tag_ends(&lines);

    let mut rows = Vec::new();
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        let tag_end = tag_ends[next];
        next += 1;
        match (line.shape, tag_end) {
            (Shape::Key { name, value }, _) => {
                let below = value_lines(line, value, &lines[next..]);
                rows.push(keyed_field(line, name, value, below));
                next += below.len();
            }
            (Shape::OpenTag { name, value }, Some(end)) if !wraps_fields(&lines[next..end]) => {
                let remark = lines
                    .get(end + 1)
                    .filter(|it| it.number == lines[end].number);
                rows.push(tagged_field(name, value, &lines[next - 1..=end], remark));
                next = end + 1;
            }
            (Shape::OpenTag { .. } | Shape::CloseTag { .. }, Some(_)) => {
                rows.push(marker(line.title(), line.title(), Need::Always));
            }
            (Shape::OpenTag { .. } | Shape::CloseTag { .. }, None) => {}
            (Shape::Text, _) if is_set(line) => rows.push(Row {
                body: Body::KeylessSet,
                ..marker(line.written, line.written, Need::Always)
            }),
            (Shape::Text, _) if line.stands_out() && lines.get(next).is_some_and(is_set) => {
                rows.push(Row {
                    around: (line.written, ""),
                    ..field(line.title(), lines[next].content, &[])
                });
                next += 1;
            }
            (Shape::Text, _) => rows.extend(marker_line(line)),
        }
    }
    rows
}

/// `A | B` alone on its line.
fn is_set(line: &Line) -> bool {
    let (value, _) = grammar::split_need(line.content);
    let is_row_of_table = value.starts_with('|');
    line.shape == Shape::Text
        && !is_row_of_table
        && matches!(grammar::values(value), Values::OneOf(_))
}

/// For each line with a tag, the one with its counterpart. A tag that nothing closes is a placeholder.
fn tag_ends(lines: &[Line]) -> Vec<Option<usize>> {
    let mut ends = vec![None; lines.len()];
    let mut last_opened = FxHashMap::default();
    for (index, line) in lines.iter().enumerate() {
        match line.shape {
            Shape::OpenTag { name, .. } => _ = last_opened.entry(name).or_insert(index),
            Shape::CloseTag { name } => {
                if let Some(opening) = last_opened.remove(name) {
                    (ends[opening], ends[index]) = (Some(index), Some(opening));
                }
            }
            _ => {}
        }
    }
    ends
}

fn wraps_fields(inside: &[Line]) -> bool {
    inside.iter().any(|line| match line.shape {
        Shape::Key { .. } => line.lead != Lead::Bullet || line.is_emphasised(),
        Shape::CloseTag { .. } => true,
        Shape::OpenTag { .. } | Shape::Text => false,
    })
}

/// The lines below a key that show its value: those indented under it, and a list or text where
/// its own line has no value.
fn value_lines<'l, 'a>(key: &Line, value: &str, below: &'l [Line<'a>]) -> &'l [Line<'a>] {
    let is_empty = grammar::split_need(value).0.is_empty();
    let is_part = |(index, line): &(usize, &Line)| {
        let is_item = line.lead == Lead::Bullet && key.lead != Lead::Bullet;
        let is_text = *index == 0 && line.lead == Lead::None && line.shape == Shape::Text;
        let is_description = is_text && line.written.contains(char::is_lowercase);
        line.indent > key.indent
            || (is_empty && (is_item || is_description || (is_text && is_set(line))))
    };
    &below[..below.iter().enumerate().take_while(is_part).count()]
}

fn keyed_field<'a>(line: &Line<'a>, name: &'a str, value: &'a str, below: &[Line<'a>]) -> Row<'a> {
    let around = Span::of(line.written, value);
    let mut row = field(name, value, below);
    row.around = (&line.written[..around.start], &line.written[around.end..]);
    if let Some(need) = line.remark().and_then(grammar::need) {
        row.need = need;
    }
    row
}

/// `lines` go from the opening tag to the closing one. `remark` follows that on its line.
fn tagged_field<'a>(
    name: &'a str,
    value: &'a str,
    lines: &[Line<'a>],
    remark: Option<&Line<'a>>,
) -> Row<'a> {
    let last = lines.len() - 1;
    let mut row = field(name, value, &lines[1..last]);
    row.around = (lines[0].title(), lines[last].written);
    if let Some(("", need)) = remark.map(|remark| grammar::split_need(remark.written)) {
        row.need = need;
    }
    row
}

fn field<'a>(name: &'a str, value: &'a str, below: &[Line<'a>]) -> Row<'a> {
    let (value, mut need) = grammar::split_need_of_field(value);
    let body = match below.first().filter(|_| value.is_empty()) {
        None => Body::Value(value),
        Some(first) => {
            let (value, need_below) = grammar::split_need_of_field(first.content);
            if need == Need::Always {
                need = need_below;
            }
            match first.lead {
                Lead::Bullet => Body::List(value),
                _ => Body::Value(value),
            }
        }
    };
    Row {
        name,
        body,
        need,
        around: ("", ""),
    }
}

/// A table row, an aside, a sentence and a bullet in ordinary words describe the message.
fn marker_line<'a>(line: &Line<'a>) -> Option<Row<'a>> {
    let (written, need) = grammar::split_need(line.written);
    let title = grammar::split_need(line.title()).0;
    let name = bare(before_spaced(title, &["("]));
    let words = name.split_whitespace().count();
    let is_sentence = !line.stands_out() && words > MAX_CLAUSE_WORDS;
    let describes = name.starts_with(['|', '('])
        || ((line.lead == Lead::Bullet || is_sentence) && name.contains(char::is_lowercase))
        || name.len() > MAX_MARKER_BYTES
        || words > MAX_MARKER_WORDS;
    let is_marker = name.contains(char::is_alphanumeric) && !describes && !is_placeholder(name);
    is_marker.then(|| marker(name.trim_end_matches(['.', '!']), written, need))
}

fn marker<'a>(name: &'a str, written: &'a str, need: Need<'a>) -> Row<'a> {
    Row {
        name,
        body: Body::Marker,
        need,
        around: (written, ""),
    }
}
