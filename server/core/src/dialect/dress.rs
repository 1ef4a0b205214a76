//! Dress: the markup that people and models put around a message. It carries no value, so the lexers
//! take it off, and `fmt` removes it.

use crate::base::markdown::strip_list_marker;
use crate::base::text::{Edit, Span, has_plain_ends, line_break_at};

/// Emphasis and code spans.
pub const MARKS: [char; 3] = ['*', '_', '`'];
pub const COLONS: [char; 2] = [':', '：'];
pub const STOPS: [char; 2] = ['.', '。'];
pub const SEPARATORS: [char; 4] = [',', ';', '，', '；'];
/// What editors and models write for a hyphen.
pub const OTHER_DASHES: [char; 6] = ['‐', '‑', '–', '—', '―', '─'];
/// A BOM in mid-file, as `cat` leaves one, and a space of no width.
const INVISIBLE: [char; 2] = ['\u{feff}', '\u{200b}'];
/// Longer text before a message is a paragraph that mentions it.
const MAX_LEAD_IN_BYTES: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Bullet,
    /// With this many `#`.
    Heading(usize),
}

/// A line, taken apart. All parts are slices of it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub written: &'a str,
    pub marker: Option<Marker>,
    /// Words or a tag before the content: `Report:`, `<message>`. May be empty.
    pub lead_in: &'a str,
    /// The emphasis or backticks that open before the content. May be empty.
    pub marks: &'a str,
    pub content: &'a str,
    /// The content with its marks, and a stop after those.
    pub marked: &'a str,
    /// `</message>`. May be empty.
    pub closing_tag: &'a str,
}

impl<'a> Line<'a> {
    /// A line that wears nothing.
    pub fn bare(line: &'a str) -> Self {
        Self {
            written: line,
            marker: None,
            lead_in: &line[..0],
            marks: &line[..0],
            content: line,
            marked: line,
            closing_tag: &line[line.len()..],
        }
    }

    /// Takes a marker and marks off a trimmed line.
    pub fn undress(line: &'a str) -> Self {
        let (marker, rest) = split_marker(line);
        Self::around(line, marker, &rest[..0], rest)
    }

    /// Also takes off a lead-in, if the content does not start with a message before that.
    pub fn find(line: &'a str, starts_message: impl Fn(&'a str) -> bool) -> Option<Self> {
        let (marker, rest) = split_marker(line);
        let split = [0].into_iter().chain(lead_in_ends(rest)).find(|&at| {
            let after = rest[at..].trim_start();
            starts_message(after.trim_start_matches(MARKS))
        })?;
        let (lead_in, rest) = rest.split_at(split);
        let found = Self::around(line, marker, lead_in, rest.trim_start());
        Some(found.without_closing_tag())
    }

    fn around(written: &'a str, marker: Option<Marker>, lead_in: &'a str, rest: &'a str) -> Self {
        let content = rest.trim_start_matches(MARKS);
        let mut marks = &rest[..rest.len() - content.len()];
        // In `**Report: …**` the emphasis opens before the lead-in.
        let words = lead_in.trim_start_matches(MARKS);
        let mut lead_in = lead_in;
        if marks.is_empty() && !words.contains(MARKS) && words.len() < lead_in.len() {
            (marks, lead_in) = lead_in.split_at(lead_in.len() - words.len());
        }
        Self {
            written,
            marker,
            lead_in,
            marks,
            content: strip_closer(content, marks).unwrap_or(content),
            marked: rest,
            closing_tag: &rest[rest.len()..],
        }
    }

    /// A tag at the end is dress only if one opens the line. Otherwise it may end a value.
    fn without_closing_tag(self) -> Self {
        if self.lead_in.ends_with('>') {
            self.with_closing_tag()
        } else {
            self
        }
    }

    /// Takes a closing tag off the end of the content.
    #[must_use]
    pub fn with_closing_tag(self) -> Self {
        let (marked, closing_tag) = split_closing_tag(self.marked);
        let content = marked.trim_start_matches(MARKS);
        Self {
            content: strip_closer(content, self.marks).unwrap_or(content),
            marked,
            closing_tag,
            ..self
        }
    }

    pub fn is_dressed(&self) -> bool {
        self.content.len() != self.written.len()
    }

    /// Whether the marks close at the end of the content.
    pub fn is_wrapped(&self) -> bool {
        Span::of(self.marked, self.content).end < self.marked.len()
    }

    /// Marks that close in the middle of the content, as in `**T1**|T:a`.
    pub fn inner_closer(&self) -> Option<&'a str> {
        if self.marks.is_empty() || self.is_wrapped() {
            return None;
        }
        find_closer(self.content, self.marks)
    }

    pub fn is_code_span(&self) -> bool {
        self.marks.contains('`')
    }

    /// The edits that leave the content alone on its line. A lead-in and a tag are someone's words, so
    /// they get lines of their own, and the lead-in's starts with `prefix`.
    pub fn edits(&self, text: &str, prefix: &str) -> Vec<Edit> {
        let [written, lead_in, marks, content, closing_tag] = [
            self.written,
            self.lead_in,
            self.marks,
            self.content,
            self.closing_tag,
        ]
        .map(|part| Span::of(text, part));
        let line_break = || line_break_at(text, written.start);
        let mut edits = Vec::new();
        let mut replace = |start: usize, end: usize, with: String| {
            if start < end || !with.is_empty() {
                edits.push(Edit::replace(Span::new(start, end), with));
            }
        };

        if lead_in.is_empty() {
            replace(written.start, content.start, String::new());
        } else {
            let is_tag = self.lead_in.starts_with('<');
            let prefix = if is_tag { "" } else { prefix };
            // After a bullet, a tag or a comment would be none.
            let start = if is_tag || !prefix.is_empty() {
                written.start
            } else {
                marks.start.min(lead_in.start)
            };
            replace(start, lead_in.start, prefix.into());
            replace(lead_in.end, content.start, line_break());
        }
        if closing_tag.is_empty() {
            replace(content.end, written.end, String::new());
        } else {
            replace(content.end, closing_tag.start, line_break());
        }
        edits
    }
}

