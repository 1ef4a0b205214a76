import { Range, Selection, TextEditorRevealType, window } from 'vscode';
import type { TextEditor } from 'vscode';
import { applyEdits } from './edits.ts';
import type { Server } from './server.ts';

export async function insertCard(server: Server, editor: TextEditor): Promise<void> {
  const { document } = editor;
  const { line, character } = editor.selection.active;
  const card = await server.demand('liacl/card', document, { position: { line, character } });
  if (!card.edits) throw new Error('The server in liacl.path is too old to place the card. Update it.');
  if (card.line === null) throw new Error(`${card.summary}.`);
  if (card.version !== document.version) throw new Error('The text has just changed. Insert the card again.');

  if (card.edits.length > 0) await applyEdits(document, card.edits);
  // The card may be far from the cursor.
  const start = new Range(card.line, 0, card.line, 0);
  editor.selection = new Selection(start.start, start.end);
  editor.revealRange(start, TextEditorRevealType.InCenterIfOutsideViewport);
  window.setStatusBarMessage(card.summary, 10_000);
}
