// An extension that sets the scene for a test. Unlike a key press, each of its calls says when it has finished.
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { commands, ConfigurationTarget, languages, Selection, Uri, window, workspace, WorkspaceEdit } from 'vscode';
import type { TextEditor } from 'vscode';

const changedSettings = new Set<string>();

function activeEditor(): TextEditor {
  if (!window.activeTextEditor) throw new Error('No editor is active.');
  return window.activeTextEditor;
}

async function execute(command: string, ...args: unknown[]): Promise<void> {
  await commands.executeCommand(command, ...args);
}

/** Not `showTextDocument`, which keeps the document open for minutes after its tab has closed. */
async function show(path: string, preview: boolean): Promise<void> {
  await execute('vscode.open', Uri.file(path), { preview });
}

/** Selects the first match, or with `atEnd` puts the cursor after it. */
async function select(text: string, atEnd: boolean): Promise<void> {
  const editor = activeEditor();
  const start = editor.document.getText().indexOf(text);
  if (start < 0) throw new Error(`"${text}" is not in ${editor.document.fileName}.`);
  const end = editor.document.positionAt(start + text.length);
  editor.selection = new Selection(atEnd ? end : editor.document.positionAt(start), end);
  editor.revealRange(editor.selection);
  // The window takes calls in order, so the selection is in place once this returns.
  await execute('workbench.action.focusActiveEditorGroup');
}

function text(): string {
  return activeEditor().document.getText();
}

async function setLanguage(id: string): Promise<void> {
  await languages.setTextDocumentLanguage(activeEditor().document, id);
}

/** As the Explorer does it. */
async function rename(from: string, to: string): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.renameFile(Uri.file(from), Uri.file(to));
  if (!(await workspace.applyEdit(edit))) throw new Error(`${from} was not renamed.`);
}

async function configure(settings: object): Promise<void> {
  for (const [name, value] of Object.entries(settings)) {
    changedSettings.add(name);
    await workspace.getConfiguration().update(name, value, ConfigurationTarget.Workspace);
  }
}

/** Leaves the window as the next test expects it. */
async function reset(): Promise<void> {
  await execute('workbench.action.closeQuickOpen');
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await execute('vscode.open', document.uri);
    await execute('workbench.action.revertAndCloseActiveEditor');
  }
  await execute('workbench.action.closeAllGroups');
  await execute('notifications.hideList');
  await execute('notifications.clearAll');

  const settings = workspace.getConfiguration();
  for (const name of changedSettings) await settings.update(name, undefined, ConfigurationTarget.Workspace);
  changedSettings.clear();
  if (settings.inspect('liacl.tokenizer')?.globalValue !== undefined) {
    await settings.update('liacl.tokenizer', undefined, ConfigurationTarget.Global);
  }
}

const calls = { execute, show, select, text, setLanguage, rename, configure, reset };

export type Calls = typeof calls;

export function activate(): void {
  const folder = workspace.workspaceFolders?.[0];
  if (!folder) return;
  const server = createServer((request, response) => {
    const answer = async (): Promise<unknown> => {
      const [name, ...args] = (await json(request)) as [keyof Calls, ...unknown[]];
      return (calls[name] as (...args: unknown[]) => unknown)(...args);
    };
    answer().then(
      (result) => response.end(JSON.stringify({ result })),
      (failure: unknown) => response.end(JSON.stringify({ failure: String(failure) })),
    );
  });
  server.listen(join(folder.uri.fsPath, '..', 'driver.sock'));
}
