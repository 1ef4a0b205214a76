//! Where a prompt's tokens go, by import and by section.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::costs::Costs;
use crate::base::text::{Span, Unit, relative};
use crate::document::Document;
use crate::workspace::agents::Form;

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

    /// The sections of a file with no imports. Those under a lone title take its place.
    pub fn main_sections(&self) -> &[Self] {
        match &self.children[..] {
            [title] => &title.children,
            sections => sections,
        }
    }

    /// `imports` come last first.
    fn add_imports(&mut self, imports: Vec<Self>) {
        self.tokens += imports.iter().map(|import| import.tokens).sum::<usize>();
        self.children.extend(imports.into_iter().rev());
    }

    fn children_of_kind(&self, kind: PartKind) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |part| part.kind == kind)
    }
}

impl Costs<'_> {
    /// The parts of `document` as loaded.
    pub fn map(&self, document: &Document) -> Part {
        let mapper = Mapper::new(*self, document, self.workspace.form_of(document));
        let mut top = mapper.file(document, 1);
        let imports = self.workspace.imported(document);
        let mut parts: Vec<Part> = imports
            .iter()
            .map(|it| mapper.file(&it.document, it.copies))
            .collect();
        let mut children: Vec<Vec<Part>> = vec![Vec::new(); parts.len()];
        let mut of_top = Vec::new();
        // Backwards, since a file stands before all that it imports.
        for import in imports.iter().rev() {
            let (Some(mut part), Some(own)) = (parts.pop(), children.pop()) else {
                break;
            };
            part.add_imports(own);
            import
                .parent
                .map_or(&mut of_top, |parent| &mut children[parent])
                .push(part);
        }
        top.add_imports(of_top);
        top
    }

    /// The parts of `document` without its imports.
    pub fn map_alone(&self, document: &Document, form: Form) -> Part {
        Mapper::new(*self, document, form).file(document, 1)
    }
}

/// Builds the map of one top file.
struct Mapper<'a> {
    costs: Costs<'a>,
    /// The top file's folder, where the names of files start.
    folder: &'a Path,
    form: Form,
}

impl<'a> Mapper<'a> {
    fn new(costs: Costs<'a>, top: &'a Document, form: Form) -> Self {
        let folder = top.path.parent().unwrap_or(&top.path);
        Self {
            costs,
            folder,
            form,
        }
    }

    fn file(&self, document: &Document, copies: usize) -> Part {
        Part {
            kind: PartKind::File,
            name: relative(&document.path, self.folder),
            path: Arc::clone(&document.path),
            identity: Arc::clone(&document.identity),
            line: 0,
            tokens: self.count(document, Span::new(0, document.text.len())) * copies,
            children: self.outermost_sections(document),
        }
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
        self.costs.text(&self.form.part(document, span))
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
