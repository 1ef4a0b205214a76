// The file behind a page. It is known by its URI, since its document ends when its tab closes.
import { posix } from 'node:path';
import { Disposable, workspace } from 'vscode';
import type { FileRenameEvent, TextDocumentChangeEvent, Uri } from 'vscode';
import { isServed } from './documents.ts';

function watchWorkspace(listener: () => void): Disposable {
  const watcher = workspace.createFileSystemWatcher('**');
  watcher.onDidCreate(listener);
  watcher.onDidChange(listener);
  watcher.onDidDelete(listener);
  return watcher;
}

/** Where `file` is after `from`, which may be a folder above it, has become `to`. */
function afterMove(file: Uri, from: Uri, to: Uri): Uri {
  const isMoved = file.scheme === from.scheme && `${file.path}/`.startsWith(`${from.path}/`);
  return isMoved ? to.with({ path: to.path + file.path.slice(from.path.length) }) : file;
}

export class FollowedFile implements Disposable {
  private readonly subscriptions: Disposable;

  /** `onChange` hears of each change that VS Code sees. The server reports the others. */
  constructor(
    public uri: Uri,
    private readonly onChange: () => void,
  ) {
    this.subscriptions = Disposable.from(
      watchWorkspace(onChange),
      workspace.onDidOpenTextDocument(onChange),
      workspace.onDidCloseTextDocument(onChange),
      workspace.onDidChangeTextDocument(({ document }: TextDocumentChangeEvent) => {
        if (isServed(document)) onChange();
      }),
      workspace.onDidRenameFiles((event) => {
        this.follow(event);
      }),
    );
  }

  get name(): string {
    return posix.basename(this.uri.path);
  }

  /** VS Code keeps the document of a deleted file for a while, so the server may still answer for it. */
  async isGone(): Promise<boolean> {
    const document = workspace.textDocuments.find(({ uri }) => uri.toString() === this.uri.toString());
    if (this.uri.scheme === 'untitled') return document === undefined;
    if (document?.isDirty) return false;
    try {
      await workspace.fs.stat(this.uri);
      return false;
    } catch {
      return true;
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private follow({ files }: FileRenameEvent): void {
    for (const { oldUri, newUri } of files) this.uri = afterMove(this.uri, oldUri, newUri);
    this.onChange();
  }
}
