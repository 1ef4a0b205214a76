//! Each LSP method, handed to its handler.

use std::path::PathBuf;

use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, ClientSocket, LanguageServer, LspService};

use super::capabilities::{APPLY_COMMAND, ClientSupport, SHOW_COMMAND};
use super::handlers::{actions, custom, diagnostics, navigation, reading, structure};
use super::snapshot::Snapshot;
use super::state::{Job, Shared};
use super::uri::{self, Place};
use super::{lifetime, transport};

pub struct Backend {
    client: Client,
    state: Shared,
}

impl Backend {
    pub fn service(state: Shared) -> (LspService<Self>, ClientSocket) {
        let mut builder = LspService::build(|client| Self { client, state });
        for (name, handler) in custom::METHODS {
            let method = move |backend: &Self, params: custom::Params| {
                std::future::ready(Ok(custom::answer(&backend.state, &params, handler)))
            };
            builder = builder.custom_method(name, method);
        }
        // Lets a test show that the server survives a panic. No release build has it.
        #[cfg(debug_assertions)]
        let builder = builder.custom_method("liacl/panic", |_: &Self| async {
            panic!("asked for") as Result<()>
        });
        builder.finish()
    }

    fn with<T>(
        &self,
        document: &TextDocumentIdentifier,
        handler: impl FnOnce(Snapshot) -> Option<T>,
    ) -> Option<T> {
        handler(self.state.lock().snapshot(&document.uri)?)
    }

    fn at<T>(
        &self,
        place: &TextDocumentPositionParams,
        handler: impl FnOnce(Snapshot, usize) -> Option<T>,
    ) -> Option<T> {
        self.with(&place.text_document, |snapshot| {
            handler(snapshot, snapshot.map().offset(place.position))
        })
    }

    pub fn do_next_job(&self) {
        let mut state = self.state.lock();
        let published = match state.jobs.pop_front() {
            Some(Job::Diagnose(uri)) => vec![diagnostics::of_document(&mut state, uri)],
            Some(Job::Configs) => diagnostics::of_closed_configs(&mut state),
            Some(Job::RefreshHints) => {
                let (hints, semantic_tokens) = (self.client.clone(), self.client.clone());
                state
                    .support
                    .refreshes_hints
                    .then(|| tokio::spawn(async move { hints.inlay_hint_refresh().await }));
                state.support.refreshes_colours.then(|| {
                    tokio::spawn(async move { semantic_tokens.semantic_tokens_refresh().await })
                });
                return;
            }
            None => return,
        };
        if state.sends_diagnostics {
            published
                .into_iter()
                .for_each(transport::notify::<notification::PublishDiagnostics>);
        }
    }

    fn prefer(&self, settings: Option<&Value>) {
        // Lua sends an empty table as `[]`.
        match settings
            .filter(|settings| settings.is_object())
            .map(|settings| serde_json::from_value(settings.clone()))
        {
            Some(Ok(preferences)) => self.state.lock().preferences = preferences,
            Some(Err(error)) => {
                let message = format!("liacl ignores the editor's settings: {error}");
                transport::log(&message);
                let client = self.client.clone();
                tokio::spawn(
                    async move { client.show_message(MessageType::WARNING, message).await },
                );
            }
            None => {}
        }
    }
}

/// Reaches the editor before the answer that it is about.
fn warn(message: String) {
    transport::notify::<notification::ShowMessage>(ShowMessageParams {
        typ: MessageType::WARNING,
        message,
    });
}

