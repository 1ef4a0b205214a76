//! Searches through files that may not be open. Only files that hold the word are parsed.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Node, Walk, Workspace};
use crate::base::text::UnreadFile;
use crate::document::Document;
use crate::document::kind::has_imports;

/// What a search could not look into.
#[derive(Debug, Default)]
pub struct Searched {
    pub unread: Vec<UnreadFile>,
    /// One of those that agents read. If there is one, finding nothing proves nothing.
    pub gap: Option<UnreadFile>,
}

impl Workspace {
    /// The files under `folders` that every clone has.
    pub fn shared_files(&self, folders: &[impl AsRef<Path>]) -> Walk {
        let mut all = Walk::default();
        for folder in folders {
            let walk = self.files.walk(folder.as_ref());
            all.files.extend(
                walk.files
                    .into_iter()
                    .filter(|file| self.walked_kind(file).is_some()),
            );
            all.unread.extend(walk.unread);
        }
        all
    }

    /// `shared_files`, and the prompts that agents load though git ignores them, such as `CLAUDE.local.md`.
    pub fn shared_and_local_files(&self, folders: &[PathBuf]) -> Walk {
        let mut all = self.shared_files(folders);
        for folder in folders {
            self.add_local_prompts(folder, &mut all.files);
        }
        let tops = all
            .files
            .iter()
            .filter(|file| has_imports(file))
            .filter_map(|file| self.read_document(file));
        let imported = tops
            .flat_map(|top| self.imported(&top))
            .map(|import| import.document.path.to_path_buf());
        let is_wanted = |file: &PathBuf| {
            folders.iter().any(|folder| file.starts_with(folder))
                && self.walked_kind(file).is_some()
        };
        let imported: Vec<PathBuf> = imported.filter(is_wanted).collect();
        all.files.extend(imported);
        all.files.sort();
        all.files.dedup();
        all
    }

    fn add_local_prompts(&self, folder: &Path, prompts: &mut Vec<PathBuf>) {
        let is_prompt = |file: &PathBuf| {
            self.walked_kind(file).is_some() && self.context(file).names_prompt(file)
        };
        for (path, node) in self.files.passed_over(folder) {
            if node == Node::File {
                prompts.extend(Some(path).filter(is_prompt));
            } else if holds_prompts(&path) && self.files.node(&path.join(".git")).is_none() {
                prompts.extend(self.files.walk(&path).files.into_iter().filter(is_prompt));
                self.add_local_prompts(&path, prompts);
            }
        }
    }

    /// Parses each file of `walk` whose text is `wanted`, once, however many names it has.
    pub fn search(
        &self,
        walk: Walk,
        wanted: impl Fn(&str) -> bool,
        mut visit: impl FnMut(Document) -> ControlFlow<()>,
    ) -> Searched {
        let closed_folder = walk
            .unread
            .iter()
            .find(|folder| self.holds_files_for_agents(&folder.path))
            .cloned();
        let mut unread = walk.unread;
        // A file is read by the name that makes it a prompt, since only a prompt's prose holds codes.
        let (prompts, others): (Vec<_>, Vec<_>) = walk
            .files
            .into_iter()
            .partition(|file| self.is_for_agents(file));
        let mut seen = FxHashSet::default();
        for path in prompts.into_iter().chain(others) {
            let Some(kind) = self.walked_kind(&path) else {
                continue;
            };
            let text = self.files.read(&path);
            let matters = text
                .as_ref()
                .map_or_else(|cause| !cause.is_missing(), |text| wanted(text));
            if !matters || !seen.insert(self.files.identity(&path)) {
                continue;
            }
            match text {
                Ok(text) => {
                    if visit(self.document(&path, kind, text)).is_break() {
                        break;
                    }
                }
                Err(cause) => unread.push(UnreadFile { path, cause }),
            }
        }
        let gap = closed_folder.or_else(|| {
            unread
                .iter()
                .find(|file| self.is_for_agents(&file.path))
                .cloned()
        });
        Searched { unread, gap }
    }
}

/// `.claude`, a folder in it such as `skills`, or one skill. Deeper down, an ignored folder holds build output.
fn holds_prompts(folder: &Path) -> bool {
    folder.iter().rev().take(3).any(|name| name == ".claude")
}
