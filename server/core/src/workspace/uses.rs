//! Where a project declares its codes, and where it uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use aho_corasick::AhoCorasick;

use super::Workspace;
use crate::base::text::Span;
use crate::dialect::facts::Usage;
use crate::document::Document;
use crate::schema::Kind;

/// The first file that declares each code, by its kind and its spelling in capitals.
pub type Declarations = BTreeMap<(Kind, String), (Arc<Path>, Span)>;

/// The declarations that one document lacks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declared(Declarations);

impl Declared {
    pub fn file(&self, kind: Kind, code: &str) -> Option<&(Arc<Path>, Span)> {
        self.0.get(&(kind, code.to_uppercase()))
    }
}

impl Workspace {
    /// The codes that `document` declares and that no file uses, sorted.
    pub fn unused_codes(&self, document: &Document) -> Vec<(Kind, String)> {
        let declared = document
            .definitions
            .entries()
            .iter()
            .filter(|entry| !entry.restates());
        let mut unused: BTreeSet<(Kind, String)> = declared
            .map(|entry| (entry.kind, entry.code.clone()))
            .collect();
        strike_uses(&mut unused, document, document);
        if unused.is_empty() {
            return Vec::new();
        }
        let codes = unused.iter().map(|(_, code)| code);
        let Ok(any_code) = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .build(codes)
        else {
            return Vec::new();
        };
        let files = self.shared_files(&self.governed_folders(document, &document.identity));
        let searched = self.search(
            files,
            |text| any_code.is_match(text),
            |other| {
                if other.identity != document.identity {
                    strike_uses(&mut unused, document, &other);
                }
                if unused.is_empty() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        if searched.gap.is_some() {
            Vec::new()
        } else {
            unused.into_iter().collect()
        }
    }

    /// The undeclared codes of `document` that a file which it does not see declares.
    pub fn declared_elsewhere(&self, document: &Document) -> Declared {
        let undeclared = document.undeclared_codes();
        let Some(root) = document
            .context
            .root
            .as_deref()
            .filter(|_| !undeclared.is_empty())
        else {
            return Declared::default();
        };
        let all = self
            .declared
            .get_or_search(root, || self.declarations_under(root));
        let found = undeclared.iter().filter_map(|code| all.get_key_value(code));
        let in_other_files =
            found.filter(|(_, (path, _))| *self.files.identity(path) != *document.identity);
        Declared(
            in_other_files
                .map(|(code, path)| (code.clone(), path.clone()))
                .collect(),
        )
    }

    fn declarations_under(&self, root: &Path) -> Declarations {
        let mut declarations = Declarations::new();
        self.search(
            self.shared_files(&[root]),
            crate::document::definitions::may_be_in,
            |document| {
                for entry in document.definitions.entries() {
                    declarations
                        .entry((entry.kind, entry.code.to_uppercase()))
                        .or_insert((
                            Arc::clone(&document.path),
                            entry.origin.as_ref().map(|it| it.span).unwrap_or_default(),
                        ));
                }
                ControlFlow::Continue(())
            },
        );
        declarations
    }
}

/// Takes the codes of `declaring` that `user` uses out of `unused`.
fn strike_uses(unused: &mut BTreeSet<(Kind, String)>, declaring: &Document, user: &Document) {
    let uses = user
        .all_codes()
        .filter(|code| code.usage != Usage::Definition);
    for entry in uses.filter_map(|code| code.entry.as_ref()) {
        if entry
            .origin
            .as_ref()
            .is_some_and(|origin| origin.identity == declaring.identity)
        {
            unused.remove(&(entry.kind, entry.code.clone()));
        }
    }
}
