//! Each LSP method: which handler answers it, and whether that runs at once or on a worker.

use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, ClientSocket, LanguageServer, LspService};

use super::ext::{self, APPLY_COMMAND, DeferredRewrite, SHOW_COMMAND, ToApply};
use super::handlers::{
    code_actions, completion, context, custom, hints, hover, navigation, rewrites, structure,
};
use super::scheduler::{OutdatedBy, Scheduler};
use super::session::{DocumentView, Job, SharedSession, Snapshot};
use super::wire::capabilities::ClientSupport;
use super::wire::{folders, lifetime, transport, uri};
use crate::disk;

pub struct Router {
    pub client: Client,
    pub scheduler: Scheduler,
    session: SharedSession,
}

/// What a handler of one document has to be, so that it can move to a worker.
trait Handler<T>: FnOnce(DocumentView) -> T + Send + 'static {}
impl<T, F: FnOnce(DocumentView) -> T + Send + 'static> Handler<T> for F {}

type CustomHandler<T> = fn(DocumentView, &ext::Params) -> Result<T>;

impl Router {
    pub fn service(session: SharedSession) -> (LspService<Self>, ClientSocket) {
        let builder = LspService::build(|client| Self {
            client,
            scheduler: Scheduler::default(),
            session,
        })
        .custom_method(ext::TOKENS, Self::tokens)
        .custom_method(ext::TOKEN_MAP, Self::token_map)
        .custom_method(ext::CONTEXT, Self::context)
        .custom_method(ext::COMPRESS, Self::compress)
        .custom_method(ext::ENGLISH, Self::english)
        .custom_method(ext::CARD, Self::card);
        // Lets a test show that the server survives a panic. No release build has it.
        #[cfg(debug_assertions)]
        let builder = builder.custom_method("liacl/panic", |_: &Self| async {
            panic!("asked for") as Result<()>
        });
        builder.finish()
    }

