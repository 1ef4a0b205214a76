//! Lines as JSON objects: one to a line, spread over several, or the items of one list.

use super::error::{Cause, ConvertError, Damage, Location};
use super::lines::Line;
use crate::base::json::{self, Token};
use crate::base::text::MAX_FILE_BYTES;

/// The text of one object, which may yet be invalid.
pub struct Object {
    pub location: Location,
    pub text: String,
}

/// Finds where each object ends, so that a bad one does not take the next with it.
#[derive(Default)]
pub struct ObjectSplitter {
    open: Option<OpenObject>,
}

struct OpenObject {
    object: Object,
    /// How many of its braces are open.
    depth: usize,
    damage: Option<Damage>,
}

/// Whether a line starts the way JSON objects do, and no placeholder.
pub fn starts_json(line: &str) -> bool {
    let line = line.trim();
    if line == "[" {
        return true;
    }
    let item = line.strip_prefix('[').unwrap_or(line).trim_start();
    let Some(inside) = item.strip_prefix('{') else {
        return false;
    };
    let inside = inside.trim_start();
    matches!(inside, "" | "}") || inside.starts_with('"')
}

impl ObjectSplitter {
    /// The objects that end on this line.
    pub fn feed(&mut self, line: &Line) -> Vec<Result<Object, ConvertError>> {
        let mut found = Vec::new();
        // A model puts its JSON in a fence.
        if self.open.is_none() && is_fence(&line.text) {
            return found;
        }
        // Inside an object that is spread over lines, braces are indented.
        if line.text.starts_with('{') {
            found.extend(self.close());
        }
        let mut rest = line.text.as_str();
        let mut columns = ColumnCounter::new(rest);
        loop {
            if let Some(open) = &mut self.open {
                let Some(after) = open.read(rest, line.damage) else {
                    return found;
                };
                found.extend(self.close());
                rest = after;
            }
            rest = rest.trim_start_matches(is_separator);
            if rest.is_empty() {
                return found;
            }
            let location = Location {
                line: line.number,
                column: columns.column_of(rest),
            };
            if !rest.starts_with('{') {
                let cause = line.damage.map_or(Cause::NotAnObject, Cause::Damaged);
                found.push(Err(location.error(cause)));
                return found;
            }
            self.open = Some(OpenObject::new(location));
        }
    }

    /// The object that is open, as far as it has come.
    pub fn close(&mut self) -> Option<Result<Object, ConvertError>> {
        let OpenObject { object, damage, .. } = self.open.take()?;
        Some(match damage {
            Some(damage) => Err(object.location.error(Cause::Damaged(damage))),
            None => Ok(object),
        })
    }
}

impl OpenObject {
    fn new(location: Location) -> Self {
        Self {
            object: Object {
                location,
                text: String::new(),
            },
            depth: 0,
            damage: None,
        }
    }

    /// Takes the object's part of a line. If the object ends there, returns the rest of the line.
    fn read<'a>(&mut self, line: &'a str, damage: Option<Damage>) -> Option<&'a str> {
        let after = self.find_end(line);
        let own = &line[..line.len() - after.map_or(0, str::len)];
        self.append(own, damage);
        after
    }

    fn find_end<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        // Most objects are valid, and on one line.
        if self.depth == 0
            && let Some((_, after)) = json::split_value(line)
        {
            return Some(after);
        }
        let mut rest = line;
        while let Some((token, after)) = json::next_token(rest) {
            match token {
                Token::OpenBrace => self.depth += 1,
                Token::CloseBrace if self.depth > 1 => self.depth -= 1,
                // No string goes on past its line.
                Token::CloseBrace | Token::CutOffString(_) => return Some(after),
                Token::Colon | Token::Comma | Token::String(_) => {}
            }
            rest = after;
        }
        None
    }

    fn append(&mut self, part: &str, damage: Option<Damage>) {
        if self.damage.is_some() {
            return;
        }
        let text = &mut self.object.text;
        if !text.is_empty() {
            text.push('\n');
        }
        text.push_str(part);
        self.damage = damage;
        if damage.is_none() && text.len() > MAX_FILE_BYTES {
            self.damage = Some(Damage::ObjectTooLarge);
        }
    }
}

/// Counts each character of a line once, however many objects the line holds.
struct ColumnCounter<'a> {
    uncounted: &'a str,
    column: usize,
}

impl<'a> ColumnCounter<'a> {
    fn new(line: &'a str) -> Self {
        Self {
            uncounted: line,
            column: 1,
        }
    }

    /// `rest` is the end of the line, and no longer than at the last call.
    fn column_of(&mut self, rest: &'a str) -> usize {
        let passed = &self.uncounted[..self.uncounted.len() - rest.len()];
        self.column += passed.chars().count();
        self.uncounted = rest;
        self.column
    }
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```") && !line.contains('{')
}

/// What may stand between the objects of a stream or a list.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '[' | ']' | ',')
}
