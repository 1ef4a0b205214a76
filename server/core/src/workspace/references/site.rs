//! One prompt's place in its project, and the folders that its references start at.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::inventory::Inventory;
use super::tasks;
use crate::base::text::{Span, relative, resolve};
use crate::base::{Cancelled, locked};
use crate::document::{Document, Named, Reference, ReferenceKind};
use crate::workspace::files::Node;
use crate::workspace::snapshot::Workspace;

pub struct Site<'a> {
    pub workspace: &'a Workspace,
    pub document: &'a Document,
    /// With every link followed, as git knows it.
    pub root: PathBuf,
}

impl Workspace {
    /// The paths in `document` that lead to a file or folder. They do not become dependencies.
    pub fn referenced_paths(&self, document: &Document) -> Vec<(Span, PathBuf)> {
        if !document.is_for_agents() {
            return Vec::new();
        }
        let unwatched = self.detached();
        let site = Site::new(&unwatched, document);
        let mut paths = Vec::new();
        for reference in document.references() {
            if !matches!(reference.kind, ReferenceKind::Name(_)) {
                let found = site
                    .paths_of(&reference)
                    .into_iter()
                    .find(|it| site.exists(it));
                paths.extend(found.map(|path| (reference.span, path)));
            }
        }
        paths
    }
}

impl<'a> Site<'a> {
    pub fn new(workspace: &'a Workspace, document: &'a Document) -> Self {
        let folder = document.identity.parent().unwrap_or(&document.identity);
        let root = if document.identity == document.path {
            document.context.root.as_deref().unwrap_or(folder).into()
        } else {
            workspace.root_of(folder)
        };
        Self {
            workspace,
            document,
            root,
        }
    }

    /// `path` from the root, if it is below that.
    pub fn inside(&self, path: &Path) -> Option<String> {
        let is_inside = path.starts_with(&self.root) && path != self.root;
        is_inside.then(|| relative(path, &self.root))
    }

    pub fn path(&self, reference: &Reference) -> Cow<'a, str> {
        let written = self.document.slice(reference.span);
        match reference.kind {
            ReferenceKind::Link => {
                percent_decode_str(written.trim_start_matches('/')).decode_utf8_lossy()
            }
            _ => written.into(),
        }
    }

    /// The folders that a reference in `file` may start at, nearest first.
    pub fn bases(&self, reference: &Reference, file: &Path) -> Vec<PathBuf> {
        let above = file.ancestors().skip(1);
        let above = above.take_while(|folder| folder.starts_with(&self.root));
        let mut bases: Vec<PathBuf> = above.map(Path::to_path_buf).collect();
        if reference.kind == ReferenceKind::Link {
            let is_from_root = self.document.slice(reference.span).starts_with('/');
            bases.retain(|base| !is_from_root && self.is_own_folder(base, file));
            bases.push(self.root.clone());
        } else if let Some(folder) = &reference.folder {
            let entered: Vec<_> = bases.iter().filter_map(|it| resolve(it, folder)).collect();
            bases.splice(..0, entered);
        }
        bases
    }

    /// That of `file` or of its skill, all of whose files may start their paths at its top.
    pub fn is_own_folder(&self, folder: &Path, file: &Path) -> bool {
        Some(folder) == file.parent() || self.exists(&folder.join("SKILL.md"))
    }

    /// Under both names of a prompt that is a link.
    pub fn bases_now(&self, reference: &Reference) -> Vec<PathBuf> {
        let Document { path, identity, .. } = self.document;
        let mut bases = self.bases(reference, identity);
        if path != identity {
            bases.extend(self.bases(reference, path));
        }
        bases
    }

    pub fn exists(&self, path: &Path) -> bool {
        matches!(
            self.workspace.files.node(path),
            Some(Node::File | Node::Folder)
        )
    }

    /// Whether git ignores it, as a file or as a folder, or it is in a submodule.
    pub fn is_optional(&self, path: &Path) -> bool {
        let mut test = locked(&self.workspace.neighbours.is_optional);
        let test = test.get_or_insert_with(|| self.workspace.files.disk.optional_test());
        test(path) || test(&path.join("_"))
    }

    /// All that a path or link may stand for today.
    pub fn paths_of(&self, reference: &Reference) -> Vec<PathBuf> {
        let path = self.path(reference);
        let bases = self.bases_now(reference).into_iter();
        bases.filter_map(|base| resolve(&base, &path)).collect()
    }

    pub fn inventory(&self) -> Result<Arc<Inventory>, Cancelled> {
        let Self {
            workspace, root, ..
        } = self;
        let cache = &workspace.neighbours.inventories;
        if let Some(known) = cache.get(root) {
            return Ok(known);
        }
        let listing = workspace.listing(root)?;
        Ok(cache.get_or_put(root, || {
            Arc::new(Inventory::new(root, &listing, &workspace.files))
        }))
    }
}

pub fn build_files(named: Named, bases: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let names = tasks::file_names(named);
    bases
        .iter()
        .flat_map(move |base| names.iter().map(|name| base.join(name)))
}
