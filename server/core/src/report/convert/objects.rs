//! Lines as JSON objects: one to a line, spread over several, or the items of one list.

use super::Fault;
use super::lines::{Line, too_large};
use crate::base::text::MAX_FILE_BYTES;

pub struct Object {
    pub line: usize,
    pub column: usize,
    pub text: String,
    damage: Option<String>,
}

/// Follows only strings and braces, so that one bad object does not take the next with it.
#[derive(Default)]
pub struct Objects {
    open: Option<Object>,
    depth: usize,
}

/// Whether a line starts the way JSON objects do, and no placeholder.
pub fn starts_json(line: &str) -> bool {
    let line = line.trim();
    let inside = line
        .strip_prefix('[')
        .unwrap_or(line)
        .trim_start()
        .strip_prefix('{')
        .map(str::trim_start);
    line == "[" || inside.is_some_and(|rest| matches!(rest, "" | "}") || rest.starts_with('"'))
}

impl Objects {
    pub fn feed(&mut self, line: &Line) -> Vec<Result<Object, Fault>> {
        let mut found = Vec::new();
        // A model puts its JSON in a fence.
        if self.open.is_none()
            && line
                .text
                .strip_prefix("```")
                .is_some_and(|label| !label.contains('{'))
        {
            return found;
        }
        // Inside an object that is spread over lines, braces are indented.
        if line.text.starts_with('{') {
            found.extend(self.finish());
        }
        let (mut start, mut in_string, mut escaped) = (0, false, false);
        for (column, (at, c)) in line.text.char_indices().enumerate() {
            match c {
                _ if in_string => {
                    (in_string, escaped) = (escaped || c != '"', c == '\\' && !escaped)
                }
                '{' if self.open.is_none() => {
                    self.open = Some(Object {
                        line: line.number,
                        column: column + 1,
                        text: String::new(),
                        damage: None,
                    });
                    (start, self.depth) = (at, 1);
                }
                _ if self.open.is_none() && (c.is_whitespace() || "[],".contains(c)) => {}
                _ if self.open.is_none() => {
                    let cause = line
                        .damage
                        .clone()
                        .unwrap_or("expected a JSON object, which starts with `{`".into());
                    found.push(Err(Fault::at(line.number, column + 1, cause)));
                    break;
                }
                '"' => in_string = true,
                '{' => self.depth += 1,
                '}' if self.depth > 1 => self.depth -= 1,
                '}' => {
                    self.add(&line.text[start..=at], line);
                    found.extend(self.finish());
                }
                _ => {}
            }
        }
        self.add(&line.text[start..], line);
        // No string goes on past its line.
        found.extend(in_string.then(|| self.finish()).flatten());
        found
    }

    /// The object that is still open.
    pub fn finish(&mut self) -> Option<Result<Object, Fault>> {
        let mut object = self.open.take()?;
        Some(match object.damage.take() {
            Some(cause) => Err(Fault::at(object.line, object.column, cause)),
            None => Ok(object),
        })
    }

    fn add(&mut self, text: &str, line: &Line) {
        let Some(object) = self.open.as_mut().filter(|object| object.damage.is_none()) else {
            return;
        };
        object
            .text
            .extend([if object.text.is_empty() { "" } else { "\n" }, text]);
        object.damage = line
            .damage
            .clone()
            .or((object.text.len() > MAX_FILE_BYTES).then(|| too_large("object")));
    }
}
