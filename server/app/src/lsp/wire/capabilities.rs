//! What the editor can do, and what the server offers in return.

use liacl_core::base::text::Unit;
use liacl_core::ide::semantic_tokens;
use serde_json::Value;
use tower_lsp_server::ls_types::*;

use crate::lsp::ext::{APPLY_COMMAND, SHOW_COMMAND};

pub const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.liacl");

pub struct ClientSupport {
    pub unit: Unit,
    pub markdown_hover: bool,
    pub snippets: bool,
    pub action_literals: bool,
    /// It asks for a code action's edit once the user has chosen it.
    pub resolves_edits: bool,
    pub applies_edits: bool,
    pub document_changes: bool,
    pub creates_files: bool,
    pub nested_symbols: bool,
    pub prepares_rename: bool,
    pub related_information: bool,
    pub diagnostic_tags: bool,
    pub refreshes_hints: bool,
    pub refreshes_semantic_tokens: bool,
    pub watches_files: bool,
    pub shows_documents: bool,
    pub max_folds: usize,
    /// Only the first kinds of symbol and completion item are known to every editor.
    pub all_kinds: bool,
}

/// The `capabilities` of the `initialize` request as plain JSON, where a value that we do not know
/// does no harm.
struct Capabilities<'a>(&'a Value);

impl Capabilities<'_> {
    fn get(&self, path: &str) -> &Value {
        self.0.pointer(path).unwrap_or(&Value::Null)
    }

    fn is_set(&self, path: &str) -> bool {
        *self.get(path) == true
    }

    /// Encodings and formats are in the order that the editor prefers.
    fn list(&self, path: &str) -> impl Iterator<Item = &Value> {
        self.get(path).as_array().into_iter().flatten()
    }

    fn unit(&self) -> Option<Unit> {
        self.list("/general/positionEncodings")
            .find_map(|name| match name.as_str()? {
                "utf-8" => Some(Unit::Byte),
                "utf-16" => Some(Unit::Utf16),
                "utf-32" => Some(Unit::Char),
                _ => None,
            })
    }

    fn prefers_markdown(&self) -> bool {
        let mut formats = self.list("/textDocument/hover/contentFormat");
        formats
            .find(|it| *it == "markdown" || *it == "plaintext")
            .is_some_and(|it| it == "markdown")
    }
}

impl Default for ClientSupport {
    fn default() -> Self {
        Self::of(&Value::Null)
    }
}

impl ClientSupport {
    pub fn of(capabilities: &Value) -> Self {
        let client = Capabilities(capabilities);
        let fold_limit = client.get("/textDocument/foldingRange/rangeLimit").as_u64();
        Self {
            unit: client.unit().unwrap_or(Unit::Utf16),
            markdown_hover: client.prefers_markdown(),
            snippets: client.is_set("/textDocument/completion/completionItem/snippetSupport"),
            action_literals: client
                .get("/textDocument/codeAction/codeActionLiteralSupport")
                .is_object(),
            resolves_edits: client.is_set("/textDocument/codeAction/dataSupport")
                && client
                    .list("/textDocument/codeAction/resolveSupport/properties")
                    .any(|it| it == "edit"),
            applies_edits: client.is_set("/workspace/applyEdit"),
            document_changes: client.is_set("/workspace/workspaceEdit/documentChanges"),
            // An editor that can create files takes `documentChanges`, whether or not it says so.
            creates_files: client
                .list("/workspace/workspaceEdit/resourceOperations")
                .any(|it| it == "create"),
            nested_symbols: client
                .is_set("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            prepares_rename: client.is_set("/textDocument/rename/prepareSupport"),
            related_information: client
                .is_set("/textDocument/publishDiagnostics/relatedInformation"),
            diagnostic_tags: client
                .list("/textDocument/publishDiagnostics/tagSupport/valueSet")
                .any(|it| it == 1),
            refreshes_hints: client.is_set("/workspace/inlayHint/refreshSupport"),
            refreshes_semantic_tokens: client.is_set("/workspace/semanticTokens/refreshSupport"),
            watches_files: client.is_set("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            shows_documents: client.is_set("/window/showDocument/support"),
            max_folds: fold_limit.map_or(usize::MAX, |limit| limit as usize),
            all_kinds: client
                .get("/textDocument/completion/completionItemKind/valueSet")
                .is_array(),
        }
    }

    /// Whether a code action can wait with its edit until `codeAction/resolve`.
    pub fn defers_by_resolving(&self) -> bool {
        self.action_literals && self.resolves_edits
    }

    /// Whether it can instead wait until its command is run.
    pub fn defers_by_command(&self) -> bool {
        !self.defers_by_resolving() && self.applies_edits
    }

    pub fn offer(&self) -> ServerCapabilities {
        let trigger_characters = ["@", ":", "+", "|", "/", " "].map(String::from);
        ServerCapabilities {
            position_encoding: Some(self.encoding()),
            text_document_sync: Some(synchronisation()),
            hover_provider: Some(true.into()),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(trigger_characters.into()),
                ..CompletionOptions::default()
            }),
            inlay_hint_provider: Some(OneOf::Left(true)),
            code_action_provider: Some(self.code_actions()),
            execute_command_provider: self.commands(),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            rename_provider: Some(self.rename()),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            document_link_provider: Some(DocumentLinkOptions {
                resolve_provider: None,
                work_done_progress_options: WorkDoneProgressOptions::default(),
            }),
            folding_range_provider: Some(true.into()),
            document_formatting_provider: Some(OneOf::Left(true)),
            semantic_tokens_provider: Some(semantic_tokens().into()),
            workspace: Some(workspace_folders()),
            ..ServerCapabilities::default()
        }
    }

