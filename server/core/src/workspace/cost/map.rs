//! Where a prompt's tokens go, by import and by section.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Costs, sections, without_comments};
use crate::base::markdown::plain_text;
use crate::base::text::relative;
use crate::base::text::{Span, Unit};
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
    /// A heading, or a path from the top file's folder.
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

impl Costs<'_> {
    /// The parts of `document` as loaded.
    pub fn map(&self, document: &Document) -> Part {
        let folder = document.path.parent().unwrap_or(&document.path);
        self.with_imports(
            document,
            None,
            &self.workspace.imported(document),
            has_imports(&document.path),
            folder,
        )
    }

    /// The parts of `document` as saved.
    pub fn map_as_saved(&self, document: &Document) -> Part {
        self.with_imports(
            document,
            None,
            &[],
            false,
            document.path.parent().unwrap_or(&document.path),
        )
    }

    fn with_imports(
        &self,
        document: &Document,
        index: Option<usize>,
        all: &[Imported],
        strips: bool,
        folder: &Path,
    ) -> Part {
        let count = |span: Span| {
            if strips {
                self.text(&without_comments(document, span))
            } else {
                self.text(span.slice(&document.text).trim_start_matches('\u{feff}'))
            }
        };
        let lines = document.line_index(Unit::Byte);
        let part = |kind, name, span: Span| Part {
            kind,
            name,
            path: Arc::clone(&document.path),
            identity: Arc::clone(&document.identity),
            line: lines.line_of(span.start),
            tokens: count(span),
            children: Vec::new(),
        };
        let mut file = part(
            PartKind::File,
            relative(&document.path, folder),
            Span::new(0, document.text.len()),
        );
        // Backwards, so that each section finds its subsections already built.
        let mut built: Vec<(usize, Part)> = Vec::new();
        for (heading, span) in document
            .outline
            .headings
            .iter()
            .zip(sections(document))
            .rev()
        {
            let mut section = part(
                PartKind::Section,
                plain_text(document.slice(heading.title)),
                span,
            );
            section.children.extend(
                std::iter::from_fn(|| built.pop_if(|(level, _)| *level > heading.level))
                    .map(|(_, child)| child),
            );
            built.push((heading.level, section));
        }
        file.children
            .extend(built.into_iter().rev().map(|(_, section)| section));
        // Imports are listed by parent, so those of one file stand together.
        let first = all.partition_point(|import| import.parent < index);
        for (child, import) in all
            .iter()
            .enumerate()
            .skip(first)
            .take_while(|(_, import)| import.parent == index)
        {
            let imported = self.with_imports(&import.document, Some(child), all, strips, folder);
            file.tokens += imported.tokens;
            file.children.push(imported);
        }
        file
    }
}

/// The tokens of each file in `maps`, without those of its imports. A file that stands in several is listed once.
pub fn each_file_once<'a>(maps: impl IntoIterator<Item = &'a Part>) -> Vec<usize> {
    let mut files: FxHashMap<&Path, usize> = FxHashMap::default();
    let mut pending: Vec<&Part> = maps.into_iter().collect();
    while let Some(file) = pending.pop() {
        let imports = || {
            file.children
                .iter()
                .filter(|part| part.kind == PartKind::File)
        };
        let own = file.tokens - imports().map(|import| import.tokens).sum::<usize>();
        // As an import it has lost its comments, which an agent that reads it directly pays for.
        files
            .entry(&file.identity)
            .and_modify(|known| *known = own.max(*known))
            .or_insert(own);
        pending.extend(imports());
    }
    files.into_values().collect()
}

impl Part {
    /// Its largest imports and sections. A lone title stands for the whole file, so its subsections count.
    pub fn largest_parts(&self, most: usize) -> Vec<&Self> {
        let (sections, mut parts): (Vec<&Self>, Vec<&Self>) = self
            .children
            .iter()
            .partition(|part| part.kind == PartKind::Section);
        match sections[..] {
            [title] if !title.children.is_empty() => parts.extend(&title.children),
            _ => parts.extend(sections),
        }
        parts.sort_by_key(|part| std::cmp::Reverse(part.tokens));
        parts.truncate(most);
        parts
    }
}
