//! What each folder takes from those above it: the project's root, its settings, protocols, plugins and formats.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Cache;
use super::files::Node;
use super::formats::{self, Scan, Scans, Site};
use super::overlay::Overlay;
use super::plugins::{self, MANIFEST_FOLDER};
use super::settings::{BrokenConfig, SettingsLoader};
use crate::base::text::UnreadFile;
use crate::document::kind::PROTOCOL_FILE;
use crate::document::{Context, Document, FileKind, Protocol, Search};
use crate::schema::settings::CONFIG_FILE;

/// Where a folder's protocol file may be.
pub const PROTOCOL_PLACES: [&str; 4] = [
    PROTOCOL_FILE,
    "TEAM_PROTOCOL.MD",
    ".claude/TEAM_PROTOCOL.md",
    "docs/TEAM_PROTOCOL.md",
];

/// Whether a folder with an entry of this name may have a root, settings, a protocol or plugins of its own.
/// Many file systems ignore letter case.
pub fn may_affect_context(name: &OsStr) -> bool {
    let first_parts = PROTOCOL_PLACES
        .iter()
        .filter_map(|place| place.split('/').next());
    first_parts
        .chain([CONFIG_FILE, ".git", MANIFEST_FOLDER])
        .any(|it| name.eq_ignore_ascii_case(it))
}

const MAX_FOLDERS: usize = 1 << 16;

/// Remembers each folder that it was asked about. When their files change, use `renewed`.
pub struct Contexts {
    /// Folders that stand in for the root where there is no repository and no `liacl.toml`.
    bases: Arc<[PathBuf]>,
    settings: Arc<SettingsLoader>,
    pub scans: Arc<Scans>,
    folders: Cache<Arc<Folder>>,
    /// Those that a walk has shown to bring nothing of their own, which spares seven looks at the disk.
    plain: Cache<()>,
}

/// A folder that brings nothing of its own shares this with the one above.
#[derive(Clone)]
struct Folder {
    context: Arc<Context>,
    /// The protocol files that were found by name, here and above, nearest first.
    found: Vec<PathBuf>,
    /// Those for formats, likewise.
    scans: Vec<Arc<Scan>>,
    broken: Option<Arc<BrokenConfig>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FolderKind {
    Plain,
    Repository,
    Other,
}

impl Contexts {
    pub fn new(bases: Arc<[PathBuf]>, settings: Arc<SettingsLoader>) -> Self {
        Self {
            bases,
            settings,
            scans: Arc::default(),
            folders: Cache::with_limit(MAX_FOLDERS),
            plain: Cache::with_limit(MAX_FOLDERS),
        }
    }

    /// It keeps the scans for formats, which no edit outdates.
    pub fn renewed(&self) -> Self {
        Self {
            scans: Arc::clone(&self.scans),
            ..self.rescanned()
        }
    }

    pub fn rescanned(&self) -> Self {
        self.with_bases(Arc::clone(&self.bases))
    }

    pub fn with_bases(&self, bases: Arc<[PathBuf]>) -> Self {
        Self::new(bases, Arc::clone(&self.settings))
    }

    pub fn rule_names(&self) -> &[&'static str] {
        &self.settings.rule_names
    }

    pub fn note_plain(&self, folders: &[PathBuf], files: &Overlay) {
        for folder in folders {
            // The walk has not seen a buffer that is not saved yet.
            let has_open_file = files
                .open
                .values()
                .any(|file| file.path.starts_with(folder));
            if !has_open_file && !self.bases.contains(folder) {
                self.plain.put(folder, ());
            }
        }
    }

    pub fn of(&self, file: &Path, files: &Overlay) -> Arc<Context> {
        Arc::clone(&self.folder_of(file, files).context)
    }

    pub fn broken_config(&self, file: &Path, files: &Overlay) -> Option<Arc<BrokenConfig>> {
        self.folder_of(file, files).broken.clone()
    }

    /// The highest folder above `file` whose files all see the protocol file with this identity.
    pub fn governed_folder(
        &self,
        file: &Path,
        identity: &Path,
        files: &Overlay,
    ) -> Option<PathBuf> {
        let is_governed = |folder: &&Path| self.of(&folder.join("_"), files).has_protocol(identity);
        let governed = file.ancestors().skip(1).take_while(is_governed);
        governed.last().map(Path::to_path_buf)
    }

    /// Goes up to a known folder or to the repository's root, and then down again.
    fn folder_of(&self, file: &Path, files: &Overlay) -> Arc<Folder> {
        let mut unknown = Vec::new();
        let mut known = None;
        for path in file.ancestors().skip(1) {
            known = self.folders.get(path);
            if known.is_some() {
                break;
            }
            let kind = self.kind_of(path, files);
            unknown.push((path, kind));
            if kind == FolderKind::Repository {
                break;
            }
        }

        let mut folder = known.unwrap_or_else(|| self.outside());
        for (path, kind) in unknown.into_iter().rev() {
            if kind != FolderKind::Plain {
                folder = self.enter(path, kind, folder, files);
            }
            self.folders.put(path, Arc::clone(&folder));
        }
        folder
    }

