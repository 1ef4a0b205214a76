import { window } from 'vscode';
import type { TextEditor } from 'vscode';
import type { Server } from './server.ts';

export async function insertCard(server: Server, editor: TextEditor): Promise<void> {
  const card = await server.demand('liacl/card', editor.document, {});
  // The card's markers need lines of their own, so it never splits a line.
  const line = editor.document.lineAt(editor.selection.active);
  const text = `${line.isEmptyOrWhitespace ? '' : '\n'}${card.text.trimEnd()}`;
  const inserted = await editor.edit((edit) => {
    edit.insert(line.range.end, text);
  });
  if (!inserted) throw new Error('The card could not be inserted, because the file is read-only or has just changed.');
  window.setStatusBarMessage(
    `Inserted the reference card, ${card.exact ? '' : '≈'}${String(card.tokens)} tokens`,
    5000,
  );
}
