//! The files around a document: its settings, the protocols that govern it, and what it imports.

mod files;
mod imports;
mod search;
mod targets;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use files::{Files, MemoryFiles, Node, normalize, relative};
pub use imports::{Imported, MAX_HOPS};
use rustc_hash::FxHashMap;

use crate::config::{CONFIG_FILE, ConfigError, Settings};
use crate::document::kind::PROTOCOL_FILE;
use crate::document::{Context, Document, FileKind, Protocol};
use crate::text::{LineIndex, Span, Unit, quoted};

/// Where a folder's protocol file may be.
pub const PROTOCOL_PLACES: [&str; 4] =
    [PROTOCOL_FILE, "TEAM_PROTOCOL.MD", ".claude/TEAM_PROTOCOL.md", "docs/TEAM_PROTOCOL.md"];

/// A view of `Files` that remembers what it has read. When those change, make a new one with `renewed`.
pub struct Project {
    pub files: Arc<dyn Files>,
    /// Folders that stand in for the root where there is no repository and no `liacl.toml`.
    bases: Vec<PathBuf>,
    rule_names: Vec<&'static str>,
    folders: Cache<Arc<Folder>>,
    imported: Cache<Option<Arc<Document>>>,
    last_good: Arc<Cache<Arc<Settings>>>,
}

/// A `liacl.toml` that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenConfig {
    pub path: PathBuf,
    /// From 1.
    pub line: usize,
    pub error: ConfigError,
}

#[derive(Clone, Default)]
struct Folder {
    context: Arc<Context>,
    /// How many of the context's protocols were found by name. The rest are from the settings.
    found: usize,
    broken: Option<Arc<BrokenConfig>>,
}

struct Cache<T>(Mutex<FxHashMap<PathBuf, T>>);

impl<T: Clone> Cache<T> {
    const MOST: usize = 4096;

    fn new() -> Self {
        Self(Mutex::default())
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<PathBuf, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, path: &Path) -> Option<T> {
        self.lock().get(path).cloned()
    }

    fn put(&self, path: &Path, value: T) -> T {
        let mut map = self.lock();
        if map.len() >= Self::MOST {
            map.clear();
        }
        map.insert(path.into(), value.clone());
        value
    }
}

impl Project {
    /// `rule_names` are those that settings may name.
    pub fn new(files: Arc<dyn Files>, bases: Vec<PathBuf>, rule_names: Vec<&'static str>) -> Self {
        Self {
            files,
            bases,
            rule_names,
            folders: Cache::new(),
            imported: Cache::new(),
            last_good: Arc::new(Cache::new()),
        }
    }

    /// Forgets all but the last good settings.
    pub fn renewed(&self, files: Arc<dyn Files>, bases: Vec<PathBuf>) -> Self {
        Self { last_good: Arc::clone(&self.last_good), ..Self::new(files, bases, self.rule_names.clone()) }
    }

    pub fn bases(&self) -> &[PathBuf] {
        &self.bases
    }

    /// Parses `text` as the file at `path`, which is absolute and normal.
    pub fn document(&self, path: &Path, kind: FileKind, text: String) -> Document {
        Document::parse(path, kind, text, self.context(path))
    }

    pub fn read_document(&self, path: &Path) -> Option<Document> {
        Some(self.document(path, FileKind::named(path), self.files.read(path)?))
    }

    pub fn context(&self, file: &Path) -> Arc<Context> {
        Arc::clone(&self.folder_of(file).context)
    }

    /// The mistake in the settings that apply to `file`. Until it is mended, the last good ones hold.
    pub fn broken_config(&self, file: &Path) -> Option<Arc<BrokenConfig>> {
        self.folder_of(file).broken.clone()
    }

    /// Whether a folder walk picks up `file`, and as what.
    pub fn walked_kind(&self, file: &Path) -> Option<FileKind> {
        let context = self.context(file);
        let is_asked_for =
            || context.settings.is_prompt(file) || context.protocols.iter().any(|protocol| *protocol.path == *file);
        FileKind::walked(file)
            .or_else(|| is_asked_for().then(|| FileKind::named(file)))
            .filter(|_| !context.settings.excludes(file))
    }