    /// For a handler that reads one document. It runs at once, unless that document is large.
    async fn quick<T: Send + 'static>(
        &self,
        uri: Uri,
        handler: impl Handler<Option<T>>,
    ) -> Result<Option<T>> {
        let snapshot = self.session.snapshot();
        if snapshot.buffer(&uri).is_none_or(|buffer| buffer.is_small()) {
            return Ok(snapshot.document(&uri).and_then(handler));
        }
        self.slow(uri, |view| Ok(handler(view))).await
    }

    async fn quick_at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        handler: impl FnOnce(DocumentView, usize) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let position = place.position;
        self.quick(place.text_document.uri, move |view| {
            handler(view, view.map().offset(position))
        })
        .await
    }

    /// For a handler that rewrites its document, or looks something up in other files.
    async fn slow<T: Send + 'static>(
        &self,
        uri: Uri,
        handler: impl Handler<Result<Option<T>>>,
    ) -> Result<Option<T>> {
        self.on_worker(uri.clone(), OutdatedBy::EditOf(uri), handler)
            .await
    }

    /// For a handler whose answer has places in any file.
    async fn search_at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        handler: impl FnOnce(DocumentView, usize) -> Result<Option<T>> + Send + 'static,
    ) -> Result<Option<T>> {
        let position = place.position;
        let handler = move |view: DocumentView| handler(view, view.map().offset(position));
        self.on_worker(place.text_document.uri, OutdatedBy::AnyEdit, handler)
            .await
    }

    async fn on_worker<T: Send + 'static>(
        &self,
        uri: Uri,
        outdated_by: OutdatedBy,
        handler: impl Handler<Result<Option<T>>>,
    ) -> Result<Option<T>> {
        let if_open = move |snapshot: &Snapshot| snapshot.document(&uri).map_or(Ok(None), handler);
        self.scheduler
            .answer(self.session.snapshot(), outdated_by, if_open)
            .await
    }

    async fn custom<T: Send + 'static>(
        &self,
        params: ext::Params,
        handler: CustomHandler<T>,
    ) -> Result<Option<T>> {
        if params.or_saved {
            // The editor may have seen a change on disk before the server has.
            self.session.lock().poll_dependencies();
        }
        let answer = move |snapshot: &Snapshot| custom::answer(snapshot, &params, handler);
        self.scheduler
            .answer(self.session.snapshot(), OutdatedBy::Nothing, answer)
            .await
    }

    async fn tokens(&self, params: ext::Params) -> Result<Option<ext::Tokens>> {
        self.custom(params, custom::tokens).await
    }

    async fn token_map(&self, params: ext::Params) -> Result<Option<ext::TokenMap>> {
        self.custom(params, custom::token_map).await
    }

    async fn context(&self, params: ext::Params) -> Result<Option<ext::Context>> {
        // A page learns of changes from the request to refresh hints.
        self.session.lock().want_starts();
        self.custom(params, context::of_agents).await
    }

    async fn compress(&self, params: ext::Params) -> Result<Option<ext::Compression>> {
        self.custom(params, custom::compress).await
    }

    async fn english(&self, params: ext::Params) -> Result<Option<ext::English>> {
        self.custom(params, custom::english).await
    }

    async fn card(&self, params: ext::Params) -> Result<Option<ext::Card>> {
        self.custom(params, custom::card).await
    }

    /// `None` if there turns out to be nothing to change.
    async fn rewrite(&self, deferred: DeferredRewrite) -> Result<Option<WorkspaceEdit>> {
        self.slow(deferred.uri.clone(), move |view| {
            rewrites::resolve(view, &deferred)
        })
        .await
    }

    /// Opening or closing a document changes its file's text, unless the buffer is as it was saved.
    fn note_edit_if_unsaved(&self, uri: &Uri) {
        if self.scheduler.is_busy()
            && let Some(buffer) = self.session.snapshot().buffer(uri)
            && buffer.is_file
            && !disk::read(&buffer.path).is_ok_and(|(saved, _)| buffer.text == saved)
        {
            self.scheduler.note_edit(uri);
        }
    }

    fn read_preferences(&self, settings: Option<&Value>) {
        // Lua sends an empty table as `[]`.
        let Some(settings) = settings.filter(|settings| settings.is_object()) else {
            return;
        };
        match serde_json::from_value(settings.clone()) {
            Ok(preferences) => self.session.lock().set_preferences(preferences),
            Err(error) => {
                let message = format!("liacl ignores the editor's settings: {error}");
                transport::log(&message);
                let client = self.client.clone();
                tokio::spawn(
                    async move { client.show_message(MessageType::WARNING, message).await },
                );
            }
        }
    }
}

fn unknown_command(params: &ExecuteCommandParams) -> Error {
    Error::invalid_params(format!("unknown command {}", params.command))
}

fn argument<T: DeserializeOwned>(params: &ExecuteCommandParams) -> Result<T> {
    let first = params.arguments.first().unwrap_or(&Value::Null);
    T::deserialize(first).map_err(|_| unknown_command(params))
}

impl LanguageServer for Router {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        if let Some(id) = params.process_id {
            lifetime::follow_editor(id);
        }
        let options = params.initialization_options.as_ref();
        self.read_preferences(options);
        // `lenient_input` has moved the capabilities here.
        let support = ClientSupport::of(
            params
                .capabilities
                .experimental
                .as_ref()
                .unwrap_or(&Value::Null),
        );
        let capabilities = support.offer();