/// A bullet, a number or a heading's `#`, and the text after it.
fn split_marker(line: &str) -> (Option<Marker>, &str) {
    let line = line.trim_start_matches(INVISIBLE).trim_start();
    let after_dash = || {
        line.strip_prefix(['–', '—'])?
            .strip_prefix(char::is_whitespace)
    };
    if let Some(item) = strip_list_marker(line).or_else(after_dash) {
        return (Some(Marker::Bullet), item.trim_start());
    }
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    if level > 0 && title.starts_with(char::is_whitespace) {
        return (Some(Marker::Heading(level)), title.trim_start());
    }
    (None, line)
}

/// Each offset at which a lead-in could end: after a tag, or after a colon, dash or stop and a space.
fn lead_in_ends(line: &str) -> impl Iterator<Item = usize> {
    let start = &line[..line.floor_char_boundary(MAX_LEAD_IN_BYTES)];
    let signs = start.match_indices([':', '：', '—', '.', '!', '>']);
    signs.filter_map(move |(at, sign)| {
        let (before, after) = line.split_at(at + sign.len());
        if sign == ">" {
            return ends_with_tag(before).then_some(before.len());
        }
        let after_marks = after.trim_start_matches(MARKS);
        if after_marks.starts_with(char::is_whitespace) {
            return Some(line.len() - after_marks.len());
        }
        (sign == "：").then_some(before.len())
    })
}

fn ends_with_tag(text: &str) -> bool {
    text.rfind('<').is_some_and(|at| is_tag(&text[at..]))
}

/// `<message>`, `<message to="lead">` or `</message>`, and nothing else.
pub fn is_tag(text: &str) -> bool {
    let inside = text.strip_prefix('<').and_then(|tag| tag.strip_suffix('>'));
    inside.is_some_and(|inside| {
        let name = inside.strip_prefix('/').unwrap_or(inside);
        let is_phrase = name.contains(char::is_whitespace) && !name.contains('=');
        name.starts_with(char::is_alphabetic) && !name.contains(['<', '>']) && !is_phrase
    })
}

/// The text before a closing tag at its end, and that tag, which may be empty.
fn split_closing_tag(text: &str) -> (&str, &str) {
    let tag = text.rfind("</").filter(|&at| is_tag(&text[at..]));
    match tag {
        Some(at) => (text[..at].trim_end(), &text[at..]),
        None => (text, &text[text.len()..]),
    }
}

/// `text` without the marks that close `marks` at its end, and without a stop after them.
pub fn strip_closer<'a>(text: &'a str, marks: &str) -> Option<&'a str> {
    if marks.is_empty() {
        return None;
    }
    let mut inside = text.strip_suffix(STOPS).unwrap_or(text);
    for mark in marks.chars() {
        inside = inside.strip_suffix(mark)?;
    }
    // In `**KEY:** a **b**` the marks at the two ends are of two pairs.
    let is_closed_earlier = inside.matches(marks).count() % 2 == 1
        || inside.find(marks).is_some_and(|at| closes_at(inside, at));
    (!is_closed_earlier).then(|| inside.trim_end())
}

/// The first marks in `text` that close `marks`. Those in `my_file` and in ` *.ts` close nothing.
pub fn find_closer<'a>(text: &'a str, marks: &str) -> Option<&'a str> {
    let closer: String = marks.chars().rev().collect();
    let (_, found) = text.match_indices(&closer).find(|(at, found)| {
        let is_in_word = text[at + found.len()..].starts_with(char::is_alphanumeric);
        let follows_space = text[..*at].ends_with(char::is_whitespace);
        is_surely_markup(marks) || !(follows_space || (is_in_word && marks.contains('_')))
    })?;
    Some(found)
}

