//! The pairs of XML-like tags that prompts use in place of headings.

use rustc_hash::FxHashMap;

use crate::base::markdown::{BlockKind, IndentedCode, Outline};
use crate::base::text::{Span, line_end_at, line_start};

/// Tags that lie deeper are plain text.
const MAX_DEPTH: usize = 8;

/// HTML that lays out a page. Elements whose names prompts use too, such as `output`, are missing.
/// Only lower case counts, since `<CODE>` is a title.
const HTML: &str = "a article aside audio b blockquote body br button caption center code \
    colgroup dd details div dl dt em figcaption figure font footer form h1 h2 h3 h4 h5 h6 head hr \
    html i iframe img kbd li nav ol p picture pre script select small span strong sub sup svg \
    table tbody td tfoot th thead tr ul video";

/// A tag that starts a line, and the tag that closes it at the end of a later one.
#[derive(Clone, Copy, Debug)]
pub struct TagPair {
    pub name: Span,
    pub opening: Span,
    pub opening_line: Span,
    /// With its indentation, if it stands alone.
    pub closing: Span,
    /// After the end of the closing line.
    pub end: usize,
}

#[derive(Clone, Copy)]
struct OpeningTag {
    name: Span,
    span: Span,
    line: Span,
}

/// The pairs in the order in which they open. No two cross.
pub fn pairs(text: &str, outline: &Outline, indented_code: &IndentedCode) -> Vec<TagPair> {
    // Most files.
    if memchr::memmem::find(text.as_bytes(), b"</").is_none() {
        return Vec::new();
    }
    let mut matcher = Matcher::new(text);
    for block in &outline.blocks {
        if block.kind != BlockKind::Text {
            continue;
        }
        for line in outline.lines_of(block) {
            matcher.read(*line);
        }
    }
    let mut pairs = matcher.pairs;
    pairs.sort_by_key(|pair| pair.opening);

    let mut enclosing_ends = Vec::new();
    pairs.retain(|pair| {
        while enclosing_ends
            .pop_if(|end| *end <= pair.opening.start)
            .is_some()
        {}
        // Inside another tag, indentation shows nesting and not code.
        let is_code = enclosing_ends.is_empty()
            && indented_code.around(text, outline, pair.opening).is_some();
        if is_code || enclosing_ends.len() == MAX_DEPTH {
            return false;
        }
        enclosing_ends.push(pair.end);
        true
    });
    pairs
}

struct Matcher<'a> {
    text: &'a str,
    /// `<summary>` is HTML only where it can be part of a `<details>`.
    has_details: bool,
    open: Vec<OpeningTag>,
    /// How often each name stands in `open`, so that a stray closing tag starts no search.
    open_names: FxHashMap<&'a str, usize>,
    pairs: Vec<TagPair>,
}

impl<'a> Matcher<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            has_details: text.contains("<details"),
            open: Vec::new(),
            open_names: FxHashMap::default(),
            pairs: Vec::new(),
        }
    }

    fn read(&mut self, line: Span) {
        let content = line.slice(self.text).trim();
        if let Some((name, tag)) = opening_tag(content) {
            let is_closed_at_once = content[tag.len()..].contains(&format!("</{name}>"));
            if !is_closed_at_once && !self.is_html(name) && closing_tag(content).is_none() {
                return self.open(name, tag, line);
            }
        }
        if let Some((name, tag)) = closing_tag(content) {
            self.close(name, tag, line);
        }
    }

    fn is_html(&self, name: &str) -> bool {
        (self.has_details && name == "summary") || HTML.split(' ').any(|known| known == name)
    }

    fn open(&mut self, name: &'a str, tag: &str, line: Span) {
        let span = Span::of(self.text, tag);
        // In a quote or after a list marker, it is part of that quote or item.
        let Some(start) = self.start_of_line_led_by(span) else {
            return;
        };
        *self.open_names.entry(name).or_default() += 1;
        self.open.push(OpeningTag {
            name: Span::of(self.text, name),
            span,
            line: Span::new(start, line.end),
        });
    }

    fn close(&mut self, name: &str, tag: &str, line: Span) {
        let Some(opening) = self.take_opening(name) else {
            return;
        };
        let span = Span::of(self.text, tag);
        let start = self.start_of_line_led_by(span).unwrap_or(span.start);
        self.pairs.push(TagPair {
            name: opening.name,
            opening: opening.span,
            opening_line: opening.line,
            closing: Span::new(start, span.end),
            end: line.end + line_end_at(self.text, line.end).len(),
        });
    }

    /// The nearest open tag of that name. Those opened since were placeholders, or cross it.
    fn take_opening(&mut self, name: &str) -> Option<OpeningTag> {
        self.open_names.get(name).filter(|count| **count > 0)?;
        loop {
            let tag = self.open.pop()?;
            let found = tag.name.slice(self.text);
            *self.open_names.get_mut(found)? -= 1;
            if found == name {
                return Some(tag);
            }
        }
    }

    /// `None` if more than indentation stands before `tag`.
    fn start_of_line_led_by(&self, tag: Span) -> Option<usize> {
        let line = &self.text[line_start(self.text, tag.start)..tag.start];
        let lead = line.trim_start_matches('\u{feff}');
        lead.trim().is_empty().then(|| tag.start - lead.len())
    }
}

/// The name and the whole of the tag that `line` starts with.
fn opening_tag(line: &str) -> Option<(&str, &str)> {
    let (inside, _) = line.strip_prefix('<')?.split_once('>')?;
    let name = inside.split(char::is_whitespace).next()?;
    let is_opening = is_name(name) && !inside.ends_with('/');
    is_opening.then(|| (name, &line[..inside.len() + "<>".len()]))
}

/// The name and the whole of the tag that `line` ends with.
fn closing_tag(line: &str) -> Option<(&str, &str)> {
    let (before, name) = line.strip_suffix('>')?.rsplit_once("</")?;
    let name = name.trim_end();
    // A pair within one line closes nothing above it.
    let is_closing = is_name(name) && !before.contains(&format!("<{name}>"));
    is_closing.then(|| (name, &line[before.len()..]))
}

fn is_name(name: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | ':');
    name.starts_with(char::is_alphabetic) && name.chars().all(is_part)
}
