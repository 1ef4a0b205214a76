//! What a project has now, by name.

use std::path::Path;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::definers::{self, Definer};
use crate::base::text::relative;
use crate::workspace::index::Listing;
use crate::workspace::overlay::Overlay;

/// A file or folder, as the index of a path and a length of that path.
type Prefix = (usize, usize);

/// Each part is made when it is first asked for.
pub struct Inventory {
    /// From the root. Those that git ignores are among them, but not what is in an ignored folder.
    paths: Vec<String>,
    /// Files and folders by their last part.
    by_name: OnceLock<FxHashMap<Box<str>, Vec<Prefix>>>,
    /// The keys of agents, skills and commands.
    prompts: OnceLock<FxHashSet<String>>,
}

impl Inventory {
    pub fn new(root: &Path, listing: &Listing, files: &Overlay) -> Self {
        let ignored = listing.passed_over().iter().map(|(path, _)| path.as_path());
        let all = listing.files_with_open(files).into_iter().chain(ignored);
        Self {
            paths: all.map(|path| relative(path, root)).collect(),
            by_name: OnceLock::new(),
            prompts: OnceLock::new(),
        }
    }

    /// Whether some file or folder ends in these parts.
    pub fn has_ending(&self, ending: &str) -> bool {
        let name = ending.rsplit('/').next().unwrap_or(ending);
        self.named(name)
            .any(|path| Path::new(path).ends_with(ending))
    }

    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let prefixes = self.by_name.get_or_init(|| self.index_names()).get(name);
        prefixes
            .into_iter()
            .flatten()
            .map(|&(index, end)| &self.paths[index][..end])
    }

    fn index_names(&self) -> FxHashMap<Box<str>, Vec<Prefix>> {
        let mut by_name: FxHashMap<Box<str>, Vec<_>> = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for (index, mut path) in self.paths.iter().map(String::as_str).enumerate() {
            while !path.is_empty() && seen.insert(path) {
                let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
                by_name
                    .entry(name.into())
                    .or_default()
                    .push((index, path.len()));
                path = folder;
            }
        }
        by_name
    }

    pub fn has_prompt(&self, name: &str, root: &Path, files: &Overlay) -> bool {
        let keys = self.prompts.get_or_init(|| {
            let mut keys = FxHashSet::default();
            for path in &self.paths {
                let Some(definer) = Definer::at(path) else {
                    continue;
                };
                // A file that cannot be read has the names of its path.
                let text = files.read(&root.join(path)).unwrap_or_default();
                keys.extend(definer.names(&text).iter().map(|it| definers::key(it)));
            }
            keys
        });
        keys.contains(&definers::key(name))
    }
}
