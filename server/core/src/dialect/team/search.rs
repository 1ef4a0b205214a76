//! Finds the messages of teams' formats in some lines, and the format that fits each best.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::lexer::{self, Kind};
use super::line::{self, Line, Setting};
use super::stretches::{self, candidates, known_keys, opened_by};
use super::tree::{Item, Standing, Tree};
use super::{fences, fields, grammar, lower, placement};
use crate::base::text::Span;
use crate::dialect::facts::Place;
use crate::dialect::parse::{Expected, boxed};
use crate::dialect::tokens::Tokens;
use crate::dialect::{Lowering, TextRange};
use crate::schema::{Dialect, Format, Formats};

/// Consecutive lines that may hold messages.
pub struct Finder<'a, 't> {
    text: &'a str,
    written: &'t [&'a str],
    lines: Vec<Line<'a>>,
}

/// A message that has no facts yet.
pub struct Found {
    tree: Tree,
    lines: Vec<Span>,
    errors: Vec<(Expected, TextRange)>,
}

/// The greater, the likelier it is that a message was meant to be in this format.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_sound: bool,
    has_opening_marker: bool,
    parts: usize,
    faults: Reverse<usize>,
}

impl<'a, 't> Finder<'a, 't> {
    /// `written` are slices of `text`.
    pub fn new(text: &'a str, written: &'t [&'a str]) -> Self {
        let lines = line::lines(written);
        Self {
            text,
            written,
            lines,
        }
    }

    /// Leaves out the lines for which `is_taken` holds, such as those of other messages.
    #[must_use]
    pub fn without(mut self, is_taken: impl Fn(Span) -> bool) -> Self {
        for line in &mut self.lines {
            if is_taken(Span::of(self.text, line.written)) {
                line.setting = Setting::Border;
            }
        }
        self
    }

    /// The formats whose opening marker stands on `line`.
    pub fn opened_by<'f>(line: &str, formats: &'f Formats) -> &'f [Arc<Format>] {
        let lines = line::lines(&[line]);
        lines.first().map_or(&[], |line| opened_by(line, formats))
    }

    /// The examples in a fence, of which the first is in one of the `expected` formats. Markers
    /// alone are a list of them, from which nothing is missing.
    pub fn examples(mut self, expected: &[Arc<Format>], formats: &Formats) -> Vec<Found> {
        fences::mark_all_as_code(&mut self.lines);
        let is_marker = |line: &Line| !opened_by(line, formats).is_empty();
        let standing = if self.lines.len() > 1 && self.lines.iter().all(is_marker) {
            Standing::Excerpt
        } else {
            Standing::Example
        };
        let mut found = Vec::new();
        for range in stretches::of(&self.lines, formats) {
            let mut candidates = candidates(&self.lines[range.clone()], formats);
            let is_alike = |format: &Arc<Format>| expected.iter().any(|it| it.name == format.name);
            if range.start == 0 || candidates.iter().any(is_alike) {
                candidates = expected.to_vec();
            }
            found.extend(self.best(range, &candidates, standing));
        }
        found
    }

    /// All the lines as one message that was really sent. `None` if they have no part of any candidate.
    pub fn due(mut self, candidates: &[Arc<Format>]) -> Option<Found> {
        self.sort_fences(&candidates.iter().cloned().collect(), true);
        self.best(0..self.lines.len(), candidates, Standing::Live)
    }

    /// The messages wherever an opening marker or two keys stand. Unless they are live, they may
    /// only be described, so that only their values are checked.
    pub fn anywhere(mut self, formats: &Formats, is_live: bool) -> Vec<Found> {
        self.sort_fences(formats, false);
        let standing = if is_live {
            Standing::Live
        } else {
            Standing::Excerpt
        };
        let stretches = stretches::of(&self.lines, formats);
        let read = |range: Range<usize>| {
            let candidates = candidates(&self.lines[range.clone()], formats);
            self.best(range, &candidates, standing)
        };
        stretches.into_iter().filter_map(read).collect()
    }

    /// A fence holds a message if it says so, looks like one, or has a key that the rest lacks.
    /// Unless one `is_due`, a fence of another language holds none.
    fn sort_fences(&mut self, formats: &Formats, is_due: bool) {
        let fences = fences::fences(&self.lines);
        if fences.is_empty() {
            return;
        }
        let mut keys_outside = FxHashSet::default();
        let mut start = 0;
        for fence in &fences {
            keys_outside.extend(known_keys(&self.lines[start..fence.inside.start], formats));
            start = fence.inside.end;
        }
        keys_outside.extend(known_keys(&self.lines[start..], formats));

        for fence in &fences {
            let inside = &self.lines[fence.inside.clone()];
            let is_plain = matches!(fence.label, "" | "text" | "markdown" | "md" | "xml");
            let holds_message = !formats.named(fence.label).is_empty()
                || ((is_plain || is_due) && !candidates(inside, formats).is_empty())
                || (is_plain && !known_keys(inside, formats).is_subset(&keys_outside));
            if holds_message {
                fence.mark_as_message(&mut self.lines);
            } else {
                fence.mark_as_code(&mut self.lines);
            }
        }
    }

    fn best(
        &self,
        range: Range<usize>,
        candidates: &[Arc<Format>],
        standing: Standing,
    ) -> Option<Found> {
        let in_markdown = candidates.iter().filter(|it| it.dialect == Dialect::Team);
        let read = |format| self.read(&self.lines[range.clone()], format, standing);
        // Of equals the last is taken, and the nearest format comes first.
        let readings = in_markdown.rev().filter_map(read);
        readings.max_by_key(|found| found.fit(self.text))
    }

    fn read(&self, lines: &[Line<'a>], format: &Arc<Format>, standing: Standing) -> Option<Found> {
        let mut tokens = Tokens::<Kind>::new(self.text);
        let placed = placement::place(lines, format);
        let (first, last) = lexer::lex(&placed, self.written, format, &mut tokens)?;
        let mut items = Vec::new();
        let mut errors = Vec::new();
        grammar::parse(&tokens.list, |item| {
            errors.extend(item.errors());
            items.extend(item.tree.into_iter().flatten());
        });

        let span_of = |line: &&str| Span::of(self.text, line.trim_end());
        let mut lines: Vec<Span> = self.written[first..=last].iter().map(span_of).collect();
        lines[0] = lines[0].trim(self.text);
        let tree = Tree {
            format: Arc::clone(format),
            items: boxed(items),
            standing,
        };
        Some(Found {
            tree,
            lines,
            errors,
        })
    }
}

