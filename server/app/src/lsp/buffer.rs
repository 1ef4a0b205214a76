//! An open document.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use liacl_core::base::text::Unit;
use liacl_core::document::FileKind;
use liacl_core::lint::Survey;
use liacl_core::schema::settings::CONFIG_FILE;
use liacl_core::schema::{Dialect, Kind};
use liacl_core::workspace::Files;
use ropey::Rope;
use tower_lsp_server::ls_types::{Position, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use super::snapshot::Analysis;
use super::uri::{self, Place};
use crate::disk::Disk;

pub struct Buffer {
    pub uri: Uri,
    /// For an unsaved buffer, a made-up name in the first workspace folder.
    pub path: PathBuf,
    /// The same for the buffers of a link and of its target.
    pub identity: PathBuf,
    /// It is the current text of the file at `path`, so other documents read it in place of the disk.
    pub is_file: bool,
    pub kind: FileKind,
    pub version: i32,
    pub text: Rope,
    /// Dropped on every change that could alter it.
    pub analysis: Option<Arc<Analysis>>,
    pub survey: Arc<Survey>,
    /// The undeclared codes that the survey looked for, or `None` if another file has changed since.
    pub surveyed_for: Option<BTreeSet<(Kind, String)>>,
    /// Its last edit, counted over all buffers. 0 before the first.
    pub last_edit: u64,
}

impl Buffer {
    pub fn open(item: TextDocumentItem, workspace: Option<&Path>) -> Self {
        let is_prompt =
            ["prompt", "instructions", "chatagent", "skill"].contains(&item.language_id.as_str());
        let (path, is_file) = match uri::place(&item.uri) {
            Place::File(path) => (path, true),
            Place::VersionOf(path) => (path, false),
            Place::Named(name) => {
                let name = if Path::new(&name).file_name().is_some() {
                    name
                } else {
                    "untitled".into()
                };
                (
                    workspace.unwrap_or(Path::new("/")).join(if is_prompt {
                        name + ".prompt"
                    } else {
                        name
                    }),
                    false,
                )
            }
        };
        let by_language = || match item.language_id.as_str() {
            "json" | "jsonl" | "jsonc" => Some(FileKind::Json),
            language => Dialect::from_id(language).map(FileKind::Messages),
        };
        let by_name = if path.ends_with(CONFIG_FILE) {
            Some(FileKind::Settings)
        } else {
            FileKind::walked(&path)
        };
        let kind = by_name
            .or_else(by_language)
            .unwrap_or_else(|| FileKind::named(&path));
        Self {
            uri: item.uri,
            identity: Disk.identity(&path),
            path,
            is_file,
            kind,
            version: item.version,
            text: Rope::from_str(&item.text),
            analysis: None,
            survey: Arc::default(),
            surveyed_for: None,
            last_edit: 0,
        }
    }

    pub fn is_config(&self) -> bool {
        self.kind == FileKind::Settings
    }

    pub fn edit(&mut self, change: &TextDocumentContentChangeEvent, unit: Unit) {
        let Some(range) = change.range else {
            return self.text = Rope::from_str(&change.text);
        };
        let (a, b) = (
            self.char_at(range.start, unit),
            self.char_at(range.end, unit),
        );
        self.text.remove(a.min(b)..a.max(b));
        self.text.insert(a.min(b), &change.text);
    }

    /// A position past the end of its line or of the text means that end.
    fn char_at(&self, position: Position, unit: Unit) -> usize {
        let Some(line) = self.text.get_line(position.line as usize) else {
            return self.text.len_chars();
        };
        let line_end = line
            .chars_at(line.len_chars())
            .reversed()
            .take_while(|c| matches!(c, '\n' | '\r'))
            .count();
        let (line, column) = (
            line.slice(..line.len_chars() - line_end),
            position.character as usize,
        );
        let within = match unit {
            Unit::Byte => line.byte_to_char(column.min(line.len_bytes())),
            Unit::Char => column.min(line.len_chars()),
            Unit::Utf16 => line.utf16_cu_to_char(column.min(line.len_utf16_cu())),
        };
        self.text.line_to_char(position.line as usize) + within
    }
}
