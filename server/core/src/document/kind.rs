//! What a file's name says about it.

use std::path::Path;

use crate::schema::Dialect;

/// How a file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// All of it is one dialect.
    Messages(Dialect),
    /// Markdown, a template, or any other text that is searched for messages.
    Markdown,
    Json,
    /// Text with no name, which reads as a fence with no label.
    Snippet,
    /// A snippet that an agent really sent. It is no template, so placeholders and `...` excuse nothing.
    Answer,
    /// A `liacl.toml`, which holds no messages.
    Settings,
}

pub const PROTOCOL_FILE: &str = "TEAM_PROTOCOL.md";

const MARKDOWN_EXTENSIONS: [&str; 3] = ["md", "markdown", "mdc"];
const TEMPLATE_EXTENSIONS: [&str; 6] = ["j2", "jinja", "jinja2", "hbs", "prompt", "prompty"];
const JSON_EXTENSIONS: [&str; 2] = ["json", "jsonl"];

const PROMPT_NAMES: [&str; 5] = [
    "AGENTS.md",
    "GEMINI.md",
    "SKILL.md",
    PROTOCOL_FILE,
    "copilot-instructions.md",
];
const PROMPT_ENDINGS: [&str; 3] = [".agent.md", ".instructions.md", ".mdc"];

impl FileKind {
    /// The kind of a file that a folder walk picks up.
    pub fn walked(path: &Path) -> Option<Self> {
        if is_markdown(path) || has_extension(path, &TEMPLATE_EXTENSIONS) {
            return Some(Self::Markdown);
        }
        Dialect::from_id(path.extension()?.to_str()?).map(Self::Messages)
    }

    /// The kind of a file that someone asked for by name.
    pub fn named(path: &Path) -> Self {
        if has_extension(path, &JSON_EXTENSIONS) {
            return Self::Json;
        }
        Self::walked(path).unwrap_or(Self::Markdown)
    }
}

/// Markdown proper, which formatters rewrite, and not a template.
pub fn is_markdown(path: &Path) -> bool {
    has_extension(path, &MARKDOWN_EXTENSIONS)
}

pub fn is_protocol_name(path: &Path) -> bool {
    has_extension(path, &["md"]) && path.file_stem() == Path::new(PROTOCOL_FILE).file_stem()
}

/// `CLAUDE*.md`
pub fn is_claude_name(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    has_extension(path, &["md"]) && stem.as_encoded_bytes().starts_with(b"CLAUDE")
}

/// Whether the path, from the project's root, is that of a prompt.
pub fn is_prompt_name(path: &Path) -> bool {
    let name = normal_name(path);
    let has_known_name = PROMPT_NAMES.contains(&name.as_str())
        || PROMPT_ENDINGS.iter().any(|ending| name.ends_with(ending));
    if has_known_name || is_claude_name(path) {
        return true;
    }
    if is_markdown(path) && path.iter().any(|part| part == ".claude") {
        return true;
    }
    FileKind::walked(path).is_some() && path.to_string_lossy().to_lowercase().contains("prompt")
}

/// Extensions match in any letter case.
fn has_extension(path: &Path, known: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    known
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// The file's name, with its extension in lower case.
fn normal_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    format!("{}.{}", stem.display(), extension.display())
}
