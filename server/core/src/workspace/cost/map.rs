//! Where a prompt's tokens go, by import and by section.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::costs::Costs;
use super::loaded::without_comments;
use crate::base::text::{Span, Unit, relative};
use crate::document::Document;
use crate::document::kind::has_imports;
use crate::workspace::Imported;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    File,
    Section,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub kind: PartKind,
    /// A section's title, or a path from the top file's folder.
    pub name: String,
    pub path: Arc<Path>,
    pub identity: Arc<Path>,
    /// From 0.
    pub line: usize,
    /// With those of its children.
    pub tokens: usize,
    /// A file's sections, and then its imports.
    pub children: Vec<Part>,
}

impl Part {
    /// Its largest imports and sections. A lone title stands for the whole file, so its subsections count.
    pub fn largest_parts(&self, most: usize) -> Vec<&Self> {
        let mut parts: Vec<&Self> = self.children_of_kind(PartKind::File).collect();
        let sections: Vec<&Self> = self.children_of_kind(PartKind::Section).collect();
        match sections[..] {
            [title] if !title.children.is_empty() => parts.extend(&title.children),
            _ => parts.extend(sections),
        }
        parts.sort_by_key(|part| Reverse(part.tokens));
        parts.truncate(most);
        parts
    }

    fn children_of_kind(&self, kind: PartKind) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |part| part.kind == kind)
    }
}

impl Costs<'_> {
    /// The parts of `document` as loaded.
    pub fn map(&self, document: &Document) -> Part {
        let mapper = Mapper {
            imports: &self.workspace.imported(document),
            strips_comments: has_imports(&document.path),
            ..Mapper::as_saved(*self, document)
        };
        mapper.file(document, None)
    }

    /// The parts of `document` as saved.
    pub fn map_as_saved(&self, document: &Document) -> Part {
        Mapper::as_saved(*self, document).file(document, None)
    }
}

/// Builds the map of one top file.
struct Mapper<'a> {
    costs: Costs<'a>,
    /// The top file's folder, where the names of files start.
    folder: &'a Path,
    /// Listed by parent, so those of one file stand together.
    imports: &'a [Imported],
    strips_comments: bool,
}

impl<'a> Mapper<'a> {
    fn as_saved(costs: Costs<'a>, top: &'a Document) -> Self {
        Self {
            costs,
            folder: top.path.parent().unwrap_or(&top.path),
            imports: &[],
            strips_comments: false,
        }
    }

    /// `index` is the place of `document` in `imports`, or `None` for the top file.
    fn file(&self, document: &Document, index: Option<usize>) -> Part {
        let mut file = Part {
            kind: PartKind::File,
            name: relative(&document.path, self.folder),
            path: Arc::clone(&document.path),
            identity: Arc::clone(&document.identity),
            line: 0,
            tokens: self.count(document, Span::new(0, document.text.len())),
            children: self.outermost_sections(document),
        };
        let first = self.imports.partition_point(|it| it.parent < index);
        let end = self.imports.partition_point(|it| it.parent <= index);
        for child in first..end {
            let import = self.file(&self.imports[child].document, Some(child));
            file.tokens += import.tokens;
            file.children.push(import);
        }
        file
    }

    fn outermost_sections(&self, document: &Document) -> Vec<Part> {
        let lines = document.line_index(Unit::Byte);
        // Backwards, so that each section finds its subsections already built.
        let mut built: Vec<(usize, Part)> = Vec::new();
        for section in document.sections().iter().rev() {
            let mut children = Vec::new();
            while let Some((_, child)) = built.pop_if(|(depth, _)| *depth > section.depth) {
                children.push(child);
            }
            let part = Part {
                kind: PartKind::Section,
                name: section.title(&document.text),
                path: Arc::clone(&document.path),
                identity: Arc::clone(&document.identity),
                line: lines.line_of(section.span.start),
                tokens: self.count(document, section.span),
                children,
            };
            built.push((section.depth, part));
        }
        built.into_iter().rev().map(|(_, part)| part).collect()
    }

    fn count(&self, document: &Document, span: Span) -> usize {
        if self.strips_comments {
            return self.costs.text(&without_comments(document, span));
        }
        let text = document.slice(span).trim_start_matches('\u{feff}');
        self.costs.text(text)
    }
}

/// The tokens of each file in `maps`, without those of its imports. A file that stands in several is listed once.
pub fn each_file_once<'a>(maps: impl IntoIterator<Item = &'a Part>) -> Vec<usize> {
    let mut tokens_by_file: FxHashMap<&Path, usize> = FxHashMap::default();
    let mut pending: Vec<&Part> = maps.into_iter().collect();
    while let Some(file) = pending.pop() {
        let mut own_tokens = file.tokens;
        for import in file.children_of_kind(PartKind::File) {
            own_tokens -= import.tokens;
            pending.push(import);
        }
        // As an import it has lost its comments, which an agent that reads it directly pays for.
        let known = tokens_by_file.entry(&file.identity).or_default();
        *known = own_tokens.max(*known);
    }
    tokens_by_file.into_values().collect()
}