    fn kind_of(&self, path: &Path, files: &Overlay) -> FolderKind {
        if self.plain.get(path).is_some() {
            FolderKind::Plain
        } else if files.node(&path.join(".git")).is_some() {
            FolderKind::Repository
        } else {
            FolderKind::Other
        }
    }

    /// What stands above every project.
    fn outside(&self) -> Arc<Folder> {
        let context = Context {
            settings: self.settings.defaults(),
            ..Context::default()
        };
        Arc::new(Folder {
            context: Arc::new(context),
            found: Vec::new(),
            scans: Vec::new(),
            broken: None,
        })
    }

    fn enter(
        &self,
        path: &Path,
        kind: FolderKind,
        above: Arc<Folder>,
        files: &Overlay,
    ) -> Arc<Folder> {
        let config = path.join(CONFIG_FILE);
        let has_config = is_file(&config, files) && !above.context.settings.excludes(&config);
        let is_base = self.bases.iter().any(|base| base == path);
        let is_root = kind == FolderKind::Repository
            || (above.context.root.is_none() && (has_config || is_base));
        let places = PROTOCOL_PLACES.iter().map(|place| path.join(place));
        let mut found: Vec<PathBuf> = places.filter(|place| is_file(place, files)).collect();
        let mut plugins = plugins::declared_in(path, is_root, files);
        plugins.retain(|plugin| !above.context.plugins.contains(plugin));
        let site = Site {
            folder: path.into(),
            is_root,
            plugins: plugins.clone(),
        };
        let scan = self.scan(site, &above, files);
        if !is_root && !has_config && found.is_empty() && plugins.is_empty() && scan.is_none() {
            return above;
        }

        let (settings, broken) = if has_config {
            self.settings.load(&config, path, files)
        } else {
            (Arc::clone(&above.context.settings), above.broken.clone())
        };
        found.extend_from_slice(&above.found);
        let named = settings.protocol.iter().map(|(file, _)| file);
        let (protocols, unread_protocols) =
            read_protocols(found.iter().chain(named), &above.context, files);
        let root = if is_root {
            Some(path.into())
        } else {
            above.context.root.clone()
        };
        let scans: Vec<_> = scan.into_iter().chain(above.scans.clone()).collect();
        let context = Arc::new(Context {
            formats: Arc::new(formats::gather(&scans, &protocols, &settings, files)),
            search: Search::default(),
            settings,
            protocols,
            unread_protocols,
            root,
            plugins: above.context.plugins.with(plugins),
        });
        Arc::new(Folder {
            context,
            found,
            scans,
            broken,
        })
    }

    /// `None` for a folder that has no place for formats, or is above every project.
    fn scan(&self, site: Site, above: &Folder, files: &Overlay) -> Option<Arc<Scan>> {
        let has_places =
            || !site.plugins.is_empty() || files.node(&site.claude_folder()) == Some(Node::Folder);
        let is_site = site.is_root || (above.context.root.is_some() && has_places());
        is_site.then(|| self.scans.of(site, files))
    }
}

/// A broken link counts, so that it is reported and not passed over.
fn is_file(path: &Path, files: &Overlay) -> bool {
    matches!(files.node(path), Some(Node::File | Node::BrokenLink))
}

/// Reads each file once, and none that the folder `above` has read.
fn read_protocols<'a>(
    paths: impl Iterator<Item = &'a PathBuf>,
    above: &Context,
    files: &Overlay,
) -> (Vec<Protocol>, Vec<UnreadFile>) {
    let mut protocols = Vec::new();
    let mut unread = Vec::new();
    let mut seen = BTreeSet::new();
    for path in paths {
        let identity = files.identity(path);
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
        match files.read(path) {
            Ok(text) => protocols.push(Document::protocol(path, &identity, text)),
            Err(cause) => unread.push(UnreadFile {
                path: path.clone(),
                cause,
            }),
        }
    }
    (protocols, unread)
}

/// Whether a folder walk picks up `file`, and as what.
pub fn walked_kind(file: &Path, context: &Context) -> Option<FileKind> {
    let settings = &context.settings;
    let kind = match FileKind::walked(file) {
        Some(kind) => kind,
        None if settings.is_prompt(file) || settings.names_protocol(file) => FileKind::named(file),
        None => return None,
    };
    (!settings.excludes(file)).then_some(kind)
}

/// Whether agents are known to read `file`, without a look at its text.
pub fn is_for_agents(file: &Path, context: &Context) -> bool {
    matches!(FileKind::walked(file), Some(FileKind::Messages(_)))
        || context.names_prompt(file)
        || context.settings.names_protocol(file)
}
