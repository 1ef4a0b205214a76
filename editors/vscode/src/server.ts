// Starts and stops the server, and says what to do when it cannot run.
import { commands, EventEmitter, window, workspace } from 'vscode';
import type { ExtensionContext, TextDocument, Uri } from 'vscode';
import { DidChangeConfigurationNotification } from 'vscode-languageclient/node';
import type { LanguageClient } from 'vscode-languageclient/node';
import { createClient, serverSettings } from './client.ts';
import { isServed } from './documents.ts';
import { findProgram } from './program.ts';
import type { Requests } from './protocol.ts';

const CRASHED =
  'The server keeps crashing and was stopped. The log has the cause. Restart it, or set liacl.path to another build.';

export class Server {
  readonly log = window.createOutputChannel('liacl', { log: true });
  private readonly changed = new EventEmitter<void>();
  /** Fires when earlier answers may no longer hold although no document changed. */
  readonly onDidChange = this.changed.event;
  /** Why the server is not running. */
  problem: string | undefined;

  private client: LanguageClient | undefined;
  /** The last start or stop. Each waits for the one before, so that only one server ever runs. */
  private transition: Promise<void> | undefined;

  constructor(private readonly context: ExtensionContext) {
    context.subscriptions.push(
      this.log,
      this.changed,
      workspace.onDidOpenTextDocument((document) => {
        this.startFor(document);
      }),
      workspace.onDidGrantWorkspaceTrust(() => this.transition && this.restart()),
      workspace.onDidChangeConfiguration(async (change) => {
        if (change.affectsConfiguration('liacl.path') && this.transition) await this.restart();
        else if (change.affectsConfiguration('liacl')) await this.sendSettings();
      }),
    );
    for (const document of workspace.textDocuments) this.startFor(document);
  }

  restart(): Promise<void> {
    return this.enqueue(async () => {
      await this.stopClient();
      await this.startClient();
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.stopClient());
  }

  /** Null while the server is not running, or when it does not have the document. */
  async request<Method extends keyof Requests>(
    method: Method,
    document: { uri: Uri },
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result'] | null> {
    await this.transition;
    if (!this.client?.isRunning()) return null;
    return this.client.sendRequest(method, { textDocument: { uri: document.uri.toString() }, ...params });
  }

  /** Like `request`, for a command: no answer is an error that the user should see. */
  async demand<Method extends keyof Requests>(
    method: Method,
    document: TextDocument,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    const result = await this.request(method, document, params);
    if (!result) throw this.noAnswer();
    return result;
  }

  noAnswer(): Error {
    return new Error(this.problem ?? 'The server does not have this file open. Restart the server.');
  }

  /** A window with no file of ours costs no process. */
  private startFor(document: TextDocument): void {
    if (!this.transition && isServed(document)) void this.restart();
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.transition = (this.transition ?? Promise.resolve()).then(step);
    return this.transition;
  }

  private async startClient(): Promise<void> {
    this.problem = undefined;
    try {
      const program = await findProgram(this.context.extensionPath);
      this.log.info(`Starting ${program.command}`);
      this.client = createClient(program, this.log, {
        onRefresh: () => {
          this.changed.fire();
        },
        onRepeatedCrash: () => void this.report(CRASHED),
      });
      await this.client.start();
    } catch (failure) {
      void this.report(this.client ? CRASHED : (failure as Error).message);
    }
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((failure: unknown) => {
      this.log.warn(`The server did not stop cleanly: ${String(failure)}`);
    });
  }

  private async sendSettings(): Promise<void> {
    await this.transition;
    if (!this.client?.isRunning()) return;
    await this.client.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { liacl: serverSettings() },
    });
    this.changed.fire();
  }

  private async report(problem: string): Promise<void> {
    if (problem === this.problem) return;
    this.problem = problem;
    this.log.error(problem);
    this.changed.fire();
    const choice = await window.showErrorMessage(`liacl: ${problem}`, 'Open Setting', 'Show Log', 'Restart');
    if (choice === 'Open Setting') await commands.executeCommand('workbench.action.openSettings', 'liacl.path');
    if (choice === 'Show Log') this.log.show();
    if (choice === 'Restart') await this.restart();
  }
}
