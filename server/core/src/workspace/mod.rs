//! The files around a document: its settings, the protocols that govern it, and what it imports.

mod cache;
pub mod card;
pub mod cost;
mod files;
mod globs;
mod imports;
mod protocols;
mod search;
mod targets;
mod uses;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use files::{Files, MemoryFiles, Node, Walk};
pub use imports::{Imported, MAX_HOPS};
pub use protocols::PROTOCOL_PLACES;
pub use search::Searched;
pub use uses::Declared;

use crate::base::text::{LineIndex, ReadError, Span, Unit, relative};
use crate::document::{Context, Document, FileKind};
use crate::schema::settings::{CONFIG_FILE, ConfigError, ConfigErrorKind, Settings};
use cache::{Cache, SearchCache};
use protocols::Governed;

/// A view of `Files` that remembers what it has read. When those change, make a new one with `renewed`.
pub struct Workspace {
    pub files: Arc<dyn Files>,
    /// Folders that stand in for the root where there is no repository and no `liacl.toml`.
    bases: Vec<PathBuf>,
    rule_names: Vec<&'static str>,
    folders: Cache<Arc<Folder>>,
    imported: Cache<Result<Arc<Document>, ReadError>>,
    /// These two are by a project's root.
    governed: SearchCache<Governed>,
    declared: SearchCache<uses::Declarations>,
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
    /// The protocol files that were found by name, here and above, nearest first.
    found: Vec<PathBuf>,
    broken: Option<Arc<BrokenConfig>>,
}

impl Workspace {
    /// `rule_names` are those that settings may name.
    pub fn new(files: Arc<dyn Files>, bases: Vec<PathBuf>, rule_names: Vec<&'static str>) -> Self {
        Self {
            files,
            bases,
            rule_names,
            folders: Cache::new(),
            imported: Cache::new(),
            governed: Cache::new(),
            declared: Cache::new(),
            last_good: Arc::new(Cache::new()),
        }
    }

    /// Forgets all but the last good settings.
    pub fn renewed(&self, files: Arc<dyn Files>, bases: Vec<PathBuf>) -> Self {
        Self {
            last_good: Arc::clone(&self.last_good),
            ..Self::new(files, bases, self.rule_names.clone())
        }
    }

    pub fn rule_names(&self) -> &[&'static str] {
        &self.rule_names
    }

    pub fn bases(&self) -> &[PathBuf] {
        &self.bases
    }

    /// Parses `text` as the file at `path`, which is absolute and normal.
    pub fn document(&self, path: &Path, kind: FileKind, text: String) -> Document {
        Document::parse_file(
            path,
            &self.files.identity(path),
            kind,
            text,
            self.context(path),
        )
    }

    pub fn read_document(&self, path: &Path) -> Option<Document> {
        Some(self.document(path, FileKind::named(path), self.files.read(path).ok()?))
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
            || context.settings.is_prompt(file) || context.settings.names_protocol(file);
        FileKind::walked(file)
            .or_else(|| is_asked_for().then(|| FileKind::named(file)))
            .filter(|_| !context.settings.excludes(file))
    }

    /// Whether agents are known to read `file`, without a look at its text.
    pub fn is_for_agents(&self, file: &Path) -> bool {
        let context = self.context(file);
        matches!(FileKind::walked(file), Some(FileKind::Messages(_)))
            || context.names_prompt(file)
            || context.settings.names_protocol(file)
    }

    /// Whether Markdown in `folder` is a prompt just for being there.
    pub fn holds_files_for_agents(&self, folder: &Path) -> bool {
        self.is_for_agents(&folder.join("_.md"))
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
            .fold(folder, |above, (path, is_root)| {
                self.folders.put(path, self.enter(path, is_root, above))
            })
    }

    fn enter(&self, path: &Path, is_repository: bool, above: Arc<Folder>) -> Arc<Folder> {
        let config = path.join(CONFIG_FILE);
        let has_config = matches!(
            self.files.node(&config),
            Some(Node::File | Node::BrokenLink)
        ) && !above.context.settings.excludes(&config);
        let here = self.protocols_in(path);
        let is_root = is_repository
            || (above.context.root.is_none()
                && (has_config || self.bases.iter().any(|base| base == path)));
        if !is_root && !has_config && here.is_empty() {
            return above;
        }
        let (settings, broken) = if has_config {
            self.settings(&config, path)
        } else {
            (Arc::clone(&above.context.settings), above.broken.clone())
        };
        let found = [here, above.found.clone()].concat();
        let named = settings.protocol.iter().map(|(file, _)| file);
        let (protocols, unread_protocols) =
            self.read_protocols(found.iter().chain(named), &above.context);
        let root = if is_root {
            Some(path.into())
        } else {
            above.context.root.clone()
        };
        Arc::new(Folder {
            context: Arc::new(Context {
                settings,
                protocols,
                unread_protocols,
                root,
            }),
            found,
            broken,
        })
    }

    fn settings(&self, config: &Path, folder: &Path) -> (Arc<Settings>, Option<Arc<BrokenConfig>>) {
        let text = self.files.read(config);
        let parsed = match &text {
            Ok(text) => Settings::parse(text, folder, &self.rule_names),
            Err(cause) => Err(ConfigError {
                span: Span::default(),
                kind: ConfigErrorKind::Unreadable(cause.clone()),
            }),
        };
        let verified = parsed.and_then(|settings| {
            match settings
                .protocol
                .iter()
                .find(|(file, _)| self.files.node(file) != Some(Node::File))
            {
                Some((file, span)) => Err(ConfigError {
                    span: *span,
                    kind: ConfigErrorKind::MissingProtocol {
                        path: relative(file, folder),
                    },
                }),
                None => Ok(settings),
            }
        });
        match verified {
            Ok(settings) => (self.last_good.put(config, Arc::new(settings)), None),
            Err(error) => {
                let line = LineIndex::new(text.as_deref().unwrap_or_default(), Unit::Byte)
                    .line_of(error.span.start)
                    + 1;
                (
                    self.last_good.get(config).unwrap_or_default(),
                    Some(Arc::new(BrokenConfig {
                        path: config.into(),
                        line,
                        error,
                    })),
                )
            }
        }
    }
}