impl Found {
    pub fn span(&self) -> Span {
        self.lines[0].to(self.lines[self.lines.len() - 1])
    }

    pub fn lower(self, out: &mut Lowering) {
        out.dialect = Dialect::Team;
        out.place = Place::Plain;
        out.is_live = self.tree.is_live();
        for (expected, range) in self.errors {
            out.report_at(expected, range);
        }
        lower::message(&self.tree, out);
        let head = self.lines[0];
        out.add_message(self.lines, head, self.tree);
    }

    fn fit(&self, text: &str) -> Fit {
        let (tree, format) = (&self.tree, &self.tree.format);
        let fields = fields::of(tree, text, self.lines[0], self.span());
        let mut parts = 0;
        let mut faults = tree.readings(text).filter(|(.., it)| it.is_wrong()).count();
        for part in format.parts.all() {
            let mut given = fields.given.iter();
            if given.any(|field| field.name == part.entry.code && !field.empty) {
                parts += 1;
            } else if part.need.applies(|key| fields.value_of(key)) {
                faults += 1;
            }
        }
        let is_opening = |item: &Item| match (item, format.opening_marker()) {
            (Item::Marker(position, _), Some(opening)) => {
                Arc::ptr_eq(tree.part(*position), opening)
            }
            _ => false,
        };
        Fit {
            is_sound: faults == 0,
            has_opening_marker: tree.items.iter().any(is_opening),
            parts,
            faults: Reverse(faults),
        }
    }
}
