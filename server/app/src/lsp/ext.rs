//! Our own settings, requests and commands. docs/language-server.md describes them.

use liacl_core::base::tokens::Tokenizer;
use liacl_core::ide::hints::HintSettings;
use liacl_core::ide::start::RowKind;
use liacl_core::schema::Dialect;
use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::{
    Position, Range, TextDocumentIdentifier, TextEdit, Uri, WorkspaceEdit,
};

pub const TOKENS: &str = "liacl/tokens";
pub const TOKEN_MAP: &str = "liacl/tokenMap";
pub const CONTEXT: &str = "liacl/context";
pub const COMPRESS: &str = "liacl/compress";
pub const ENGLISH: &str = "liacl/english";
pub const CARD: &str = "liacl/card";

/// For an editor that takes no code actions with edits, or cannot resolve one. Its argument is
/// `ToApply`.
pub const APPLY_COMMAND: &str = "liacl.applyEdit";
/// Selects a place after a code action's edit. Its argument is that of `window/showDocument`.
pub const SHOW_COMMAND: &str = "liacl.showPlace";

/// The editor's settings. They change what is shown, never what is found.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub tokenizer: Option<Tokenizer>,
    pub hints: HintSettings,
}

/// The parameters of all our requests. Each reads those that it needs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    pub text_document: TextDocumentIdentifier,
    /// A file that is not open is read from the disk.
    #[serde(default)]
    pub or_saved: bool,
    pub position: Option<Position>,
    pub range: Option<Range>,
    #[serde(default)]
    pub level: Level,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[default]
    Safe,
    Terse,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tokens {
    pub tokenizer: Tokenizer,
    pub exact: bool,
    /// Of the range, or else of the file.
    pub tokens: usize,
    pub loaded: usize,
    pub budget: Option<usize>,
    pub over_budget: bool,
    /// False for ordinary Markdown, where a client shows nothing.
    pub prompt: bool,
    pub label: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TokenMap {
    pub tokenizer: Tokenizer,
    pub exact: bool,
    /// These count with the tokenizer in `liacl.toml`.
    pub budget: Option<usize>,
    pub budget_used: Option<usize>,
    pub over_budget: bool,
    pub verdict: Option<String>,
    pub root: MapNode,
}

#[derive(Serialize)]
pub struct MapNode {
    pub kind: MapNodeKind,
    pub name: String,
    pub uri: Option<Uri>,
    pub line: usize,
    /// With those of its children.
    pub tokens: usize,
    pub children: Vec<MapNode>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MapNodeKind {
    File,
    Section,
}

#[derive(Serialize)]
pub struct Context {
    pub agents: Vec<AgentContext>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentContext {
    pub agent: &'static str,
    pub title: &'static str,
    /// The version of the real program that its rules were checked against.
    pub proven: Option<&'static str>,
    pub tokenizer: Tokenizer,
    pub exact: bool,
    /// The sum of `parts`.
    pub start: usize,
    /// False if a file cannot be read, so that `start` is too low.
    pub whole: bool,
    pub budget: Option<usize>,
    pub budget_used: Option<usize>,
    pub over_budget: bool,
    pub verdict: Option<String>,
    pub parts: Vec<ContextNode>,
    pub later: Vec<ContextNode>,
    pub never: Vec<ContextNode>,
    pub problems: Vec<ContextProblem>,
}

#[derive(Serialize)]
pub struct ContextNode {
    pub kind: RowKind,
    pub name: String,
    pub uri: Option<Uri>,
    pub line: usize,
    /// With those of its children.
    pub tokens: usize,
    pub reason: Option<String>,
    pub children: Vec<ContextNode>,
}

#[derive(Serialize)]
pub struct ContextProblem {
    pub name: String,
    pub uri: Option<Uri>,
    pub cause: String,
}

#[derive(Serialize)]
pub struct Compression {
    /// That of the document which `edits` fit.
    pub version: i32,
    pub edits: Vec<TextEdit>,
    pub text: String,
    pub before: usize,
    pub after: usize,
    pub summary: String,
}

#[derive(Serialize)]
pub struct English {
    pub messages: Vec<EnglishMessage>,
}

#[derive(Serialize)]
pub struct EnglishMessage {
    pub range: Range,
    pub dialect: Dialect,
    pub english: String,
}

#[derive(Serialize)]
pub struct Card {
    /// With its markers.
    pub text: String,
    pub tokens: usize,
    pub exact: bool,
    /// That of the document which `edits` fit.
    pub version: i32,
    pub edits: Vec<TextEdit>,
    /// Where the card stands after the edits.
    pub line: Option<usize>,
    pub summary: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum ToApply {
    Deferred(DeferredRewrite),
    Edit(WorkspaceEdit),
}

/// A code action whose edit is made only when the user chooses it.
#[derive(Serialize, Deserialize)]
pub struct DeferredRewrite {
    pub uri: Uri,
    pub version: i32,
    pub rewrite: Rewrite,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Rewrite {
    /// Of the whole file if there is no range.
    Compress {
        level: Level,
        range: Option<Range>,
    },
    FixAll,
}