    fn folder_of(&self, file: &Path) -> Arc<Folder> {
        // Upward to a known folder or the repository's root, and then down again.
        let mut unknown = Vec::new();
        let mut folder = Arc::default();
        for path in file.ancestors().skip(1) {
            if let Some(known) = self.folders.get(path) {
                folder = known;
                break;
            }
            let is_root = self.files.node(&path.join(".git")).is_some();
            unknown.push((path, is_root));
            if is_root {
                break;
            }
        }
        unknown
            .into_iter()
            .rev()
            .fold(folder, |above, (path, is_root)| self.folders.put(path, self.enter(path, is_root, above)))
    }

    fn enter(&self, path: &Path, is_repository: bool, above: Arc<Folder>) -> Arc<Folder> {
        let config = path.join(CONFIG_FILE);
        let has_config = self.files.node(&config) == Some(Node::File) && !above.context.settings.excludes(&config);
        let here: Vec<PathBuf> = PROTOCOL_PLACES
            .iter()
            .map(|place| path.join(place))
            .filter(|file| self.files.node(file) == Some(Node::File))
            .collect();
        let is_root = is_repository
            || (above.context.root.is_none() && (has_config || self.bases.iter().any(|base| base == path)));
        if !is_root && !has_config && here.is_empty() {
            return above;
        }
        let (settings, broken) = if has_config {
            self.settings(&config, path)
        } else {
            (Arc::clone(&above.context.settings), above.broken.clone())
        };
        let mut protocols: Vec<Protocol> = Vec::new();
        let add = |protocols: &mut Vec<Protocol>, file: &Path| {
            let is_new =
                protocols.iter().all(|protocol| self.files.identity(&protocol.path) != self.files.identity(file));
            let known = above.context.protocols.iter().find(|protocol| *protocol.path == *file).cloned();
            protocols.extend(
                is_new.then(|| known.or_else(|| Some(Document::protocol(file, self.files.read(file)?)))).flatten(),
            );
        };
        here.iter().for_each(|file| add(&mut protocols, file));
        above.context.protocols[..above.found].iter().for_each(|protocol| add(&mut protocols, &protocol.path));
        let found = protocols.len();
        settings.protocol.iter().for_each(|(file, _)| add(&mut protocols, &normalize(file)));
        let root = if is_root { Some(path.into()) } else { above.context.root.clone() };
        Arc::new(Folder { context: Arc::new(Context { settings, protocols, root }), found, broken })
    }

    fn settings(&self, config: &Path, folder: &Path) -> (Arc<Settings>, Option<Arc<BrokenConfig>>) {
        let text = self.files.read(config);
        let unreadable = || ConfigError { span: Span::default(), message: "cannot be read as UTF-8 text".into() };
        let parsed =
            text.as_deref().ok_or_else(unreadable).and_then(|text| Settings::parse(text, folder, &self.rule_names));
        let verified = parsed.and_then(|settings| {
            match settings.protocol.iter().find(|(file, _)| self.files.node(&normalize(file)) != Some(Node::File)) {
                Some((file, span)) => Err(ConfigError {
                    span: *span,
                    message: format!(
                        "the protocol file {} does not exist",
                        quoted(&relative(&normalize(file), folder))
                    ),
                }),
                None => Ok(settings),
            }
        });
        match verified {
            Ok(settings) => (self.last_good.put(config, Arc::new(settings)), None),
            Err(error) => {
                let line =
                    LineIndex::new(text.as_deref().unwrap_or_default(), Unit::Byte).line_of(error.span.start) + 1;
                (
                    self.last_good.get(config).unwrap_or_default(),
                    Some(Arc::new(BrokenConfig { path: config.into(), line, error })),
                )
            }
        }
    }
}