/// `*` alone may be a wildcard, and `_` may start a name.
pub fn is_surely_markup(marks: &str) -> bool {
    marks.contains("**") || marks.contains('`')
}

/// One word without the marks around it and a stop or separator after it. Other text stays whole.
pub fn bare_word(value: &str) -> &str {
    if has_plain_ends(value) {
        return value;
    }
    let start = value.trim_start_matches(MARKS);
    let marks = &value[..value.len() - start.len()];
    let unstopped = without_stop(start);
    let inside = strip_closer(unstopped, marks).map(without_stop);
    let word = inside.unwrap_or(without_stop(value));
    let is_word = word.starts_with(char::is_alphanumeric)
        && word.ends_with(char::is_alphanumeric)
        && !word.contains(char::is_whitespace);
    if is_word { word } else { value }
}

/// What stands between the marks around all of `text`.
pub fn unwrap(text: &str) -> Option<&str> {
    if has_plain_ends(text) {
        return None;
    }
    let start = text.trim_start_matches(MARKS);
    let inside = strip_closer(start, &text[..text.len() - start.len()])?;
    inside
        .starts_with(|c: char| !c.is_whitespace())
        .then_some(inside)
}

/// A stop or separator, and nothing else.
pub fn is_final_sign(text: &str) -> bool {
    !text.is_empty() && without_stop(text).is_empty()
}

/// Whether a character may cling to the end of a word as dress.
pub fn is_trailing_sign(c: char) -> bool {
    MARKS.contains(&c) || STOPS.contains(&c) || SEPARATORS.contains(&c)
}

fn without_stop(text: &str) -> &str {
    let stripped = text.strip_suffix(STOPS).or(text.strip_suffix(SEPARATORS));
    stripped.unwrap_or(text)
}

/// A key and its colon, which may be in emphasis or of full width: `**KEY:** value`.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub opening: &'a str,
    pub name: &'a str,
    /// The colon, with the marks that close before or after it.
    pub closing: &'a str,
    pub rest: &'a str,
}

impl<'a> Key<'a> {
    /// Any text up to a colon, if it is ASCII and `fits_name` holds for each of its bytes.
    pub fn leading(text: &'a str, fits_name: impl Fn(u8) -> bool) -> Option<Self> {
        match Self::bare(text, &fits_name) {
            // An underscore may open emphasis.
            Some(key) if !key.name.starts_with('_') => Some(key),
            _ => Self::in_dress(text, fits_name),
        }
    }

    /// The same for a key that wears nothing.
    pub fn bare(text: &'a str, fits_name: impl Fn(u8) -> bool) -> Option<Self> {
        let (name, after) = text.split_at(name_length(text, fits_name));
        let rest = after.strip_prefix(':').filter(|_| !name.is_empty())?;
        Some(Self {
            opening: &name[..0],
            name,
            closing: &after[..1],
            rest,
        })
    }

    fn in_dress(text: &'a str, fits_name: impl Fn(u8) -> bool) -> Option<Self> {
        let start = text.trim_start_matches(MARKS);
        let opening = &text[..text.len() - start.len()];
        let name = &start[..name_length(start, &fits_name)];
        let name = if opening.is_empty() {
            name
        } else {
            name.trim_end_matches(MARKS)
        };
        let after_name = &start[name.len()..];
        let close = |text: &'a str| opening.chars().rev().try_fold(text, str::strip_prefix);
        let colon = |text: &'a str| text.trim_start().strip_prefix(COLONS);
        let rest = close(after_name)
            .and_then(colon)
            .or_else(|| colon(after_name).and_then(close))?;
        (!name.is_empty()).then(|| Self {
            opening,
            name,
            closing: &after_name[..after_name.len() - rest.len()],
            rest,
        })
    }
}

fn name_length(text: &str, fits_name: impl Fn(u8) -> bool) -> usize {
    let fits = |byte: &u8| byte.is_ascii() && fits_name(*byte);
    text.bytes().take_while(fits).count()
}

/// Marks that close follow a word. Those that open follow a space.
fn closes_at(text: &str, at: usize) -> bool {
    !text[..at].ends_with(char::is_whitespace) && !text[at..].starts_with('_')
}

/// A line that parts two pieces of text: `—`, `***`, `===`, `- - -`.
pub fn is_divider(text: &str) -> bool {
    let is_dash = |c: char| c == '-' || OTHER_DASHES.contains(&c);
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    if signs.clone().all(is_dash) {
        return !text.is_empty() && text != "-";
    }
    text.len() >= 3 && signs.all(|c| "*_=".contains(c))
}

/// Whether nothing but a BOM or the like stands on a trimmed line.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| INVISIBLE.contains(&c))
}
