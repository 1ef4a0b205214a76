//! Follows imports depth first, in the order of the text, as the agents do.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scope::{ImportScope, Refusal};
use crate::base::text::{DecodeError, ReadError};
use crate::document::{Document, FileKind, Import};
use crate::workspace::files::Node;
use crate::workspace::snapshot::Workspace;

/// Repeats multiply with each hop. Past this many they are still counted, but no longer followed.
const MAX_REPEATS: usize = 1000;

pub struct Imported {
    pub document: Arc<Document>,
    /// The earlier entry that imports it, or `None` for the file at the top.
    pub parent: Option<usize>,
    pub hops: usize,
    pub copies: usize,
}

pub struct Refused {
    pub path: PathBuf,
    pub refusal: Refusal,
}

#[derive(Default)]
pub struct Followed {
    pub imported: Vec<Imported>,
    /// Files that are there, and are not loaded.
    pub refused: Vec<Refused>,
}

pub struct ImportWalk<'a> {
    workspace: &'a Workspace,
    scope: &'a ImportScope,
    /// The identities of all that was loaded, under any top file.
    seen: FxHashSet<Arc<Path>>,
    repeats: usize,
}

/// The walk under one top file.
#[derive(Default)]
struct Branch {
    followed: Followed,
    positions: FxHashMap<Arc<Path>, usize>,
    /// The identities from the top file to the current one.
    chain: Vec<Arc<Path>>,
}

impl<'a> ImportWalk<'a> {
    pub fn new(workspace: &'a Workspace, scope: &'a ImportScope) -> Self {
        Self {
            workspace,
            scope,
            seen: FxHashSet::default(),
            repeats: 0,
        }
    }

    /// The identities of all that it has loaded.
    pub fn into_seen(self) -> FxHashSet<Arc<Path>> {
        self.seen
    }

    /// Goes on from a walk in another scope.
    pub fn skip(&mut self, seen: FxHashSet<Arc<Path>>) {
        self.seen.extend(seen);
    }

    pub fn has_seen(&self, document: &Document) -> bool {
        self.seen.contains(&document.identity)
    }

    /// What is loaded with `top`, less what an earlier call has found.
    pub fn follow(&mut self, top: &Document) -> Followed {
        self.seen.insert(Arc::clone(&top.identity));
        let mut branch = Branch::default();
        self.follow_imports(top, None, &mut branch);
        branch.followed
    }

    /// The file at `path`, if a file that is `hops` imports deep may import it.
    pub fn admit(&self, path: &Path, hops: usize) -> Result<Arc<Document>, Refusal> {
        let (files, rules) = (&self.workspace.files, self.scope.rules);
        let refuse = |refusal| match files.node(path) {
            Some(Node::File) => Err(refusal),
            _ => Err(Refusal::Missing),
        };
        if hops >= rules.max_hops {
            return refuse(Refusal::TooDeep(rules.max_hops));
        }
        if self.scope.excluded.is_match(path) {
            return refuse(Refusal::Excluded);
        }
        if !(rules.takes_extension)(path) {
            return refuse(Refusal::Extension);
        }
        match self.workspace.cached_document(path) {
            Ok(document) if self.scope.holds(path, &document.identity) => Ok(document),
            Err(cause) if cause.is_missing() => Err(Refusal::Missing),
            Err(cause) if self.scope.holds(path, &files.identity(path)) => {
                Err(unreadable(path, cause))
            }
            _ => Err(rules.outside.clone()),
        }
    }

    fn follow_imports(
        &mut self,
        importer: &Document,
        position: Option<usize>,
        branch: &mut Branch,
    ) {
        if self.names_no_file(importer) {
            return;
        }
        let hops = branch.chain.len();
        branch.chain.push(Arc::clone(&importer.identity));
        for import in importer.imports(self.scope.rules.syntax) {
            let Some(path) = self.path_of(*import, importer) else {
                continue;
            };
            match self.admit(&path, hops) {
                Ok(document) => self.load(document, position, branch),
                Err(Refusal::Missing) => {}
                Err(refusal) => branch.followed.refused.push(Refused { path, refusal }),
            }
        }
        branch.chain.pop();
    }

    /// Most `@words` are packages and handles. Seeing that spares each keystroke a second parse.
    fn names_no_file(&self, importer: &Document) -> bool {
        let Some(guesses) = importer.guessed_imports(self.scope.rules.syntax) else {
            return false;
        };
        let mut paths = guesses.iter().filter_map(|it| self.path_of(*it, importer));
        paths.all(|path| {
            let file = self.workspace.cached_document(&path);
            file.is_err_and(|cause| cause.is_missing())
        })
    }

    fn path_of(&self, import: Import, importer: &Document) -> Option<PathBuf> {
        let written = import.path(&importer.text);
        self.scope.path(importer, &written, &self.workspace.files)
    }

    fn load(&mut self, document: Arc<Document>, parent: Option<usize>, branch: &mut Branch) {
        let hops = branch.chain.len();
        let imported = &mut branch.followed.imported;
        if self.seen.insert(Arc::clone(&document.identity)) {
            let position = imported.len();
            branch
                .positions
                .insert(Arc::clone(&document.identity), position);
            imported.push(Imported {
                document: Arc::clone(&document),
                parent,
                hops,
                copies: 1,
            });
            return self.follow_imports(&document, Some(position), branch);
        }
        if !self.scope.rules.sends_repeats || branch.chain.contains(&document.identity) {
            return;
        }
        let Some(&position) = branch.positions.get(&document.identity) else {
            return;
        };
        let known = &mut imported[position];
        let is_nearer = hops < known.hops;
        known.hops = known.hops.min(hops);
        known.copies += 1;
        self.repeats += 1;
        if is_nearer || self.repeats <= MAX_REPEATS {
            self.follow_imports(&document, Some(position), branch);
        }
    }
}

/// An image or the like is not loaded as text anyway.
fn unreadable(path: &Path, cause: ReadError) -> Refusal {
    if cause == ReadError::Decode(DecodeError::Binary) && FileKind::walked(path).is_none() {
        Refusal::Extension
    } else {
        Refusal::Unreadable(cause)
    }
}
