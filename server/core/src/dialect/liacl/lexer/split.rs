//! The places where one line holds several pieces.

use super::piece::{Part, Shape, classify, field, starts_field, words};
use crate::base::text::Span;
use crate::dialect::dress::SEPARATORS;
use crate::dialect::liacl::keys::{is_route, may_be_in_header};
use crate::dialect::template::has_placeholder;

/// What people put between two header fields, besides `SEPARATORS`.
const BETWEEN_FIELDS: [char; 6] = ['|', '/', '→', '·', '—', '–'];

/// Cuts the lines of a message in slash form.
#[derive(Default)]
pub struct Slashes<'a> {
    /// Open braces, inside which a slash separates nothing.
    depth: usize,
    /// Separating slashes at the start or end of a line, with their spaces.
    pub at_edges: Vec<&'a str>,
}

pub struct Parts<'a, 's> {
    slashes: &'s mut Slashes<'a>,
    line: &'a str,
    /// Where the next part starts. `None` after the last.
    start: Option<usize>,
    /// On a line that ends the message, a brace that is still open here is never closed.
    blocks_end: usize,
}

impl<'a> Slashes<'a> {
    pub fn parts<'s>(&'s mut self, line: &'a str) -> Parts<'a, 's> {
        let last_word = line.get(line.len().saturating_sub("@END".len())..);
        let ends_message = last_word.is_some_and(|word| word.eq_ignore_ascii_case("@END"));
        let blocks_end = if ends_message {
            line.rfind('}').unwrap_or(0)
        } else {
            line.len()
        };
        Parts {
            slashes: self,
            line,
            start: Some(0),
            blocks_end,
        }
    }
}

impl<'a> Parts<'a, '_> {
    /// `separates` judges a slash by the texts before and after it.
    pub fn next(&mut self, separates: impl Fn(&str, &str) -> bool) -> Option<&'a str> {
        let (line, start) = (self.line, self.start.take()?);
        for (offset, sign) in line[start..].match_indices(['/', '{', '}']) {
            let at = start + offset;
            match sign {
                "{" => self.slashes.depth += 1,
                "}" => self.slashes.depth = self.slashes.depth.saturating_sub(1),
                _ if self.slashes.depth > 0 && at < self.blocks_end => {}
                _ if at > 0 && !line[..at].ends_with(char::is_whitespace) => {}
                _ => {
                    let (before, after) = (line[start..at].trim_end(), line[at + 1..].trim_start());
                    if !separates(before, after) {
                        continue;
                    }
                    let next = line.len() - after.len();
                    if at == 0 || after.is_empty() {
                        self.slashes
                            .at_edges
                            .push(&line[start + before.len()..next]);
                    }
                    self.start = Some(next);
                    return Some(before);
                }
            }
        }
        Some(&line[start..])
    }
}

/// Visits the opening or field that starts a line, and the fields after it: `FROM:INF, TO:PRI REF:x`.
pub fn header_fields<'a>(line: Part<'a>, mut visit: impl FnMut(Part<'a>)) {
    let text = line.content;
    let later = line.value.unwrap_or(text);
    if !later.contains(':') && later.is_ascii() {
        return visit(line);
    }
    let routes = |part: &Part| part.known.is_some_and(|known| is_route(known.entry()));
    let mut on_route_line = routes(&line);
    let (mut current, mut start) = (line, 0);
    for word in possible_fields(text) {
        let at = Span::of(text, word).start;
        let Some(key) = (at > 0).then(|| field(word)).flatten() else {
            continue;
        };
        let next = Part::field(&text[at..], &key);
        if !(routes(&next) || (on_route_line && starts_field(word))) {
            continue;
        }
        current.content = without_separator(&text[start..at]);
        visit(current);
        (current, start, on_route_line) = (next, at, true);
        if !may_be_in_header(next.known) {
            break;
        }
    }
    visit(current);
}

/// A separator ends a word as a space does.
fn possible_fields(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(|word| {
        let is_whole = has_placeholder(word);
        word.split(move |c| !is_whole && (c == '|' || SEPARATORS.contains(&c)))
    })
}

fn without_separator(text: &str) -> &str {
    let text = text.trim_end();
    let is_separator = |c| SEPARATORS.contains(&c) || BETWEEN_FIELDS.contains(&c);
    let bare = text.strip_suffix(is_separator).or(text.strip_suffix("->"));
    let bare = bare.unwrap_or(text).trim_end();
    // Once `fmt` has ended the line here, dashes would be a rule.
    before_rule(bare).map_or(bare, |(before, _)| before)
}

/// `TO:INF---` as the field and the rule.
pub fn before_rule(text: &str) -> Option<(&str, &str)> {
    let is_in_rule = |c: char| c == '-' || c.is_whitespace();
    let before = text.strip_suffix("---")?.trim_end_matches(is_in_rule);
    Some((before, text[before.len()..].trim_start()))
}

/// `---STATE: DONE` or `---@END` as the rule and the rest.
pub fn after_rule(text: &str) -> Option<(&str, &str)> {
    let after = text.strip_prefix("---")?.trim_start_matches('-');
    let rest = after.trim_start();
    let starts_piece = starts_field(rest) || classify(rest).shape == Shape::End;
    starts_piece.then(|| (&text[..text.len() - after.len()], rest))
}
