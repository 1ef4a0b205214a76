//! References and highlights: the occurrences that share a definition.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cursor;
use crate::base::Cancelled;
use crate::base::text::UnreadFile;
use crate::dialect::facts::Occurrence;
use crate::document::Document;
use crate::schema::{Dialect, Entry};
use crate::workspace::{LineSpan, Summary, Workspace};

/// A known code under the cursor.
#[derive(Clone, Copy)]
pub struct CodeAtCursor<'a> {
    pub occurrence: &'a Occurrence,
    pub(super) entry: &'a Entry,
    pub(super) document: &'a Document,
}

pub struct References {
    /// The cursor's file, then the one that declares the code, and then the others, open or not.
    pub files: Vec<FileReferences>,
    /// What could not be read, and may hold more.
    pub unread: Vec<UnreadFile>,
}

pub struct FileReferences {
    pub path: Arc<Path>,
    pub identity: Arc<Path>,
    /// In the order of the text.
    pub places: Vec<Reference>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    pub place: LineSpan,
    pub is_definition: bool,
}

pub fn code_at(document: &Document, offset: usize) -> Option<CodeAtCursor<'_>> {
    let occurrence = cursor::at(document, offset).code?;
    Some(CodeAtCursor {
        occurrence,
        entry: occurrence.entry.as_ref()?,
        document,
    })
}

impl CodeAtCursor<'_> {
    /// The occurrences of the same code in one document, in order.
    pub fn within<'d>(&self, document: &'d Document) -> Vec<&'d Occurrence> {
        let is_same = |code: &&Occurrence| {
            code.entry
                .as_ref()
                .is_some_and(|entry| self.is(entry, code.dialect))
        };
        let mut found: Vec<_> = document.all_codes().filter(is_same).collect();
        found.sort_by_key(|code| code.span);
        found
    }

    pub fn references(&self, workspace: &Workspace) -> Result<References, Cancelled> {
        let index = workspace.index_with_local(&self.folders(workspace)?)?;
        let mut leading = vec![workspace.summary(self.document)];
        // The file that declares it may be excluded, or stand outside the folders.
        if let Some(origin) = &self.entry.origin
            && origin.identity != self.document.identity
            && let Ok(declaring) = workspace.read_document(&origin.path)
        {
            leading.push(workspace.summary(&declaring));
        }

        let is_new = |summary: &&Summary| leading.iter().all(|it| it.identity != summary.identity);
        let mut files: Vec<FileReferences> =
            leading.iter().filter_map(|it| self.places_in(it)).collect();
        let using = index
            .summaries()
            .filter(|summary| !summary.codes.is_empty());
        files.extend(using.filter(is_new).filter_map(|it| self.places_in(it)));
        Ok(References {
            files,
            unread: index.unread.clone(),
        })
    }

    /// Those whose files see the code.
    fn folders(&self, workspace: &Workspace) -> Result<Vec<PathBuf>, Cancelled> {
        match &self.entry.origin {
            Some(origin) if !origin.is_of_format => {
                workspace.governed_folders(self.document, &origin.identity)
            }
            _ => Ok(self
                .document
                .context
                .root
                .iter()
                .map(|root| root.to_path_buf())
                .collect()),
        }
    }

    fn places_in(&self, summary: &Summary) -> Option<FileReferences> {
        let mut places = Vec::new();
        for code in summary
            .codes
            .iter()
            .filter(|code| self.is(&code.entry, code.dialect))
        {
            let is_definition = code.is_definition;
            places.extend(code.places.iter().map(|&place| Reference {
                place,
                is_definition,
            }));
        }
        places.sort();
        if places.is_empty() {
            return None;
        }
        Some(FileReferences {
            path: Arc::clone(&summary.path),
            identity: Arc::clone(&summary.identity),
            places,
        })
    }

    /// A team's code serves every dialect, but `P1` of one dialect is not `P1` of another.
    fn is(&self, entry: &Entry, dialect: Option<Dialect>) -> bool {
        let or_prose = |dialect: Option<Dialect>| dialect.unwrap_or(Dialect::OF_PROSE);
        entry.is(self.entry)
            && (entry.origin.is_some() || or_prose(dialect) == or_prose(self.occurrence.dialect))
    }
}
