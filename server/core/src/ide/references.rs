//! References, highlights and rename: the occurrences that share a definition.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashSet;

use super::cursor;
use crate::base::text::{Edit, UnreadFile, is_capitals, quoted};
use crate::dialect::facts::Occurrence;
use crate::document::Document;
use crate::document::definitions::is_code;
use crate::schema::{Dialect, Entry, Kind, Vocabulary};
use crate::workspace::Workspace;

/// A known code, picked out in some document.
#[derive(Clone, Copy)]
pub struct Picked<'a> {
    pub occurrence: &'a Occurrence,
    entry: &'a Entry,
    document: &'a Document,
}

pub fn pick(document: &Document, offset: usize) -> Option<Picked<'_>> {
    let occurrence = cursor::at(document, offset).code?;
    Some(Picked {
        occurrence,
        entry: occurrence.entry.as_ref()?,
        document,
    })
}

impl Picked<'_> {
    /// The occurrences of the same code in one document, in order.
    pub fn within<'d>(&self, document: &'d Document) -> Vec<&'d Occurrence> {
        // `P1` of one dialect is not `P1` of another.
        let dialect = |code: &Occurrence| {
            self.entry
                .origin
                .is_none()
                .then(|| code.dialect.unwrap_or(Dialect::OF_PROSE))
        };
        let is_same = |code: &&Occurrence| {
            code.entry
                .as_ref()
                .is_some_and(|entry| entry.is(self.entry))
                && dialect(code) == dialect(self.occurrence)
        };
        let mut found: Vec<_> = document.all_codes().filter(is_same).collect();
        found.sort_by_key(|code| code.span);
        found
    }

    /// Visits each file that could hold the code, once: the picked one, and then the others, open or not.
    /// Returns what could not be read.
    pub fn visit(
        &self,
        workspace: &Workspace,
        mut visit: impl FnMut(&Document),
    ) -> Vec<UnreadFile> {
        visit(self.document);
        let folders = match &self.entry.origin {
            Some(origin) => workspace.governed_folders(self.document, &origin.identity),
            None => Vec::from_iter(self.document.context.root.as_deref().map(PathBuf::from)),
        };
        let spellings = self.entry.spellings().chain(self.entry.meaning.split('/'));
        let Ok(spellings) = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .build(spellings)
        else {
            return Vec::new();
        };
        let mut seen = FxHashSet::from_iter([Arc::clone(&self.document.identity)]);
        let mut visit_once = |other: Document| {
            if seen.insert(Arc::clone(&other.identity)) {
                visit(&other);
            }
            ControlFlow::Continue(())
        };
        // The file that declares it may be excluded, or stand outside the folders.
        if let Some(declaring) = self
            .entry
            .origin
            .as_ref()
            .and_then(|origin| workspace.read_document(&origin.path))
        {
            let _ = visit_once(declaring);
        }
        workspace
            .search(
                workspace.shared_and_local_files(&folders),
                |text| spellings.is_match(text),
                visit_once,
            )
            .unread
    }

    /// Why the code cannot be renamed at all.
    pub fn fixed(&self) -> Result<(), String> {
        match self.entry.origin {
            Some(_) if !self.entry.restates() => Ok(()),
            _ => Err(format!(
                "`{}` is built into the protocol and cannot be renamed",
                self.entry.code
            )),
        }
    }

    /// Gives `accept` the edits of each file, and returns what could not be read. After an error, none of them may be made.
    pub fn rename(
        &self,
        workspace: &Workspace,
        name: &str,
        mut accept: impl FnMut(&Document, Vec<Edit>),
    ) -> Result<Vec<UnreadFile>, String> {
        self.fixed()?;
        let name = name.trim().trim_end_matches(':');
        self.verify_shape(name)?;
        let mut outcome = Ok(());
        let unread = self.visit(workspace, |document| {
            // A meaning that is spelled out still finds its code.
            let spelled = self.within(document).into_iter().filter(|code| {
                document
                    .slice(code.span)
                    .eq_ignore_ascii_case(&self.entry.code)
            });
            let edits: Vec<Edit> = spelled.map(|code| Edit::replace(code.span, name)).collect();
            match document
                .scope
                .team_codes()
                .find(|other| other.code.eq_ignore_ascii_case(name) && !other.is(self.entry))
            {
                _ if edits.is_empty() => {}
                Some(other) => {
                    outcome = Err(format!(
                        "`{}` already means {}",
                        other.code,
                        quoted(&other.meaning)
                    ))
                }
                None => accept(document, edits),
            }
        });
        outcome.map(|()| unread)
    }

    /// The new name has to be read as this kind of code in every place, fused forms included.
    fn verify_shape(&self, name: &str) -> Result<(), String> {
        let builtin = Dialect::ALL.into_iter().find_map(|dialect| {
            let mut codes = Vocabulary::of(dialect).codes.entries().iter();
            Some((
                dialect,
                codes.find(|entry| {
                    entry.code.eq_ignore_ascii_case(name)
                        || entry.aliases.iter().any(|alias| alias == name)
                })?,
            ))
        });
        if let Some((dialect, entry)) = builtin {
            return Err(format!(
                "`{name}` is a built-in {} {} ({})",
                dialect.name(),
                entry.kind.noun(Some(dialect)),
                entry.meaning
            ));
        }
        let old = self.entry.code.as_str();
        let (fits, shape) = match self.entry.kind {
            _ if !is_capitals(old) => (
                name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_lowercase()),
                "two or more lower-case letters",
            ),
            Kind::Error if old.starts_with("E-") => (
                is_capitals(name) && name.starts_with("E-"),
                "`E-` and then capitals",
            ),
            _ => {
                let starts_well =
                    name.len() > 1 && name.bytes().take(2).all(|byte| byte.is_ascii_uppercase());
                (
                    starts_well
                        && name
                            .bytes()
                            .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()),
                    "two or more capitals, and then perhaps digits",
                )
            }
        };
        if fits && is_code(name, self.entry.kind) {
            Ok(())
        } else {
            Err(format!("{} cannot be this code; use {shape}", quoted(name)))
        }
    }
}
