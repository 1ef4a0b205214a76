//! What every agent's rules work with: the folders to look in, reading, and the items so far.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::item::{Group, Item, When};
use super::loading::{Launch, Loading, Plugin, Problem, ProblemKind};
use super::search::{Search, Searcher, broken_link};
use super::sent::Form;
use crate::base::text::relative;
use crate::document::Document;
use crate::document::front_matter::{Closing, FrontMatter, is_unclosed};
use crate::schema::Agent;
use crate::workspace::files::Node;
use crate::workspace::imports::{Followed, Refusal, Refused, real_path};
use crate::workspace::snapshot::Workspace;

pub struct Loader<'a> {
    pub workspace: &'a Workspace,
    pub launch: &'a Launch,
    /// The top of the project, or else the folder of the launch.
    pub root: PathBuf,
    /// The files under the folder of the launch, in no order. Empty unless it is to find everything.
    pub below: &'a [&'a Path],
    loading: Loading,
    /// By identity.
    positions: FxHashMap<Arc<Path>, usize>,
    troubled: FxHashSet<PathBuf>,
}

/// Where to look.
impl<'a> Loader<'a> {
    pub fn new(workspace: &'a Workspace, agent: Agent, launch: &'a Launch) -> Self {
        Self {
            workspace,
            launch,
            root: workspace.root_of(&launch.folder),
            below: &[],
            loading: Loading {
                agent,
                items: Vec::new(),
                plugins: Vec::new(),
                problems: Vec::new(),
            },
            positions: FxHashMap::default(),
            troubled: FxHashSet::default(),
        }
    }

    /// From `top` down to the folder of the launch.
    pub fn folders_from(&self, top: &Path) -> Vec<&'a Path> {
        let above = self.launch.folder.ancestors();
        let mut folders: Vec<_> = above.take_while(|folder| folder.starts_with(top)).collect();
        folders.reverse();
        folders
    }

    /// From the root down to it. With the user's own files, from the top of the file system.
    pub fn folders_from_top(&self) -> Vec<&'a Path> {
        if self.launch.includes_user {
            return self.folders_from(Path::new(""));
        }
        self.folders_from(&self.root)
    }

    /// The root of the git repository, or the folder of the launch outside one.
    pub fn repository(&self) -> &Path {
        if self.workspace.files.is_checkout(&self.root) {
            &self.root
        } else {
            &self.launch.folder
        }
    }

    /// The path in the home folder, if the user's own files are wanted.
    pub fn in_home(&self, path: &str) -> Option<PathBuf> {
        if !self.launch.includes_user {
            return None;
        }
        Some(self.workspace.files.home()?.join(path))
    }

    pub fn search(&mut self, folder: &Path, search: Search) -> Vec<PathBuf> {
        let searcher = Searcher::run(self.workspace, folder, search);
        for problem in searcher.problems {
            self.report(&problem.path, problem.kind);
        }
        searcher.found
    }

    /// The files called `name` in folders below the launch, each with the reason that it is loaded later.
    pub fn named_below(&self, name: &str) -> Vec<(&'a Path, String)> {
        let parts = Path::new(name).iter().count();
        let mut found = Vec::new();
        for path in self.below.iter().filter(|path| path.ends_with(name)) {
            if let Some(folder) = path.ancestors().nth(parts)
                && folder != self.launch.folder
            {
                found.push((*path, self.work_in(folder)));
            }
        }
        found
    }

    /// The folders below the launch that have a folder `name` with files in it, each with the same reason.
    pub fn owners_below(&self, name: &str) -> Vec<(&'a Path, String)> {
        let parts = Path::new(name).iter().count();
        let mut owners = BTreeSet::new();
        for path in self.below {
            let inside = path.ancestors().take_while(|it| *it != self.launch.folder);
            for folder in inside.filter(|it| it.ends_with(name)) {
                owners.extend(folder.ancestors().nth(parts));
            }
        }
        owners.remove(self.launch.folder.as_path());
        owners
            .into_iter()
            .map(|owner| (owner, self.work_in(owner)))
            .collect()
    }

    fn work_in(&self, folder: &Path) -> String {
        format!("when it works in {}/", self.name_of(folder))
    }

    pub fn name_of(&self, path: &Path) -> String {
        relative(path, &self.launch.folder)
    }
}

