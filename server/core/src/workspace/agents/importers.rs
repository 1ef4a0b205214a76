//! Which agent follows the imports of one file, and what it loads with it.
//!
//! These questions name no working folder, so they take the agent to be started at the project's root.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::known::{Importer, Importers, Scopes};
use super::loader::Loader;
use super::loading::Launch;
use super::sent::Form;
use super::{claude_code, gemini};
use crate::base::text::{UnreadFile, resolve};
use crate::document::places::is_agent_folder;
use crate::document::{Document, FileKind};
use crate::schema::Agent;
use crate::workspace::imports::{Followed, ImportScope, ImportWalk, Imported, Refusal};
use crate::workspace::snapshot::Workspace;

impl Workspace {
    /// The files that are loaded with `top`, each once. Only a file that an agent loads for its name has any.
    pub fn imported(&self, top: &Document) -> Vec<Imported> {
        self.followed(top).imported
    }

    /// The files that are loaded with `top` and cannot be read, so that what it costs is not known.
    pub fn unread_imports(&self, top: &Document) -> Vec<UnreadFile> {
        let mut seen = FxHashSet::default();
        let mut unread = Vec::new();
        for refused in self.followed(top).refused {
            if let Refusal::Unreadable(cause) = refused.refusal
                && seen.insert(self.files.identity(&refused.path))
            {
                let path = refused.path;
                unread.push(UnreadFile { path, cause });
            }
        }
        unread
    }

    /// What is left of `top` and its imports when they are loaded.
    pub fn form_of(&self, top: &Document) -> Form {
        // Asking may read other files, which is of no use where there is nothing to strip.
        let is_changed = || Form::Stripped.text(top).len() != Form::AsSaved.text(top).len();
        if (top.text.contains('@') || is_changed()) && claude_code::is_top(self, top) {
            Form::Stripped
        } else {
            Form::AsSaved
        }
    }

    fn followed(&self, top: &Document) -> Followed {
        if !top.text.contains('@') {
            return Followed::default();
        }
        match self.own_scopes(top).first() {
            Some(scope) => ImportWalk::new(self, scope).follow(top),
            None => Followed::default(),
        }
    }

    /// Every way in which an agent comes to follow the imports of `document`.
    pub(super) fn importers(&self, document: &Document) -> Vec<Importer> {
        let mut importers = Vec::new();
        for scope in self.own_scopes(document) {
            let top = Arc::clone(&document.path);
            importers.push(Importer {
                top,
                hops: 0,
                scope,
            });
        }
        if claude_code::has_own_name(&document.path) {
            return importers;
        }
        let root = self.start_for(&document.path);
        for folder in document
            .path
            .ancestors()
            .skip(1)
            .take_while(|it| it.starts_with(&root))
        {
            let known = self.importers_in(folder);
            importers.extend(known.get(&document.identity).into_iter().flatten().cloned());
        }
        importers
    }

    /// Whether it is Markdown that is meant for agents, or that an instruction file above it imports.
    pub fn is_read_by_agents(&self, document: &Document) -> bool {
        document.kind == FileKind::Markdown
            && (document.is_for_agents() || !self.importers(document).is_empty())
    }

    /// Whether `agent` loads the file with this identity along with an instruction file of `folder`.
    pub fn is_imported_in(&self, folder: &Path, identity: &Path, agent: Agent) -> bool {
        let importers = self.importers_in(folder);
        let mut ways = importers.get(identity).into_iter().flatten();
        ways.any(|way| way.scope.rules.agent == agent)
    }

    /// Whether an agent that loads `document` for its name would follow an import in it.
    pub fn follows_imports_of(&self, document: &Document) -> bool {
        !self.own_scopes(document).is_empty()
    }

    /// The scopes of the agents that load `document` for its name.
    fn own_scopes(&self, document: &Document) -> Vec<Arc<ImportScope>> {
        let scopes = self.scopes(&self.start_for(&document.path));
        let mut own = Vec::new();
        if claude_code::is_top(self, document) {
            own.push(Arc::clone(&scopes.claude_code));
        }
        if scopes
            .gemini_names
            .iter()
            .any(|name| document.path.ends_with(name))
        {
            own.push(Arc::clone(&scopes.gemini));
        }
        own
    }

    fn importers_in(&self, folder: &Path) -> Arc<Importers> {
        if let Some(known) = self.neighbours.importers.get(folder) {
            return known;
        }
        let launch = Launch::at(folder);
        let mut loader = Loader::new(self, Agent::ClaudeCode, &launch);
        let mut tops = claude_code::tops_in(&mut loader, folder);
        for name in &self.scopes(&loader.root).gemini_names {
            tops.extend(resolve(folder, name).and_then(|path| loader.read(&path)));
        }

        let mut importers = Importers::default();
        for top in &tops {
            for scope in self.own_scopes(top) {
                let mut add = |document: &Document, hops| {
                    let (top, scope) = (Arc::clone(&top.path), Arc::clone(&scope));
                    let ways = importers.entry(Arc::clone(&document.identity)).or_default();
                    ways.push(Importer { top, hops, scope });
                };
                add(top, 0);
                for import in ImportWalk::new(self, &scope).follow(top).imported {
                    add(&import.document, import.hops);
                }
            }
        }
        self.neighbours.importers.put(folder, Arc::new(importers))
    }

    fn scopes(&self, root: &Path) -> Arc<Scopes> {
        if let Some(known) = self.neighbours.scopes.get(root) {
            return known;
        }
        let launch = Launch::at(root);
        let mut loader = Loader::new(self, Agent::ClaudeCode, &launch);
        let (gemini_names, gemini) = gemini::importing(&mut loader);
        let scopes = Scopes {
            claude_code: Arc::new(claude_code::importing(&mut loader)),
            gemini: Arc::new(gemini),
            gemini_names,
        };
        self.neighbours.scopes.put(root, Arc::new(scopes))
    }

    /// The folder that an agent which loads `file` is taken to be started in.
    pub(super) fn start_for(&self, file: &Path) -> PathBuf {
        match &self.context(file).root {
            Some(root) => root.to_path_buf(),
            None => owner_of(file).into(),
        }
    }
}

/// The folder that `file` gives instructions for: its own, or the one that holds its `.claude` or the like.
pub fn owner_of(file: &Path) -> &Path {
    let folder = file.parent().unwrap_or(file);
    let agents_folder = folder.ancestors().find(|it| is_agent_folder(it));
    agents_folder.and_then(Path::parent).unwrap_or(folder)
}
