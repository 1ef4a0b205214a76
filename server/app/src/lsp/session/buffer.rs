//! One version of an open document, and what has been worked out about it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use liacl_core::base::text::{DecodeError, LineIndex, MAX_FILE_BYTES, Unit};
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::{Carried, Finding, rules};
use liacl_core::schema::Dialect;
use liacl_core::schema::settings::CONFIG_FILE;
use liacl_core::workspace::Workspace;
use ropey::Rope;
use tower_lsp_server::ls_types::{Position, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use crate::disk;
use crate::lsp::wire::uri::{self, Place};

/// The language ids under which editors open prompts.
const PROMPT_LANGUAGES: [&str; 5] = ["prompt", "instructions", "chatagent", "chatmode", "skill"];
/// Up to this size, a document is parsed and checked in a few milliseconds.
const MAX_QUICK_BYTES: usize = 256 << 10;

#[derive(Clone)]
pub struct Buffer {
    pub uri: Uri,
    /// For an unsaved buffer, a made-up name in the first workspace folder.
    pub path: PathBuf,
    /// The same for the buffers of a link and of its target.
    pub identity: PathBuf,
    /// It is the current text of the file at `path`, so other documents read it in place of the disk.
    pub is_file: bool,
    pub kind: FileKind,
    has_prompt_language: bool,
    pub version: i32,
    pub text: Rope,
    /// Its last edit, counted over all buffers. 0 before the first.
    pub last_edit: u64,
    /// What the slow rules last found, which may be in an earlier text.
    pub slow_findings: Option<Arc<Carried>>,
    /// Made by whoever needs it first, and shared by the snapshots for which it holds.
    analysis: Arc<OnceLock<Analysis>>,
}

pub struct Analysis {
    pub document: Document,
    pub lines: LineIndex,
    pub own_findings: OnceLock<OwnFindings>,
    /// All the findings, once a worker has searched the project for them.
    pub searched_findings: Mutex<Option<Arc<[Finding]>>>,
}

/// What can be found without a search of the project.
pub struct OwnFindings {
    pub findings: Arc<[Finding]>,
    /// Some project rule has more to say after one.
    pub needs_search: bool,
}

impl Buffer {
    pub fn open(item: TextDocumentItem, first_folder: Option<&Path>) -> Self {
        let place = uri::place(&item.uri);
        let is_file = matches!(place, Place::File(_));
        let path = match place {
            Place::File(path) | Place::VersionOf(path) => path,
            Place::Named(name) => first_folder
                .unwrap_or(Path::new("/"))
                .join(made_up_name(name, &item.language_id)),
        };
        Self {
            uri: item.uri,
            identity: disk::identity(&path),
            kind: kind_of(&path, &item.language_id),
            has_prompt_language: PROMPT_LANGUAGES.contains(&item.language_id.as_str()),
            path,
            is_file,
            version: item.version,
            text: Rope::from_str(&item.text),
            last_edit: 0,
            slow_findings: None,
            analysis: Arc::default(),
        }
    }

    pub fn is_config(&self) -> bool {
        self.kind == FileKind::Settings
    }

    /// Whether the main loop may work on it.
    pub fn is_small(&self) -> bool {
        self.text.len_bytes() <= MAX_QUICK_BYTES
    }

    pub fn analysis(&self, workspace: &Workspace, unit: Unit) -> &Analysis {
        self.analysis.get_or_init(|| self.analyse(workspace, unit))
    }

    /// False also while that is not known yet.
    pub fn needs_search(&self) -> bool {
        let own = self
            .analysis
            .get()
            .and_then(|analysis| analysis.own_findings.get());
        own.is_some_and(|own| own.needs_search)
    }

    pub fn forget_analysis(&mut self) {
        self.analysis = Arc::default();
    }

    pub fn edit(&mut self, change: &TextDocumentContentChangeEvent, unit: Unit) {
        self.forget_analysis();
        let Some(range) = change.range else {
            self.text = Rope::from_str(&change.text);
            return;
        };
        let a = self.char_at(range.start, unit);
        let b = self.char_at(range.end, unit);
        self.text.remove(a.min(b)..a.max(b));
        self.text.insert(a.min(b), &change.text);
    }

    /// A position past the end of its line or of the text means that end.
    fn char_at(&self, position: Position, unit: Unit) -> usize {
        let Some(line) = self.text.get_line(position.line as usize) else {
            return self.text.len_chars();
        };
        let backwards = line.chars_at(line.len_chars()).reversed();
        let line_end = backwards.take_while(|c| matches!(c, '\n' | '\r')).count();
        let line = line.slice(..line.len_chars() - line_end);

        let column = position.character as usize;
        let within = match unit {
            Unit::Byte => line.byte_to_char(column.min(line.len_bytes())),
            Unit::Char => column.min(line.len_chars()),
            Unit::Utf16 => line.utf16_cu_to_char(column.min(line.len_utf16_cu())),
        };
        self.text.line_to_char(position.line as usize) + within
    }

    pub fn parse(&self, text: String, workspace: &Workspace) -> Document {
        let mut document = workspace.document_known_as(&self.identity, &self.path, self.kind, text);
        if self.has_prompt_language {
            document.presume_prompt();
        }
        document
    }

    fn analyse(&self, workspace: &Workspace, unit: Unit) -> Analysis {
        let mut text = String::new();
        let mut own_findings = OnceLock::new();
        if self.text.len_bytes() > MAX_FILE_BYTES {
            let findings = Arc::from([rules::unreadable(DecodeError::TooLarge)]);
            own_findings = OwnFindings {
                findings,
                needs_search: false,
            }
            .into();
        } else {
            text = String::from(&self.text);
        }
        let document = self.parse(text, workspace);
        Analysis {
            lines: document.line_index(unit),
            document,
            own_findings,
            searched_findings: Mutex::default(),
        }
    }
}

fn made_up_name(name: String, language: &str) -> String {
    let name = if Path::new(&name).file_name().is_some() {
        name
    } else {
        "untitled".into()
    };
    if PROMPT_LANGUAGES.contains(&language) {
        name + ".prompt"
    } else {
        name
    }
}

/// The name decides where it can, so that the editor and the command line agree.
fn kind_of(path: &Path, language: &str) -> FileKind {
    if path.ends_with(CONFIG_FILE) {
        return FileKind::Settings;
    }
    let by_language = match language {
        "json" | "jsonl" | "jsonc" => Some(FileKind::Json),
        _ => Dialect::from_id(language).map(FileKind::Messages),
    };
    FileKind::walked(path)
        .or(by_language)
        .unwrap_or_else(|| FileKind::named(path))
}