        let mut session = self.session.lock();
        session.sends_diagnostics = options.is_none_or(|options| options["diagnostics"] != false);
        if session.sends_diagnostics {
            session.want_slow_rules(options.is_none_or(|options| options["trusted"] != false));
        }
        session.set_support(support);
        session.set_folders(folders::at_start(&params));
        let server_info = ServerInfo {
            name: "liacl".into(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
        };
        Ok(InitializeResult {
            capabilities,
            server_info: Some(server_info),
            ..InitializeResult::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.session.snapshot().support.watches_files {
            // If the editor refuses, polling still notices the changes.
            let watchers = vec![folders::file_watchers()];
            let _ = self.client.register_capability(watchers).await;
        }
    }

    async fn shutdown(&self) -> Result<()> {
        lifetime::note_shutdown();
        self.session.lock().shut_down();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let uri = params.text_document.uri.clone();
        self.session.lock().open(params.text_document);
        self.note_edit_if_unsaved(&uri);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.scheduler.note_edit(&params.text_document.uri);
        self.session.lock().change(&params);
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.session.lock().saved();
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.note_edit_if_unsaved(&params.text_document.uri);
        self.session.lock().close(&params.text_document.uri);
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.read_preferences(params.settings.get("liacl"));
        self.session.lock().checks.queue(Job::RefreshHints);
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        for path in params
            .changes
            .iter()
            .filter_map(|change| uri::file(&change.uri))
        {
            self.session.lock().file_changed(&path);
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let removed = folders::paths_of(&params.event.removed);
        let mut paths = self.session.snapshot().folders.to_vec();
        paths.retain(|path| !removed.contains(path));
        paths.extend(folders::paths_of(&params.event.added));
        self.session.lock().set_folders(paths);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.quick_at(params.text_document_position_params, hover::at)
            .await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let context = params.context;
        self.quick_at(params.text_document_position, |view, offset| {
            completion::at(view, offset, context)
        })
        .await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.session.lock().hints_requested();
        self.quick(params.text_document.uri, move |view| {
            Some(hints::within(view, params.range))
        })
        .await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.quick_at(params.text_document_position_params, navigation::highlights)
            .await
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.quick_at(params, navigation::prepare_rename)
            .await?
            .transpose()
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.quick(params.text_document.uri, |view| {
            Some(navigation::links(view))
        })
        .await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.quick(params.text_document.uri, |view| {
            Some(structure::symbols(view))
        })
        .await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.quick(params.text_document.uri, structure::folds).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.quick(params.text_document.uri, |view| {
            Some(structure::semantic_tokens(view, None).into())
        })
        .await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        let range = Some(params.range);
        self.quick(params.text_document.uri, move |view| {
            Some(structure::semantic_tokens(view, range).into())
        })
        .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let CodeActionParams {
            text_document,
            range,
            context,
            ..
        } = params;
        let offer =
            move |view: DocumentView| code_actions::offered(view, range, &context).map(Some);
        // A quick fix may edit the protocol file.
        self.on_worker(text_document.uri, OutdatedBy::AnyEdit, offer)
            .await
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let Some(Ok(deferred)) = action.data.clone().map(serde_json::from_value) else {
            return Ok(action);
        };
        Ok(CodeAction {
            edit: self.rewrite(deferred).await?,
            ..action
        })
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        match params.command.as_str() {
            APPLY_COMMAND => {
                let edit = match argument(&params)? {
                    ToApply::Edit(edit) => Some(edit),
                    ToApply::Deferred(rewrite) => self.rewrite(rewrite).await?,
                };
                if let Some(edit) = edit {
                    self.client.apply_edit(edit).await?;
                }
            }
            SHOW_COMMAND => {
                let place = argument(&params)?;
                // An editor may wait for this answer before it takes another request.
                let client = self.client.clone();
                tokio::spawn(async move { client.show_document(place).await });
            }
            _ => return Err(unknown_command(&params)),
        }
        Ok(None)
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.slow(params.text_document.uri, |view| {
            Ok(Some(rewrites::formatting(view)))
        })
        .await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        let place = params.text_document_position_params;
        self.search_at(place, |view, offset| {
            Ok(navigation::definition(view, offset))
        })
        .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let context = params.context;
        self.search_at(params.text_document_position, move |view, offset| {
            navigation::references(view, offset, context)
        })
        .await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let name = params.new_name;
        let renamed = self.search_at(params.text_document_position, move |view, offset| {
            navigation::rename(view, offset, &name)
        });
        let Some(renamed) = renamed.await? else {
            return Ok(None);
        };
        if let Some(message) = renamed.warning {
            // Written straight out, so that it reaches the editor before the answer that it is about.
            transport::notify::<notification::ShowMessage>(ShowMessageParams {
                typ: MessageType::WARNING,
                message,
            });
        }
        Ok(Some(renamed.edit))
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<WorkspaceSymbolResponse>> {
        let search =
            move |snapshot: &Snapshot| structure::workspace_symbols(snapshot, &params.query);
        let symbols = self
            .scheduler
            .answer(self.session.snapshot(), OutdatedBy::AnyEdit, search)
            .await?;
        Ok(Some(WorkspaceSymbolResponse::Flat(symbols)))
    }
}