fn folder(uri: &Uri) -> Option<PathBuf> {
    let Place::File(path) = uri::place(uri) else {
        return None;
    };
    Some(path)
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        params.process_id.inspect(|id| lifetime::follow_editor(*id));
        self.prefer(params.initialization_options.as_ref());
        let mut state = self.state.lock();
        state.sends_diagnostics = params
            .initialization_options
            .is_none_or(|options| options["diagnostics"] != false);
        state.support = ClientSupport::of(&params.capabilities.experimental.unwrap_or_default());
        #[expect(
            deprecated,
            reason = "an editor with no workspace folders sends only this"
        )]
        let root = params.root_uri.as_ref();
        state.folders = params
            .workspace_folders
            .iter()
            .flatten()
            .map(|folder| &folder.uri)
            .chain(root)
            .filter_map(folder)
            .collect();
        state.folders.dedup();
        state.renew();
        let offer = json!({ "capabilities": state.support.offer(), "serverInfo": { "name": "liacl", "version": env!("CARGO_PKG_VERSION") } });
        serde_json::from_value(offer).map_err(|_| Error::internal_error())
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.state.lock().support.watches_files {
            let watchers = json!({ "watchers": [{ "globPattern": "**/*.{md,mdc,liacl,agentspeak,talc}" }, { "globPattern": "**/liacl.toml" }] });
            let registration = Registration {
                id: "files".into(),
                method: "workspace/didChangeWatchedFiles".into(),
                register_options: Some(watchers),
            };
            // If the editor refuses, polling still notices the files that matter most.
            let _ = self.client.register_capability(vec![registration]).await;
        }
    }

    async fn shutdown(&self) -> Result<()> {
        lifetime::note_shutdown();
        *self.state.lock() = Default::default();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.state.lock().open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.state.lock().change(&params);
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.state.poll();
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.state.lock().close(params.text_document.uri);
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.prefer(params.settings.get("liacl"));
        self.state.lock().queue(Job::RefreshHints);
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let mut state = self.state.lock();
        params
            .changes
            .iter()
            .filter_map(|change| folder(&change.uri))
            .for_each(|path| state.file_changed(&path));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let mut state = self.state.lock();
        let removed: Vec<PathBuf> = params
            .event
            .removed
            .iter()
            .filter_map(|it| folder(&it.uri))
            .collect();
        state.folders.retain(|path| !removed.contains(path));
        state
            .folders
            .extend(params.event.added.iter().filter_map(|it| folder(&it.uri)));
        state.renew();
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        Ok(self.at(&params.text_document_position_params, reading::hover))
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let unasked = params.context.is_some_and(|context| {
            context.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER
        });
        Ok(self.at(&params.text_document_position, |snapshot, offset| {
            reading::completion(snapshot, offset, unasked)
        }))
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        Ok(self.with(&params.text_document, |snapshot| {
            Some(reading::hints(snapshot, params.range))
        }))
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        Ok(self.with(&params.text_document, |snapshot| {
            Some(actions::offered(snapshot, params.range, &params.context))
        }))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let refusal = || Error::invalid_params(format!("unknown command {}", params.command));
        let argument = params.arguments.into_iter().next().unwrap_or_default();
        match params.command.as_str() {
            APPLY_COMMAND => {
                self.client
                    .apply_edit(serde_json::from_value(argument).map_err(|_| refusal())?)
                    .await?;
            }
            SHOW_COMMAND => {
                let place: ShowDocumentParams =
                    serde_json::from_value(argument).map_err(|_| refusal())?;
                // An editor may wait for this answer before it takes another request.
                let client = self.client.clone();
                tokio::spawn(async move { client.show_document(place).await });
            }
            _ => return Err(refusal()),
        }
        Ok(None)
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        Ok(self.with(&params.text_document, |snapshot| {
            Some(actions::formatting(snapshot))
        }))
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        Ok(self.at(
            &params.text_document_position_params,
            navigation::definition,
        ))
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        Ok(self.at(&params.text_document_position, |snapshot, offset| {
            navigation::references(snapshot, offset, params.context.include_declaration)
        }))
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        Ok(self.at(
            &params.text_document_position_params,
            navigation::highlights,
        ))
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.at(&params, navigation::prepare_rename).transpose()
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let rename =
            |snapshot: Snapshot, offset| navigation::rename(snapshot, offset, &params.new_name);
        let Some(renamed) = self
            .at(&params.text_document_position, rename)
            .transpose()?
        else {
            return Ok(None);
        };
        renamed.warning.into_iter().for_each(warn);
        Ok(Some(renamed.edit))
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        Ok(self.with(&params.text_document, |snapshot| {
            Some(navigation::links(snapshot))
        }))
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<WorkspaceSymbolResponse>> {
        Ok(Some(WorkspaceSymbolResponse::Flat(
            structure::workspace_symbols(&self.state.lock(), &params.query),
        )))
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        Ok(self.with(&params.text_document, |snapshot| {
            Some(structure::symbols(snapshot))
        }))
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        Ok(self.with(&params.text_document, structure::folds))
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        Ok(self.with(&params.text_document, |snapshot| {
            Some(structure::semantic_tokens(snapshot, None).into())
        }))
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        Ok(self.with(&params.text_document, |snapshot| {
            Some(structure::semantic_tokens(snapshot, Some(params.range)).into())
        }))
    }
}
