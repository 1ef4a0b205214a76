// VS Code asks for a list once, and filters it as the user types. So the server's rule, that a complete word gets no
// list, has to be kept here too. Otherwise Enter accepts the word that is already there, and does not end the line.
import { commands, CompletionList, Range, window, workspace } from 'vscode';
import type { CompletionItem, Disposable, Position, TextDocument } from 'vscode';
import type { Middleware } from 'vscode-languageclient';

interface Offer {
  document: TextDocument;
  start: Position;
  words: Set<string>;
}

let lastOffer: Offer | undefined;

function offerOf(document: TextDocument, items: CompletionItem[]): Offer | undefined {
  const range = items[0]?.range;
  if (!(range instanceof Range)) return undefined;
  const words = items.map(({ insertText }) => insertText).filter((text) => typeof text === 'string');
  return { document, start: range.start, words: new Set(words) };
}

function isComplete(offer: Offer | undefined, cursor: Position): boolean {
  if (offer?.start.line !== cursor.line) return false;
  return offer.words.has(offer.document.getText(new Range(offer.start, cursor)));
}

export const provideCompletionItem: Middleware['provideCompletionItem'] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const answer = await next(document, position, context, token);
  const offer = offerOf(document, answer instanceof CompletionList ? answer.items : (answer ?? []));
  lastOffer = offer ?? lastOffer;
  // The user may have finished the word while the server was answering.
  const editor = window.activeTextEditor;
  return editor?.document === document && isComplete(offer, editor.selection.active) ? [] : answer;
};

export function closeListOnCompleteWord(): Disposable {
  return workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (document !== lastOffer?.document) return;
    const cursors = contentChanges.map(({ rangeOffset, text }) => document.positionAt(rangeOffset + text.length));
    if (cursors.some((cursor) => isComplete(lastOffer, cursor))) void commands.executeCommand('hideSuggestWidget');
  });
}
