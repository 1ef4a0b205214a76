//! What the editor can do and wants, and what the server offers in return.

use liacl_core::base::text::Unit;
use liacl_core::base::tokens::Tokenizer;
use liacl_core::ide::hints::HintSettings;
use liacl_core::ide::semantic_tokens;
use serde::Deserialize;
use serde_json::{Value, json};

/// For an editor that takes commands, but no code actions with edits.
pub const APPLY_COMMAND: &str = "liacl.applyEdit";
/// Selects a place after a code action's edit. Its argument is the parameters of `window/showDocument`.
pub const SHOW_COMMAND: &str = "liacl.showPlace";

pub struct ClientSupport {
    pub unit: Unit,
    pub markdown_hover: bool,
    pub snippets: bool,
    pub action_literals: bool,
    pub document_changes: bool,
    pub creates_files: bool,
    pub nested_symbols: bool,
    pub prepares_rename: bool,
    pub related_information: bool,
    pub diagnostic_tags: bool,
    pub refreshes_hints: bool,
    pub refreshes_colours: bool,
    pub watches_files: bool,
    pub shows_documents: bool,
    pub most_folds: usize,
    /// Only the first kinds of symbol and completion item are known to every editor.
    pub all_kinds: bool,
}

impl Default for ClientSupport {
    fn default() -> Self {
        Self::of(&Value::Null)
    }
}

impl ClientSupport {
    /// `client` is the `capabilities` of the `initialize` request.
    pub fn of(client: &Value) -> Self {
        let get = |path: &str| client.pointer(path).unwrap_or(&Value::Null);
        let is = |path: &str| *get(path) == true;
        let list = |path: &str| {
            get(path)
                .as_array()
                .map_or(&[][..], Vec::as_slice)
                .iter()
                .filter_map(Value::as_str)
        };
        // The editor lists encodings and formats in the order that it prefers.
        let unit = list("/general/positionEncodings").find_map(|name| match name {
            "utf-8" => Some(Unit::Byte),
            "utf-16" => Some(Unit::Utf16),
            "utf-32" => Some(Unit::Char),
            _ => None,
        });
        let document_changes = is("/workspace/workspaceEdit/documentChanges");
        let operations = || list("/workspace/workspaceEdit/resourceOperations");
        Self {
            unit: unit.unwrap_or(Unit::Utf16),
            markdown_hover: list("/textDocument/hover/contentFormat")
                .find(|it| ["markdown", "plaintext"].contains(it))
                == Some("markdown"),
            snippets: is("/textDocument/completion/completionItem/snippetSupport"),
            action_literals: get("/textDocument/codeAction/codeActionLiteralSupport").is_object(),
            document_changes,
            // An editor that can create files takes `documentChanges`, whether or not it says so.
            creates_files: operations().any(|operation| operation == "create"),
            nested_symbols: is("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            prepares_rename: is("/textDocument/rename/prepareSupport"),
            related_information: is("/textDocument/publishDiagnostics/relatedInformation"),
            diagnostic_tags: get("/textDocument/publishDiagnostics/tagSupport/valueSet")
                .as_array()
                .is_some_and(|tags| tags.contains(&json!(1))),
            refreshes_hints: is("/workspace/inlayHint/refreshSupport"),
            refreshes_colours: is("/workspace/semanticTokens/refreshSupport"),
            watches_files: is("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            shows_documents: is("/window/showDocument/support"),
            most_folds: get("/textDocument/foldingRange/rangeLimit")
                .as_u64()
                .map_or(usize::MAX, |limit| limit as usize),
            all_kinds: get("/textDocument/completion/completionItemKind/valueSet").is_array(),
        }
    }

    /// The command that this editor's code actions may carry.
    fn command(&self) -> Option<&'static str> {
        if !self.action_literals {
            return Some(APPLY_COMMAND);
        }
        self.shows_documents.then_some(SHOW_COMMAND)
    }

    /// The `capabilities` of the answer to `initialize`.
    pub fn offer(&self) -> Value {
        let encoding = match self.unit {
            Unit::Byte => "utf-8",
            Unit::Utf16 => "utf-16",
            Unit::Char => "utf-32",
        };
        let kinds = ["quickfix", "refactor.rewrite", "source.fixAll.liacl"];
        json!({
            "positionEncoding": encoding,
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "hoverProvider": true,
            "completionProvider": { "triggerCharacters": ["@", ":", "+", "|", "/", " "] },
            "inlayHintProvider": true,
            "codeActionProvider": if self.action_literals { json!({ "codeActionKinds": kinds }) } else { json!(true) },
            "executeCommandProvider": self.command().map(|command| json!({ "commands": [command] })),
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": if self.prepares_rename { json!({ "prepareProvider": true }) } else { json!(true) },
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "documentLinkProvider": {},
            "foldingRangeProvider": true,
            "documentFormattingProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": semantic_tokens::NAMES, "tokenModifiers": ["declaration", "defaultLibrary"] },
                "full": true,
                "range": true,
            },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        })
    }
}

/// The editor's settings. They change what is shown, never what is found.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub tokenizer: Option<Tokenizer>,
    pub hints: HintSettings,
}