    fn encoding(&self) -> PositionEncodingKind {
        match self.unit {
            Unit::Byte => PositionEncodingKind::UTF8,
            Unit::Utf16 => PositionEncodingKind::UTF16,
            Unit::Char => PositionEncodingKind::UTF32,
        }
    }

    fn code_actions(&self) -> CodeActionProviderCapability {
        if !self.action_literals {
            return true.into();
        }
        CodeActionProviderCapability::Options(CodeActionOptions {
            code_action_kinds: Some(vec![
                CodeActionKind::QUICKFIX,
                CodeActionKind::REFACTOR_EXTRACT,
                CodeActionKind::REFACTOR_REWRITE,
                FIX_ALL,
            ]),
            resolve_provider: self.defers_by_resolving().then_some(true),
            ..CodeActionOptions::default()
        })
    }

    /// Those that this editor's code actions may carry.
    fn commands(&self) -> Option<ExecuteCommandOptions> {
        let mut commands = Vec::new();
        if !self.action_literals || self.defers_by_command() {
            commands.push(APPLY_COMMAND.into());
        }
        if self.action_literals && self.shows_documents {
            commands.push(SHOW_COMMAND.into());
        }
        if commands.is_empty() {
            return None;
        }
        Some(ExecuteCommandOptions {
            commands,
            ..ExecuteCommandOptions::default()
        })
    }

    fn rename(&self) -> OneOf<bool, RenameOptions> {
        if !self.prepares_rename {
            return OneOf::Left(true);
        }
        OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: WorkDoneProgressOptions::default(),
        })
    }
}

fn synchronisation() -> TextDocumentSyncCapability {
    TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..TextDocumentSyncOptions::default()
    })
}

fn semantic_tokens() -> SemanticTokensOptions {
    SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: semantic_tokens::NAMES.map(SemanticTokenType::new).into(),
            token_modifiers: vec![
                SemanticTokenModifier::DECLARATION,
                SemanticTokenModifier::DEFAULT_LIBRARY,
            ],
        },
        full: Some(SemanticTokensFullOptions::Bool(true)),
        range: Some(true),
        ..SemanticTokensOptions::default()
    }
}

fn workspace_folders() -> WorkspaceServerCapabilities {
    WorkspaceServerCapabilities {
        workspace_folders: Some(WorkspaceFoldersServerCapabilities {
            supported: Some(true),
            change_notifications: Some(OneOf::Left(true)),
        }),
        ..WorkspaceServerCapabilities::default()
    }
}
