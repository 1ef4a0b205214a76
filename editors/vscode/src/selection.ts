import type { TextEditor } from 'vscode';
import type { Range } from 'vscode-languageclient';

/** The selection as the server takes it. With nothing selected there is no range, which means the whole file. */
export function selectedRange({ selection }: TextEditor): Range | undefined {
  if (selection.isEmpty) return undefined;
  const { start, end } = selection;
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}
