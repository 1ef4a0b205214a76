//! Walks through a file and collects its definitions.

use std::path::Path;
use std::sync::Arc;

use super::candidate::Candidate;
use super::table::{self, Columns};
use super::{kinds, line};
use crate::base::markdown::Heading;
use crate::base::text::Span;
use crate::dialect::facts::Message;
use crate::document::regions::{Content, Region};
use crate::schema::{Dialect, Dictionary, Entry, Kind, Origin, Vocabulary};

/// A quick test: every definition has an `=` or stands in a table.
fn may_be_in(text: &str) -> bool {
    memchr::memchr2(b'=', b'|', text.as_bytes()).is_some()
}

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
        comment_kind: None,
        entries: Vec::new(),
    };
    for region in regions {
        if region.content != Content::Json && may_be_in(region.span(text).slice(text)) {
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
    /// The kind that a `#` comment higher up in this region names.
    comment_kind: Option<Kind>,
    entries: Vec<Arc<Entry>>,
}

impl Collector<'_> {
    fn read_region(&mut self, region: &Region) {
        self.comment_kind = None;
        let mut open_table: Option<Columns> = None;
        for (index, line) in region.lines.iter().enumerate() {
            // Most lines are plain prose, which can only end a table.
            if region.content == Content::Prose && open_table.is_none() && !may_be_in(line) {
                continue;
            }
            let line = line.trim();
            let span = Span::of(self.text, line);
            self.advance_to(span.start);
            if self.is_in_message(span) {
                continue;
            }
            if line.starts_with('#') && region.content != Content::Prose {
                self.comment_kind = kinds::named_in(line).or(self.comment_kind);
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
            } else {
                self.add_all(line::candidates(line));
            }
        }
    }

    fn advance_to(&mut self, offset: usize) {
        while let [heading, rest @ ..] = self.headings_ahead
            && heading.line.start <= offset
        {
            let enclosing = &mut self.enclosing_headings;
            enclosing.retain(|outer| outer.level < heading.level);
            enclosing.push(heading);
            self.headings_ahead = rest;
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

    /// The kind that the nearest comment or heading names.
    fn section_kind(&self) -> Option<Kind> {
        if self.comment_kind.is_some() {
            return self.comment_kind;
        }
        let mut innermost_first = self.enclosing_headings.iter().rev();
        innermost_first.find_map(|heading| kinds::named_in(heading.title.slice(self.text)))
    }

    fn add_all(&mut self, candidates: Vec<Candidate>) {
        for mut candidate in candidates {
            if candidate.kind.is_none() {
                candidate.kind = self.section_kind();
            }
            if let Some(kind) = candidate.defined_kind() {
                self.entries.push(Arc::new(self.entry(&candidate, kind)));
            }
        }
    }

    fn entry(&self, candidate: &Candidate, kind: Kind) -> Entry {
        let heading = self.enclosing_headings.last();
        let origin = Origin {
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
