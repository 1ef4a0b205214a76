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

const MARKDOWN: [&str; 3] = ["md", "markdown", "mdc"];
const TEMPLATES: [&str; 6] = ["j2", "jinja", "jinja2", "hbs", "prompt", "prompty"];

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
}

/// The file's name, with its extension in lower case.
fn name(path: &Path) -> String {
    format!(
        "{}.{}",
        path.file_stem().unwrap_or_default().to_string_lossy(),
        extension(path)
    )
}

impl FileKind {
    /// The kind of a file that a folder walk picks up.
    pub fn walked(path: &Path) -> Option<Self> {
        let extension = extension(path);
        let is_text =
            MARKDOWN.contains(&extension.as_str()) || TEMPLATES.contains(&extension.as_str());
        Dialect::from_id(&extension)
            .map(Self::Messages)
            .or(is_text.then_some(Self::Markdown))
    }

    /// The kind of a file that someone asked for by name.
    pub fn named(path: &Path) -> Self {
        let is_json = matches!(extension(path).as_str(), "json" | "jsonl");
        Self::walked(path).unwrap_or(if is_json { Self::Json } else { Self::Markdown })
    }
}

/// Markdown proper, which formatters rewrite, and not a template.
pub fn is_markdown(path: &Path) -> bool {
    MARKDOWN.contains(&extension(path).as_str())
}

pub fn is_protocol_name(path: &Path) -> bool {
    name(path) == PROTOCOL_FILE
}

/// `CLAUDE*.md`, which is loaded with its imports.
pub fn has_imports(path: &Path) -> bool {
    let name = name(path);
    name.starts_with("CLAUDE") && name.ends_with(".md")
}

/// Whether the path, from the project's root, is that of a prompt.
pub fn is_prompt_name(path: &Path) -> bool {
    const NAMES: [&str; 5] = [
        "AGENTS.md",
        "GEMINI.md",
        "SKILL.md",
        PROTOCOL_FILE,
        "copilot-instructions.md",
    ];
    const ENDINGS: [&str; 3] = [".agent.md", ".instructions.md", ".mdc"];
    let name = name(path);
    NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
        || has_imports(path)
        || (is_markdown(path) && path.iter().any(|part| part == ".claude"))
        || (FileKind::walked(path).is_some()
            && path.to_string_lossy().to_lowercase().contains("prompt"))
}
