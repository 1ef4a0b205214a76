import { Range, workspace, WorkspaceEdit } from 'vscode';
import type { TextDocument } from 'vscode';
import type { TextEdit } from 'vscode-languageclient';

/** Makes the server's edits as one step to undo. */
export async function applyEdits(document: TextDocument, edits: TextEdit[]): Promise<void> {
  const edit = new WorkspaceEdit();
  for (const { range, newText } of edits) {
    const { start, end } = range;
    edit.replace(document.uri, new Range(start.line, start.character, end.line, end.character), newText);
  }
  if (!(await workspace.applyEdit(edit))) throw new Error('The file could not be edited. Is it read-only?');
}
