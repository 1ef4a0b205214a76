// The language client, fitted to live beside VS Code's own Markdown support.
import { workspace } from 'vscode';
import type { LogOutputChannel } from 'vscode';
import {
  CloseAction,
  DocumentFormattingRequest,
  ErrorAction,
  InlayHintRefreshRequest,
  InlayHintRequest,
  LanguageClient,
  RevealOutputChannelOn,
} from 'vscode-languageclient/node';
import type { ErrorHandler, StaticFeature } from 'vscode-languageclient/node';
import { provideCompletionItem } from './completion.ts';
import { DIALECTS, selector } from './documents.ts';
import { HintRefresh } from './hints.ts';
import type { Program } from './program.ts';

const RESTARTS_AFTER_A_CRASH = 2;

export interface Listeners {
  /** A setting, an import or a budget changed, and with it the counts. */
  onRefresh: () => void;
  onRepeatedCrash: () => void;
}

/** The library would add a notice of its own to ours when the server dies as it starts. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export function serverSettings(): object {
  const settings = workspace.getConfiguration('liacl');
  const tokenizer = settings.get<string>('tokenizer');
  return { hints: settings.get('hints'), tokenizer: tokenizer === 'project' ? undefined : tokenizer };
}

/** Runs at every start, after the library has registered its own features. */
function afterStart(action: () => void): StaticFeature {
  return {
    initialize: action,
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: 'static' }),
    clear: () => undefined,
  };
}

/** As a second Markdown formatter we would stop format-on-save until the user chose between the two. */
function formatMessageFilesOnly(client: LanguageClient): void {
  const formatting = client.getFeature(DocumentFormattingRequest.method);
  formatting.clear();
  const documentSelector = DIALECTS.map((language) => ({ language }));
  formatting.register({ id: 'message-files', registerOptions: { documentSelector } });
}

/** The library offers no event for this request, so this handler also does the work of the one it replaces. */
function forwardRefresh(client: LanguageClient, hints: HintRefresh, listener: () => void): void {
  client.onRequest(InlayHintRefreshRequest.type, () => {
    hints.start();
    listener();
  });
}

export function createClient(program: Program, log: LogOutputChannel, listeners: Listeners): LanguageClient {
  const hints = new HintRefresh((document) => {
    client.getFeature(InlayHintRequest.method).getProvider(document)?.onDidChangeInlayHints.fire();
  });
  const client: LanguageClient = new QuietClient(
    'liacl',
    { command: program.command, args: ['lsp'], options: { cwd: program.cwd } },
    {
      documentSelector: selector,
      initializationOptions: () => ({ ...serverSettings(), trusted: workspace.isTrusted }),
      middleware: {
        provideCompletionItem,
        provideInlayHints: (document, range, token, next) => {
          hints.noteRequest(document);
          return next(document, range, token);
        },
      },
      // Without a handler the library shows the raw failure, such as "write EPIPE", beside our notice.
      initializationFailedHandler: (failure: unknown) => {
        log.error(`The server did not start: ${String(failure)}`);
        return false;
      },
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: {
        // A write to a dead server fails just before the connection closes. A shutdown here would prevent the restart.
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: async () => {
          const { action } = await standard.closed();
          if (action === CloseAction.DoNotRestart) listeners.onRepeatedCrash();
          return { action, handled: true };
        },
      },
    },
  );
  const standard: ErrorHandler = client.createDefaultErrorHandler(RESTARTS_AFTER_A_CRASH);
  client.registerFeature(
    afterStart(() => {
      formatMessageFilesOnly(client);
      forwardRefresh(client, hints, listeners.onRefresh);
      listeners.onRefresh();
    }),
  );
  return client;
}
