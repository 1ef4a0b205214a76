// A page beside the source that follows its edits, and whose rows lead to a place.
import { posix } from 'node:path';
import { Disposable, Range, Uri, ViewColumn, window, workspace } from 'vscode';
import type { TextEditor, Webview, WebviewPanel } from 'vscode';
import { isServed } from './documents.ts';
import { latest } from './latest.ts';
import type { Page, PageEvent } from './protocol.ts';
import type { Server } from './server.ts';

/** Holds none of the user's text. That arrives by message, and the script sets it as text. */
function shell(webview: Webview, assets: Uri): string {
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
  return `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" href="${asset('main.css')}">
      </head>
      <body><main></main><script src="${asset('main.js')}"></script></body>
    </html>`;
}

export class SidePanel {
  private panel: WebviewPanel | undefined;

  constructor(
    private readonly server: Server,
    private readonly extension: Uri,
    private readonly method: Page['method'],
    private readonly title: string,
  ) {}

  async show({ document, viewColumn }: TextEditor): Promise<void> {
    // Asked first, so that a failure opens no empty page.
    let result = await this.server.demand(this.method, document, {});

    this.panel?.dispose();
    const assets = Uri.joinPath(this.extension, 'dist', 'webview');
    const panel = window.createWebviewPanel(
      this.method,
      `${this.title}: ${posix.basename(document.uri.path)}`,
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableFindWidget: true, localResourceRoots: [assets] },
    );
    this.panel = panel;

    const update = latest(
      async () => {
        // Once the source is closed, the last answer stays.
        result = (await this.server.request(this.method, document, {})) ?? result;
        if (this.panel === panel) await panel.webview.postMessage({ method: this.method, result });
      },
      (failure) => {
        this.server.log.warn(`${this.title} was not refreshed: ${String(failure)}`);
      },
    );

    const subscriptions = Disposable.from(
      this.server.onDidChange(update),
      workspace.onDidChangeTextDocument((change) => {
        if (panel.visible && isServed(change.document)) update();
      }),
      panel.webview.onDidReceiveMessage(async (event: PageEvent) => {
        if (event.type === 'ready') {
          update();
        } else {
          const selection = new Range(event.line, 0, event.line, 0);
          await window.showTextDocument(event.uri ? Uri.parse(event.uri) : document.uri, { viewColumn, selection });
        }
      }),
    );
    panel.onDidDispose(() => {
      subscriptions.dispose();
      if (this.panel === panel) this.panel = undefined;
    });
    panel.webview.html = shell(panel.webview, assets);
  }
}
