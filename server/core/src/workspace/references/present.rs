//! Whether a reference leads somewhere today.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::definitions::Definitions;
use super::site::{Site, build_files};
use super::{definers, tasks};
use crate::base::Cancelled;
use crate::base::text::{relative, resolve};
use crate::document::{Named, Reference, ReferenceKind};
use crate::workspace::files::Node;

/// Past so many build files that include each other, any target is taken to exist.
const MAX_BUILD_FILES: usize = 50;
/// A folder with so many empty levels is taken to hold something.
const MAX_EMPTY_LEVELS: usize = 4;

impl Site<'_> {
    /// True also for what git ignores, which is never stale.
    pub fn resolves(&self, reference: &Reference) -> Result<bool, Cancelled> {
        let written = self.document.slice(reference.span);
        if let ReferenceKind::Name(named) = reference.kind {
            return self.has_name(reference, named, written);
        }
        // A bare name is right wherever the file is.
        let is_bare = reference.kind == ReferenceKind::Path && !written.contains('/');
        Ok(self
            .paths_of(reference)
            .iter()
            .any(|path| self.is_there(path))
            || (is_bare && self.inventory()?.has_ending(written))
            || self.names_optional(reference))
    }

    /// A folder that is left with only ignored files, such as `__pycache__`, is in no other clone.
    pub fn is_there(&self, path: &Path) -> bool {
        match self.workspace.files.node(path) {
            Some(Node::Folder) => {
                self.holds_something(path, MAX_EMPTY_LEVELS) || self.is_optional(path)
            }
            node => node == Some(Node::File),
        }
    }

    fn holds_something(&self, folder: &Path, levels: usize) -> bool {
        let is_kept = |(name, node): &(String, Node)| {
            let path = folder.join(name);
            !self.is_optional(&path)
                && (*node == Node::File || self.holds_something(&path, levels - 1))
        };
        levels == 0 || self.workspace.files.list(folder).iter().any(is_kept)
    }

    /// Whether the path is optional from the folder that it most likely starts at.
    fn names_optional(&self, reference: &Reference) -> bool {
        let bases = self.bases(reference, &self.document.identity);
        let is_from_here = reference.kind == ReferenceKind::Link || reference.folder.is_some();
        let base = if is_from_here {
            bases.first()
        } else {
            bases.last()
        };
        let path = base.and_then(|base| resolve(base, &self.path(reference)));
        path.is_some_and(|path| self.is_optional(&path))
    }

    fn has_name(&self, reference: &Reference, named: Named, name: &str) -> Result<bool, Cancelled> {
        if named.is_prompt() {
            let inventory = self.inventory()?;
            let has = |name: &str| inventory.has_prompt(name, &self.root, &self.workspace.files);
            let in_plugin = name.split_once(':').map(|(_, own)| own);
            return Ok(definers::is_built_in(name) || has(name) || in_plugin.is_some_and(has));
        }
        let bases = self.bases_now(reference);
        let is_file_to_make =
            |base: &PathBuf| named == Named::MakeTarget && self.exists(&base.join(name));
        let mut build_files = build_files(named, &bases);
        Ok(build_files.any(|file| self.has_task(named, name, file))
            || bases.iter().any(is_file_to_make))
    }

    /// True also where that cannot be told.
    fn has_task(&self, named: Named, name: &str, build_file: PathBuf) -> bool {
        let folder = build_file.parent().unwrap_or(&self.root).to_path_buf();
        let mut files = vec![build_file];
        for _ in 0..MAX_BUILD_FILES {
            let Some(file) = files.pop() else {
                return false;
            };
            if !self.exists(&file) {
                continue;
            }
            let Some(defined) = self.saved(named, &file) else {
                return true;
            };
            if defined.get(name).is_some() || defined.tasks.may_cover(name) {
                return true;
            }
            for included in &defined.tasks.includes {
                match resolve(&folder, included) {
                    Some(path) if !included.contains(['$', '*']) => files.push(path),
                    _ => return true,
                }
            }
        }
        true
    }

    /// Whether any package has the task, since the words around a command may say where to run it.
    /// And whether an agent or skill has become a page of another skill.
    pub fn has_elsewhere(&self, named: Named, name: &str) -> bool {
        let Ok(inventory) = self.inventory() else {
            return false;
        };
        if named.is_prompt() {
            let is_in_skill = |path: &str| path.contains("skills/");
            return named != Named::Command
                && inventory.named(&format!("{name}.md")).any(is_in_skill);
        }
        let names = tasks::file_names(named).iter();
        let files = names.flat_map(|file_name| inventory.named(file_name));
        let mut defined = files.filter_map(|file| self.saved(named, &self.root.join(file)));
        defined.any(|it| it.get(name).is_some())
    }

    /// What `file` defines now. `None` if it cannot be read, or is not valid.
    pub fn saved(&self, named: Named, file: &Path) -> Option<Arc<Definitions>> {
        let cache = &self.workspace.neighbours.definitions;
        cache.get(file).unwrap_or_else(|| {
            let text = self.workspace.files.read(file).ok();
            let path = relative(file, &self.root);
            cache.put(
                file,
                text.and_then(|it| Definitions::parse(named, &path, &it))
                    .map(Arc::new),
            )
        })
    }
}
