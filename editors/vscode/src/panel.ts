// A page beside the source whose rows lead to a place. It follows its file, or says that it is stale.
import { Disposable, Range, Uri, ViewColumn, window } from 'vscode';
import type { TextEditor, Webview, WebviewPanel } from 'vscode';
import { FollowedFile } from './followed-file.ts';
import { latest } from './latest.ts';
import type { Source } from './pages.ts';
import type { Content, Page, PageEvent } from './protocol.ts';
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

async function reveal(uri: Uri, line: number, viewColumn: ViewColumn | undefined): Promise<void> {
  try {
    await window.showTextDocument(uri, { viewColumn, selection: new Range(line, 0, line, 0) });
  } catch {
    void window.showErrorMessage(`liacl: ${uri.fsPath} cannot be opened.`);
  }
}

export class SidePanel {
  private panel: WebviewPanel | undefined;

  constructor(
    private readonly server: Server,
    private readonly extension: Uri,
    private readonly viewType: string,
    private readonly title: string,
  ) {}

  async show(editor: TextEditor, source: Source): Promise<void> {
    // Asked first, so that a failure opens no empty page.
    const first = await source(this.server, editor.document, {});
    if (!first) throw this.server.noAnswer();

    this.panel?.dispose();
    const assets = Uri.joinPath(this.extension, 'dist', 'webview');
    const panel = window.createWebviewPanel(
      this.viewType,
      this.title,
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableFindWidget: true, localResourceRoots: [assets] },
    );
    this.panel = panel;
    const subscriptions = this.keepCurrent(panel, editor, source, first);
    panel.onDidDispose(() => {
      subscriptions.dispose();
      if (this.panel === panel) this.panel = undefined;
    });
    panel.webview.html = shell(panel.webview, assets);
  }

  private keepCurrent(
    panel: WebviewPanel,
    { document, viewColumn }: TextEditor,
    source: Source,
    first: Content,
  ): Disposable {
    let content = first;
    const update = latest(
      async () => {
        if (this.panel !== panel) return;
        panel.title = `${this.title}: ${file.name}`;
        // A hidden page is unloaded, and reports when it is ready again.
        if (!panel.visible) return;
        const answer = await this.ask(source, file);
        const stale = typeof answer === 'string' ? answer : undefined;
        if (typeof answer !== 'string') content = answer;
        if (this.panel === panel) await panel.webview.postMessage({ ...content, stale } satisfies Page);
      },
      (failure) => {
        this.server.log.warn(`${this.title} was not refreshed: ${String(failure)}`);
      },
    );
    const file = new FollowedFile(document.uri, update);
    update();

    const onEvent = async (event: PageEvent): Promise<void> => {
      if (event.type === 'ready') {
        update();
        return;
      }
      // Once the source's group has closed, the page may stand in its column.
      const column = viewColumn === panel.viewColumn ? ViewColumn.Beside : viewColumn;
      await reveal(event.uri ? Uri.parse(event.uri) : file.uri, event.line, column);
    };
    return Disposable.from(file, this.server.onDidChange(update), panel.webview.onDidReceiveMessage(onEvent));
  }

  /** The current result, or a sentence that says why there is none. */
  private async ask(source: Source, file: FollowedFile): Promise<Content | string> {
    try {
      // Also for a file that is gone, since the server then watches for its return.
      const result = await source(this.server, file, { orSaved: true });
      if (await file.isGone()) {
        return `${file.name} was ${file.uri.scheme === 'untitled' ? 'closed or saved as a file' : 'deleted or moved'}.`;
      }
      return result ?? this.server.problem ?? `The server cannot read ${file.name}.`;
    } catch (failure) {
      this.server.log.warn(`${this.title} was not refreshed: ${String(failure)}`);
      return 'The server did not answer. Its log has the cause.';
    }
  }
}