/// Reading. What fails becomes a problem.
impl Loader<'_> {
    /// `None` also if no file is there.
    pub fn read(&mut self, path: &Path) -> Option<Arc<Document>> {
        match self.workspace.cached_document(path) {
            Ok(document) => return Some(document),
            Err(cause) if !cause.is_missing() => self.report(path, ProblemKind::Unreadable(cause)),
            Err(_) if self.workspace.files.node(path) == Some(Node::BrokenLink) => {
                self.report(path, broken_link(self.workspace, path));
            }
            Err(_) => {}
        }
        None
    }

    pub fn read_all(&mut self, folder: &Path, search: Search) -> Vec<Arc<Document>> {
        let paths = self.search(folder, search);
        paths.iter().filter_map(|path| self.read(path)).collect()
    }

    pub fn front_matter<'d>(
        &mut self,
        document: &'d Document,
        closing: Closing,
    ) -> FrontMatter<'d> {
        let front_matter = FrontMatter::read(&document.text, closing);
        self.report_invalid(document, &front_matter);
        front_matter
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.workspace.files.node(path) == Some(Node::File)
    }

    /// Whether the file itself is a link, and not just a folder above it.
    pub fn is_link(&self, file: &Document) -> bool {
        let (Some(folder), Some(name)) = (file.path.parent(), file.path.file_name()) else {
            return false;
        };
        file.identity != file.path
            && *file.identity != self.workspace.files.identity(folder).join(name)
    }

    pub fn report_invalid(&mut self, file: &Document, front_matter: &FrontMatter) {
        if let Some(error) = front_matter.error.clone() {
            let is_mended = front_matter.is_mended;
            self.report(&file.path, ProblemKind::FrontMatter { error, is_mended });
        } else if !front_matter.is_present() && is_unclosed(&file.text) {
            self.report(&file.path, ProblemKind::UnclosedFrontMatter);
        }
    }

    /// Only the first problem of a path is kept.
    pub fn report(&mut self, path: &Path, kind: ProblemKind) {
        if self.troubled.insert(path.into()) {
            let path = path.into();
            self.loading.problems.push(Problem { path, kind });
        }
    }
}

/// The result.
impl Loader<'_> {
    /// A file that is there already keeps the earlier of its two `When`s.
    pub fn add(&mut self, mut item: Item) {
        item.path = real_path(&item.document, &self.root, &self.workspace.files).into();
        let items = &mut self.loading.items;
        let identity = Arc::clone(&item.document.identity);
        let position = *self.positions.entry(identity).or_insert(items.len());
        match items.get_mut(position) {
            None => items.push(item),
            Some(known) if item.when < known.when => *known = item,
            Some(_) => {}
        }
    }

    /// `add`, for an agent that sends a file again each time it meets it.
    pub fn add_again(&mut self, item: Item) {
        if let Some(&position) = self.positions.get(item.identity())
            && let known = &mut self.loading.items[position]
            && (known.when, item.when) == (When::Start, When::Start)
        {
            known.copies += item.copies;
        } else {
            self.add(item);
        }
    }

    /// Reads the file at `path`, if there is one, and adds it as it is saved.
    pub fn add_file(&mut self, path: &Path, group: Group, when: When, reason: &str) {
        if let Some(document) = self.read(path) {
            self.add(Item::new(&document, group, when, reason));
        }
    }

    /// The items for what `top` imports, which are loaded when it is. Those that are refused are added here.
    pub fn imports_of(&mut self, top: &Item, followed: Followed, form: Form) -> Vec<Item> {
        for refused in followed.refused {
            self.add_refused(refused);
        }
        let mut items: Vec<Item> = Vec::new();
        for import in followed.imported {
            let importer = import.parent.map_or(top, |parent| &items[parent]);
            let mut reason = format!("imported by {}", self.name_of(&importer.document.path));
            if top.when != When::Start {
                reason = format!("{reason}, {}", top.reason);
            }
            items.push(Item {
                importer: Some(Arc::clone(&importer.document.identity)),
                copies: import.copies,
                ..Item::new(&import.document, Group::Import, top.when, reason).sent_as(form)
            });
        }
        items
    }

    fn add_refused(&mut self, Refused { path, refusal }: Refused) {
        let files = &self.workspace.files;
        let is_shared = files
            .identity(&path)
            .starts_with(files.identity(&self.root));
        if !is_shared && !self.launch.includes_user {
            return;
        }
        let when = match &refusal {
            Refusal::Unreadable(cause) => {
                return self.report(&path, ProblemKind::Unreadable(cause.clone()));
            }
            Refusal::NeedsApproval => When::Later,
            _ => When::Never,
        };
        // An image or the like has no text to count.
        if let Ok(document) = self.workspace.cached_document(&path) {
            let reason = refusal.to_string();
            self.add(Item::new(&document, Group::Import, when, reason));
        }
    }

    pub fn add_plugin(&mut self, name: String, mut items: Vec<Item>) {
        let mut seen = FxHashSet::default();
        items.retain(|item| seen.insert(Arc::clone(&item.document.identity)));
        for item in &mut items {
            item.path = real_path(&item.document, &self.root, &self.workspace.files).into();
            if item.when == When::Never {
                self.add(item.clone());
            } else {
                let reason = format!("once the plugin {name} is enabled");
                let later = Item::new(&item.document, item.group, When::Later, reason);
                self.add(later.sent_as(item.form));
            }
        }
        self.loading.plugins.push(Plugin { name, items });
    }

    pub fn finish(self) -> Loading {
        self.loading
    }
}
