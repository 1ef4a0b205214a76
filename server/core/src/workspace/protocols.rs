//! Which protocol files govern which folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Node, Workspace};
use crate::base::text::UnreadFile;
use crate::document::kind::{PROTOCOL_FILE, is_protocol_name};
use crate::document::{Context, Document, Protocol};
use crate::schema::settings::CONFIG_FILE;

/// Where a folder's protocol file may be.
pub const PROTOCOL_PLACES: [&str; 4] = [
    PROTOCOL_FILE,
    "TEAM_PROTOCOL.MD",
    ".claude/TEAM_PROTOCOL.md",
    "docs/TEAM_PROTOCOL.md",
];

/// The folders that each protocol file of a project governs, by its identity.
pub type Governed = BTreeMap<Arc<Path>, BTreeSet<PathBuf>>;

impl Workspace {
    pub(super) fn protocols_in(&self, folder: &Path) -> Vec<PathBuf> {
        let places = PROTOCOL_PLACES.iter().map(|place| folder.join(place));
        places
            .filter(|file| matches!(self.files.node(file), Some(Node::File | Node::BrokenLink)))
            .collect()
    }

    /// Reads each file once, and none that the folder `above` has read.
    pub(super) fn read_protocols<'a>(
        &self,
        paths: impl Iterator<Item = &'a PathBuf>,
        above: &Context,
    ) -> (Vec<Protocol>, Vec<UnreadFile>) {
        let (mut protocols, mut unread, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
        for path in paths {
            let identity = self.files.identity(path);
            if !seen.insert(identity.clone()) {
                continue;
            }
            if let Some(known) = above
                .protocols
                .iter()
                .find(|protocol| *protocol.identity == identity)
            {
                protocols.push(known.clone());
                continue;
            }
            match self.files.read(path) {
                Ok(text) => protocols.push(Document::protocol(path, &identity, text)),
                Err(cause) => unread.push(UnreadFile {
                    path: path.clone(),
                    cause,
                }),
            }
        }
        (protocols, unread)
    }

    /// The highest folder above `file` whose files all see the protocol file with this identity.
    pub fn governed_folder(&self, file: &Path, identity: &Path) -> Option<PathBuf> {
        let is_governed = |folder: &&Path| self.context(&folder.join("_")).has_protocol(identity);
        file.ancestors()
            .skip(1)
            .take_while(is_governed)
            .last()
            .map(Path::to_path_buf)
    }

    /// Every folder whose files see the definitions of the file with this identity. Links and settings can bring
    /// them into any part of the project that `from` belongs to.
    pub fn governed_folders(&self, from: &Document, identity: &Path) -> Vec<PathBuf> {
        let mut folders = Vec::from_iter(self.governed_folder(&from.path, identity));
        if let Some(root) = from
            .context
            .root
            .as_deref()
            .filter(|root| !folders.iter().any(|it| root.starts_with(it)))
        {
            let governed = self
                .governed
                .get_or_search(root, || self.governed_under(root));
            folders.extend(governed.get(identity).into_iter().flatten().cloned());
        }
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        folders
    }

    fn governed_under(&self, root: &Path) -> Governed {
        let mut governed = Governed::new();
        let brings_protocols =
            |file: &&PathBuf| is_protocol_name(file) || file.ends_with(CONFIG_FILE);
        for file in self.files.walk(root).files.iter().filter(brings_protocols) {
            for protocol in &self.context(file).protocols {
                let folder = self.governed_folder(file, &protocol.identity);
                governed
                    .entry(Arc::clone(&protocol.identity))
                    .or_default()
                    .extend(folder);
            }
        }
        governed
    }
}
