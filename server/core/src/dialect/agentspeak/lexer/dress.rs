//! Finds the dress of a line that starts a message. Marks may close anywhere in the details, so they
//! are blanked in a copy of the line, which then reads as a clean one does.

use super::head::{Expect, Opening, head};
use super::route::route;
use super::tags::Wrappers;
use crate::base::text::{Edit, Span, is_word_char, words};
use crate::dialect::dress::{COLONS, Line, MARKS, Marker, find_closer, is_surely_markup};
use crate::dialect::facts::Place;
use crate::schema::Scope;

/// Words by which a lead-in announces a message, and is not the label of a detail.
const ANNOUNCING: [&str; 10] = [
    "answer", "here", "message", "output", "reply", "report", "response", "result", "status",
    "update",
];

pub struct Dressed<'a> {
    pub line: Line<'a>,
    /// The content of the line, with spaces for the marks inside it.
    pub blanked: String,
    /// Those marks.
    marks: Vec<&'a str>,
}

/// Where a line stands.
#[derive(Clone, Copy)]
pub struct Setting {
    pub place: Place,
    /// It could be one more line of the message above.
    pub may_continue: bool,
    pub is_under_route: bool,
}

/// `None` unless a message starts on the line once its dress is off.
pub fn undress<'a>(
    written: &'a str,
    setting: Setting,
    wrappers: &Wrappers,
    scope: &Scope,
) -> Option<Dressed<'a>> {
    if written.starts_with('#') && (setting.place == Place::Dedicated || !written.starts_with("##"))
    {
        return None;
    }
    let may_start = |text: &str| {
        if wrappers.starts(text) {
            return false;
        }
        let start = &text[..text.floor_char_boundary(MAX_ROUTE_BYTES)];
        let unmarked = start.contains("**").then(|| start.replace("**", ""));
        route(unmarked.as_deref().unwrap_or(start)).is_some()
            || head(text, Expect::Maybe, scope).is_some()
    };
    let mut line = Line::find(written, may_start)?;
    let is_closed = line.is_wrapped() || line.inner_closer().is_some();
    if !is_closed && !is_surely_markup(line.marks) && line.marked.starts_with(MARKS) {
        // They start a name, as in `_bot -> lead:`.
        (line.marks, line.content) = (&line.marked[..0], line.marked);
    }
    let mut dressed = Dressed {
        line,
        blanked: line.content.into(),
        marks: Vec::new(),
    };
    if let Some(closer) = line.inner_closer() {
        dressed.blank(Span::of(line.content, closer));
    }
    dressed.blank_marks_of_route();
    let wears_more =
        line.marker != Some(Marker::Bullet) || !line.lead_in.is_empty() || !line.marks.is_empty();
    let is_dressed = (line.is_dressed() && wears_more) || !dressed.marks.is_empty();
    (is_dressed && dressed.starts_message(setting, scope)).then_some(dressed)
}

/// A longer route is not looked for in dress.
const MAX_ROUTE_BYTES: usize = 160;

impl Dressed<'_> {
    /// A lead-in becomes a comment, or it would go on with the message above.
    pub fn edits(&self, text: &str, keeps_bullet: bool) -> Vec<Edit> {
        if names_speaker(self.line.lead_in) {
            return Vec::new();
        }
        let mut line = self.line;
        if keeps_bullet && line.marker == Some(Marker::Bullet) && line.lead_in.is_empty() {
            line.written = line.marked;
        }
        let mut edits = line.edits(text, "# ");
        edits.extend(
            self.marks
                .iter()
                .map(|marks| Edit::replace(Span::of(text, marks), "")),
        );
        edits
    }

    fn blank(&mut self, span: Span) {
        self.blanked
            .replace_range(span.start..span.end, &" ".repeat(span.len()));
        self.marks.push(span.slice(self.line.content));
    }

    /// Marks that open on a receiver, or directly after the route.
    fn blank_marks_of_route(&mut self) {
        let start = &self.blanked[..self.blanked.floor_char_boundary(MAX_ROUTE_BYTES)];
        let Some((names, _)) = start.split_once(COLONS) else {
            return;
        };
        let Some(arrow) = names.find(['>', '→']) else {
            return;
        };
        for sign in [arrow, names.len()] {
            let after_sign = &self.blanked[self.blanked.ceil_char_boundary(sign + 1)..];
            let marked = after_sign.trim_start();
            let word = marked.trim_start_matches(MARKS);
            let opener = Span::of(&self.blanked, &marked[..marked.len() - word.len()]);
            // `*` alone is everyone, and `_` may start a name.
            if !opener.is_empty() && !word.starts_with(|c: char| c == ':' || c.is_whitespace()) {
                self.blank_pair(opener);
            }
        }
    }

    fn blank_pair(&mut self, opener: Span) {
        let marks = opener.slice(&self.blanked);
        let closer = find_closer(&self.blanked[opener.end..], marks);
        let closer = closer.map(|closer| Span::of(&self.blanked, closer));
        if closer.is_some() || is_surely_markup(marks) {
            self.blank(opener);
        }
        if let Some(closer) = closer {
            self.blank(closer);
        }
    }

    fn starts_message(&self, setting: Setting, scope: &Scope) -> bool {
        let line = &self.line;
        let is_heading = matches!(line.marker, Some(Marker::Heading(_)));
        let is_comment =
            line.marker == Some(Marker::Heading(1)) || setting.place == Place::Dedicated;
        if (is_heading && is_comment) || line.lead_in.starts_with('#') {
            return false;
        }
        let has_words = !line.lead_in.is_empty() && !line.lead_in.ends_with('>');
        if let Some(route) = route(&self.blanked) {
            let is_alone = route.rest.is_empty() && !has_words;
            let expect = if has_words {
                Expect::Maybe
            } else {
                Expect::Surely
            };
            return is_alone || head(route.rest, expect, scope).is_some();
        }

        // A status in a code span, with words after that, is being explained.
        let is_quoted = line.is_code_span() && !line.is_wrapped();
        let is_label = has_words
            && (setting.is_under_route || (setting.may_continue && !announces(line.lead_in)));
        let Some(head) =
            head(&self.blanked, Expect::Maybe, scope).filter(|_| !is_quoted && !is_label)
        else {
            return false;
        };
        let is_enclosed =
            !has_words && !is_heading && (line.is_wrapped() || !line.lead_in.is_empty());
        match head.opening {
            Opening::Status(status) => {
                status.is_marked || (is_enclosed && status.word.starts_with(char::is_lowercase))
            }
            // In `Coder: +lockRT` the label says whose lock it is.
            _ if has_words && !announces(line.lead_in) => false,
            Opening::Address { .. } | Opening::Bare => {
                is_enclosed || !head.rest.starts_with("DONE")
            }
        }
    }
}

/// `docs-bot:` says who speaks, which a comment on the line above would not.
fn names_speaker(lead_in: &str) -> bool {
    let name = lead_in.trim_matches(|c| MARKS.contains(&c) || COLONS.contains(&c));
    name.starts_with(char::is_lowercase) && name.chars().all(is_word_char) && !is_announcing(name)
}

fn is_announcing(word: &str) -> bool {
    ANNOUNCING
        .iter()
        .any(|known| known.eq_ignore_ascii_case(word))
}

fn announces(lead_in: &str) -> bool {
    let is_sentence = lead_in
        .trim_start_matches(MARKS)
        .starts_with(char::is_uppercase);
    is_sentence && words(lead_in).any(is_announcing)
}
