//! Walks through a file and collects its definitions.

use std::path::Path;
use std::sync::Arc;

use super::candidate::Candidate;
use super::table::{self, Columns};
use super::{inline, kinds, line, listed};
use crate::base::markdown::{Heading, strip_list_marker};
use crate::base::text::Span;
use crate::dialect::facts::Message;
use crate::document::regions::{Content, Region};
use crate::schema::{Dialect, Dictionary, Entry, Kind, Origin, Vocabulary};

pub(crate) fn read(
    path: &Arc<Path>,
    identity: &Arc<Path>,
    text: &str,
    regions: &[Region],
    headings: &[Heading],
    messages: &[Message],
) -> Dictionary {
    let mut collector = Collector {
        path,
        identity,
        text,
        headings_ahead: headings,
        messages_ahead: messages,
        enclosing_headings: Vec::new(),
        heading_lists: None,
        title: None,
        comment_kind: None,
        entries: Vec::new(),
    };
    for region in regions {
        if region.content != Content::Json {
            collector.read_region(region);
        }
    }
    collector.entries.into_iter().collect()
}

struct Collector<'a> {
    path: &'a Arc<Path>,
    identity: &'a Arc<Path>,
    text: &'a str,
    headings_ahead: &'a [Heading],
    /// The messages that do not end above the current line.
    messages_ahead: &'a [Message],
    /// Outermost first.
    enclosing_headings: Vec<&'a Heading>,
    /// The kind that the nearest heading lists.
    heading_lists: Option<Kind>,
    title: Option<Title>,
    /// The kind that a `#` comment higher up in this region names.
    comment_kind: Option<Kind>,
    entries: Vec<Arc<Entry>>,
}

/// A bold title or a comment that lists a kind.
#[derive(Clone, Copy)]
struct Title {
    kind: Kind,
    has_definitions: bool,
}

impl Title {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            has_definitions: false,
        }
    }
}

impl Collector<'_> {
    fn read_region(&mut self, region: &Region) {
        self.comment_kind = None;
        let is_prose = region.content == Content::Prose;
        let mut open_table: Option<Columns> = None;
        for (index, written) in region.lines.iter().enumerate() {
            let span = Span::of(self.text, written);
            self.advance_to(span.start);
            if self.is_in_message(span) {
                self.title = None;
                continue;
            }
            let line = written.trim();
            if line.starts_with('#') && !is_prose {
                self.comment_kind = kinds::named_in(line).or(self.comment_kind);
                self.title = kinds::listed_under(line).map(Title::new);
                continue;
            }
            if open_table.is_some() && !line.contains('|') {
                open_table = None;
            }

            if let Some(columns) = &open_table {
                self.add_all(columns.candidates(line));
            } else if index > 0 && table::is_delimiter(line) {
                let header = region.lines[index - 1];
                open_table = Some(Columns::from_header(header, self.section_kind()));
            } else if let Some(title) = kinds::title(line) {
                self.title = kinds::listed_under(title).map(Title::new);
            } else if !line.is_empty() {
                self.read_line(line, region.content);
            }
        }
        self.title.take_if(|_| !is_prose);
    }

    fn read_line(&mut self, line: &str, content: Content) {
        // A fence under a heading more likely holds a template, whose fields look the same.
        let heading_kind = self.heading_lists.filter(|_| content == Content::Prose);
        let listed_kind = self.title.map(|title| title.kind).or(heading_kind);
        let count = self.entries.len();
        if line.contains('=') {
            self.add_all(line::candidates(line));
        }
        if self.entries.len() == count {
            let is_in_list = self.is_in_list(line);
            self.add_all(listed_kind.and_then(|kind| listed::candidate(line, kind, is_in_list)));
        }
        if self.entries.len() == count && line.contains('=') {
            self.add_all(inline::candidates(line, listed_kind.is_some()));
        }

        // Nothing closes a title, so it holds until other text follows its definitions.
        let is_other_text = self.entries.len() == count && !self.is_in_list(line);
        self.title
            .take_if(|title| title.has_definitions && is_other_text);
    }

    /// An item, or a later line of one.
    fn is_in_list(&self, line: &str) -> bool {
        let before = &self.text[..Span::of(self.text, line).start];
        let is_indented = before.ends_with(|c: char| c.is_whitespace() && c != '\n' && c != '\r');
        strip_list_marker(line).is_some() || is_indented
    }

    fn advance_to(&mut self, offset: usize) {
        while let [heading, rest @ ..] = self.headings_ahead
            && heading.line.start <= offset
        {
            let enclosing = &mut self.enclosing_headings;
            enclosing.retain(|outer| outer.level < heading.level);
            enclosing.push(heading);
            self.headings_ahead = rest;
            self.heading_lists = kinds::listed_under(heading.title.slice(self.text));
            self.title = None;
        }
        while let [message, rest @ ..] = self.messages_ahead
            && message.span.end < offset
        {
            self.messages_ahead = rest;
        }
    }

    fn is_in_message(&self, line: Span) -> bool {
        let next = self.messages_ahead.first();
        next.is_some_and(|message| message.span.start < line.end)
    }

    /// The kind that the nearest title, comment or heading names.
    fn section_kind(&self) -> Option<Kind> {
        if let Some(kind) = self.title.map(|title| title.kind).or(self.comment_kind) {
            return Some(kind);
        }
        let mut innermost_first = self.enclosing_headings.iter().rev();
        innermost_first.find_map(|heading| kinds::named_in(heading.title.slice(self.text)))
    }

    fn add_all<'c>(&mut self, candidates: impl IntoIterator<Item = Candidate<'c>>) {
        for mut candidate in candidates {
            if candidate.kind.is_none() {
                candidate.kind = self.section_kind();
            }
            if let Some(kind) = candidate.defined_kind() {
                self.entries.push(Arc::new(self.entry(&candidate, kind)));
                self.title
                    .iter_mut()
                    .for_each(|title| title.has_definitions = true);
            }
        }
    }

    fn entry(&self, candidate: &Candidate, kind: Kind) -> Entry {
        let heading = self.enclosing_headings.last();
        let origin = Origin {
            is_of_format: false,
            path: Arc::clone(self.path),
            identity: Arc::clone(self.identity),
            span: Span::of(self.text, candidate.code),
            meaning: Span::of(self.text, candidate.meaning),
            section: heading.map_or(0, |heading| heading.line.end),
            restates: restates_builtin(candidate.code, kind),
        };
        Entry {
            code: candidate.code.into(),
            meaning: candidate.meaning.replace('`', "").replace("\\|", "|"),
            kind,
            origin: Some(origin),
            ..Entry::default()
        }
    }
}

fn restates_builtin(code: &str, kind: Kind) -> bool {
    let mut builtins = Dialect::ALL
        .into_iter()
        .flat_map(|dialect| Vocabulary::of(dialect).codes.spelled(code));
    builtins.any(|builtin| match builtin.kind {
        Kind::Priority => true,
        Kind::Domain | Kind::Role | Kind::Field => builtin.kind == kind,
        // A heading such as "Severity" has no kind word, so the codes under it read as entities.
        _ => builtin.kind == kind || kind == Kind::Entity,
    })
}
