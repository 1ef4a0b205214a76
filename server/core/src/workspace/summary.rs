//! What other files need to know about one file. It is small, so that of every file can be kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::text::{LineIndex, Span, Unit};
use crate::dialect::facts::{Target, Usage};
use crate::document::Document;
use crate::schema::{Dialect, Entry, Format};

#[derive(Debug)]
pub struct Summary {
    pub path: Arc<Path>,
    pub identity: Arc<Path>,
    pub is_presumed_prompt: bool,
    /// The codes that it declares, each with the place of its code and meaning.
    pub definitions: Vec<(Arc<Entry>, LineSpan)>,
    pub formats: Vec<Arc<Format>>,
    /// The known codes in it, in the order of their first place.
    pub codes: Vec<CodeUse>,
    /// The built-in ones that it holds messages or templates in.
    pub dialects: Vec<Dialect>,
    /// The ids of its messages, which a reply in another file may name.
    pub message_ids: Vec<(Box<str>, Span)>,
    /// Where its `@paths` lead. They are imports only if an agent follows them.
    pub imports: Vec<PathBuf>,
}

/// The places where one code stands in one way.
#[derive(Debug)]
pub struct CodeUse {
    pub entry: Arc<Entry>,
    /// `None` in prose and in definitions.
    pub dialect: Option<Dialect>,
    pub is_definition: bool,
    pub places: Vec<LineSpan>,
}

/// A part of one line, so that an editor can show it without the file being read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineSpan {
    /// All three start at 0.
    pub line: u32,
    pub start: u32,
    pub end: u32,
}

impl Summary {
    /// All of it but the imports. Columns count `unit`.
    pub(super) fn new(document: &Document, unit: Unit) -> Self {
        let mut places = Places {
            document,
            unit,
            lines: None,
        };
        let mut dialects: Vec<Dialect> = document
            .facts
            .messages
            .iter()
            .map(|it| it.dialect)
            .chain(document.formats().map(|it| it.dialect))
            .filter(|dialect| *dialect != Dialect::Team)
            .collect();
        dialects.sort();
        dialects.dedup();
        dialects.shrink_to_fit();
        let ids = document
            .facts
            .links
            .iter()
            .filter(|link| matches!(link.target, Target::Id));
        Self {
            path: Arc::clone(&document.path),
            identity: Arc::clone(&document.identity),
            is_presumed_prompt: document.is_presumed_prompt,
            definitions: definitions(document, &mut places),
            formats: document.formats().cloned().collect(),
            codes: codes(document, &mut places),
            dialects,
            message_ids: ids
                .map(|link| (document.slice(link.span).into(), link.span))
                .collect(),
            imports: Vec::new(),
        }
    }

    /// The codes that it uses, and not only declares.
    pub fn uses(&self) -> impl Iterator<Item = &CodeUse> {
        self.codes.iter().filter(|code| !code.is_definition)
    }

    /// Whether both declare and use the same codes, wherever those stand.
    pub fn has_same_codes(&self, other: &Self) -> bool {
        let is_same = |a: &CodeUse, b: &CodeUse| {
            a.entry.is(&b.entry)
                && a.entry.meaning == b.entry.meaning
                && (a.dialect, a.is_definition) == (b.dialect, b.is_definition)
        };
        let mut formats = self.formats.iter().zip(&other.formats);
        self.dialects == other.dialects
            && self.formats.len() == other.formats.len()
            && formats.all(|(a, b)| a.is_like(b))
            && self.codes.len() == other.codes.len()
            && self
                .codes
                .iter()
                .zip(&other.codes)
                .all(|(a, b)| is_same(a, b))
    }
}

fn definitions(document: &Document, places: &mut Places) -> Vec<(Arc<Entry>, LineSpan)> {
    let mut definitions = Vec::new();
    for entry in document.definitions.entries() {
        let Some(origin) = &entry.origin else {
            continue;
        };
        // In a table, the meaning may stand before the code.
        let first = origin.span.min(origin.meaning);
        let last = origin.span.max(origin.meaning);
        definitions.push((Arc::clone(entry), places.of(first.to(last))));
    }
    let in_templates = document.templates.iter().flat_map(|it| &it.codes);
    for code in in_templates.filter(|code| code.usage == Usage::Definition) {
        if let Some(entry) = &code.entry {
            definitions.push((Arc::clone(entry), places.of(code.span)));
        }
    }
    definitions
}

fn codes(document: &Document, places: &mut Places) -> Vec<CodeUse> {
    let mut codes: Vec<CodeUse> = Vec::new();
    let mut positions = FxHashMap::default();
    document.each_code(|code| {
        let Some(entry) = &code.entry else { return };
        let is_definition = code.usage == Usage::Definition;
        let key = (Arc::as_ptr(entry), code.dialect, is_definition);
        let position = *positions.entry(key).or_insert(codes.len());
        if position == codes.len() {
            let places = Vec::with_capacity(1);
            codes.push(CodeUse {
                entry: Arc::clone(entry),
                dialect: code.dialect,
                is_definition,
                places,
            });
        }
        codes[position].places.push(places.of(code.span));
    });
    codes.shrink_to_fit();
    codes
}

struct Places<'a> {
    document: &'a Document,
    unit: Unit,
    /// Most files have no code, and need none.
    lines: Option<LineIndex>,
}

impl Places<'_> {
    fn of(&mut self, span: Span) -> LineSpan {
        let lines = self
            .lines
            .get_or_insert_with(|| self.document.line_index(self.unit));
        let start = lines.position(&self.document.text, span.start);
        let end = lines.position(&self.document.text, span.end);
        let narrow = |number: usize| u32::try_from(number).unwrap_or(u32::MAX);
        LineSpan {
            line: narrow(start.line),
            start: narrow(start.column),
            end: narrow(end.column),
        }
    }
}
