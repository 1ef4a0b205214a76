//! Finds files under a folder as agents do: through links, and whatever git ignores.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::loading::{Problem, ProblemKind};
use super::sent::linked_as_text;
use crate::workspace::files::Node;
use crate::workspace::snapshot::Workspace;

/// A link may lead to a folder of any size.
const MAX_ENTRIES: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Search {
    /// How many folders deep it goes.
    pub depth: usize,
    pub wants_file: fn(&str) -> bool,
    pub enters_folder: fn(&str) -> bool,
}

impl Search {
    /// At any depth, in any folder.
    pub const fn for_files(wants_file: fn(&str) -> bool) -> Self {
        Self {
            depth: 64,
            wants_file,
            enters_folder: |_| true,
        }
    }

    /// The `SKILL.md` files, up to `depth` folders down.
    pub const fn for_skills(depth: usize) -> Self {
        Self {
            depth,
            ..Self::for_files(|name| name == "SKILL.md")
        }
    }
}

pub struct Searcher<'a> {
    workspace: &'a Workspace,
    search: Search,
    /// The identities of the folders that lead to the current one, and of all that were entered.
    above: Vec<Option<PathBuf>>,
    entered: FxHashSet<PathBuf>,
    entries: usize,
    /// Sorted by name within each folder.
    pub found: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

impl<'a> Searcher<'a> {
    pub fn run(workspace: &'a Workspace, folder: &Path, search: Search) -> Self {
        let mut searcher = Self {
            workspace,
            search,
            above: Vec::new(),
            entered: FxHashSet::default(),
            entries: 0,
            found: Vec::new(),
            problems: Vec::new(),
        };
        match workspace.files.node(folder) {
            Some(Node::Folder) => searcher.enter(folder),
            Some(Node::BrokenLink) => searcher.report(folder, broken_link(workspace, folder)),
            Some(Node::File) => searcher.report_link_as_text(folder),
            None => {}
        }
        if searcher.entries > MAX_ENTRIES {
            searcher.report(folder, ProblemKind::TooManyFiles(MAX_ENTRIES));
        }
        searcher
    }

    fn enter(&mut self, folder: &Path) {
        let entries = match self.workspace.files.entries(folder) {
            Ok(entries) => entries,
            Err(cause) => return self.report(folder, ProblemKind::Unreadable(cause)),
        };
        // An identity takes many system calls, and a folder that holds no other can start no loop.
        let holds_folders = entries.iter().any(|(_, node)| *node == Node::Folder);
        let identity = holds_folders.then(|| self.workspace.files.identity(folder));
        if let Some(identity) = &identity
            && !self.note_entering(folder, identity)
        {
            return;
        }
        self.above.push(identity);
        for (name, node) in entries {
            self.entries += 1;
            if self.entries > MAX_ENTRIES {
                break;
            }
            self.visit(folder, &name, node);
        }
        self.above.pop();
    }

    /// False if going through `folder` would only repeat what was done.
    fn note_entering(&mut self, folder: &Path, identity: &Path) -> bool {
        if self.above.iter().flatten().any(|above| above == identity) {
            self.report(folder, ProblemKind::LinkLoop);
            return false;
        }
        let is_new = self.entered.insert(identity.into());
        // Where the depth is limited, a folder may show more when it is reached a second time.
        is_new || self.above.len() <= 1
    }

    fn visit(&mut self, folder: &Path, name: &str, node: Node) {
        let may_go_down =
            self.above.len() <= self.search.depth && (self.search.enters_folder)(name);
        let is_wanted = (self.search.wants_file)(name);
        let looks_like_folder = may_go_down && !name.contains('.');
        match node {
            Node::File if is_wanted => self.found.push(folder.join(name)),
            // Further down, such a file is more likely a skill's script.
            Node::File if looks_like_folder && self.above.len() == 1 => {
                self.report_link_as_text(&folder.join(name))
            }
            Node::Folder if may_go_down => self.enter(&folder.join(name)),
            Node::BrokenLink if is_wanted || looks_like_folder => {
                let link = folder.join(name);
                self.report(&link, broken_link(self.workspace, &link));
            }
            _ => {}
        }
    }

    fn report_link_as_text(&mut self, path: &Path) {
        if let Ok(file) = self.workspace.cached_document(path)
            && let Some(target) = linked_as_text(&file)
            && self.workspace.files.node(&target) == Some(Node::Folder)
        {
            self.report(path, ProblemKind::LinkAsText);
        }
    }

    fn report(&mut self, path: &Path, kind: ProblemKind) {
        let path = path.into();
        self.problems.push(Problem { path, kind });
    }
}

/// What is wrong with a link that leads to no file.
pub(super) fn broken_link(workspace: &Workspace, link: &Path) -> ProblemKind {
    if is_loop(workspace, link) {
        ProblemKind::LinkLoop
    } else {
        ProblemKind::DanglingLink
    }
}

pub(super) fn is_loop(workspace: &Workspace, path: &Path) -> bool {
    let is_broken = |path: &Path| workspace.files.node(path) == Some(Node::BrokenLink);
    is_broken(path) && is_broken(&workspace.files.identity(path))
}
