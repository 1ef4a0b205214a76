//! The prompts whose text has changed, whether or not an agent loads them by itself.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use liacl_core::base::text::UnreadFile;
use liacl_core::document::FileKind;
use liacl_core::workspace::cost::Meter;
use liacl_core::workspace::{Node, Workspace};

use super::change::{self, Change};
use crate::cli::{Session, parallel};

pub struct Prompts<'a> {
    pub now: &'a Session,
    pub then: &'a Session,
    /// The files that agents load, now or then. Each is a prompt, wherever it lies.
    pub loaded: BTreeSet<PathBuf>,
    pub meter: Meter<'a>,
}

impl Prompts<'_> {
    pub fn changed_under(&self, folder: &Path) -> Vec<Change> {
        let mut paths = self.loaded.clone();
        for workspace in [&self.now.workspace, &self.then.workspace] {
            let walk = workspace.walk(&workspace.files.identity(folder));
            let files = walk.files.into_iter().filter(|it| !walk.links.contains(it));
            paths.extend(files.filter(|it| workspace.walked_kind(it) == Some(FileKind::Markdown)));
        }
        let paths = Vec::from_iter(paths);
        let mut changes = parallel::filter_map(&paths, |path| self.change(path));
        change::largest_first(&mut changes);
        changes
    }

    fn change(&self, path: &Path) -> Option<Change> {
        let after = self.text(path, &self.now.workspace)?;
        // What could not be read then counts as new.
        let before = self
            .then
            .workspace
            .files
            .read(path)
            .ok()
            .filter(|_| is_own_file(path, &self.then.workspace));
        if before == after {
            return None;
        }
        let is_prompt = |text: &Option<String>, session: &Session| {
            let document = |text| session.workspace.document(path, FileKind::Markdown, text);
            text.clone()
                .map(document)
                .is_some_and(|it| it.is_for_agents())
        };
        if !self.loaded.contains(path)
            && !is_prompt(&after, self.now)
            && !is_prompt(&before, self.then)
        {
            return None;
        }
        let [before, after] = [before, after].map(|text| Some(self.meter.costs.text(&text?)));
        Some(Change::new(self.now.name_of(path), before, after))
    }

    /// `Some(None)` if there is no such file. One that cannot be read must not look removed.
    fn text(&self, path: &Path, workspace: &Workspace) -> Option<Option<String>> {
        if !is_own_file(path, workspace) {
            return Some(None);
        }
        let text = workspace.files.read(path);
        if let Err(cause) = &text
            && workspace.is_for_agents(path)
        {
            let (path, cause) = (path.into(), cause.clone());
            self.now
                .add_failure(&self.now.cannot_read(&UnreadFile { path, cause }));
        }
        text.ok().map(Some)
    }
}

/// A link's text is counted under the name of its target.
fn is_own_file(path: &Path, workspace: &Workspace) -> bool {
    workspace.files.node(path) == Some(Node::File) && workspace.files.identity(path) == path
}
