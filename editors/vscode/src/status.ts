// The status bar item: the tokens of the file or selection, and the budget.
import { commands, Disposable, MarkdownString, StatusBarAlignment, ThemeColor, window, workspace } from 'vscode';
import { isServed } from './documents.ts';
import { latest } from './latest.ts';
import type { Tokens } from './protocol.ts';
import { selectedRange } from './selection.ts';
import type { Server } from './server.ts';

function tooltip(count: Tokens): MarkdownString {
  const text = new MarkdownString().appendText(`${count.exact ? 'Counted with' : 'Estimated for'} ${count.tokenizer}.`);
  text.appendMarkdown(' Click to change.\n\n[Show token map](command:liacl.tokenMap)');
  text.isTrusted = { enabledCommands: ['liacl.tokenMap'] };
  return text;
}

export function showTokenStatus(server: Server): Disposable {
  const item = window.createStatusBarItem('tokens', StatusBarAlignment.Right, 101);
  item.name = 'liacl Tokens';

  function show(text: string, hover: string | MarkdownString, command: string, background?: string): void {
    item.text = text;
    item.tooltip = hover;
    item.command = command;
    item.backgroundColor = background === undefined ? undefined : new ThemeColor(background);
    item.show();
  }

  const update = latest(
    async () => {
      const editor = window.activeTextEditor;
      const served = editor !== undefined && isServed(editor.document);
      const count = served
        ? await server.request('liacl/tokens', editor.document, { range: selectedRange(editor) })
        : null;
      void commands.executeCommand('setContext', 'liacl.isPrompt', count?.prompt === true);

      if (served && server.problem) {
        show('$(error) liacl', `${server.problem} Click to restart.`, 'liacl.restart', 'statusBarItem.errorBackground');
      } else if (count?.prompt) {
        const background = count.overBudget ? 'statusBarItem.warningBackground' : undefined;
        show(count.label, tooltip(count), 'liacl.pickTokenizer', background);
      } else {
        item.hide();
      }
    },
    (failure) => {
      server.log.warn(`No token count: ${String(failure)}`);
      item.hide();
    },
  );

  update();
  return Disposable.from(
    item,
    server.onDidChange(update),
    window.onDidChangeActiveTextEditor(update),
    workspace.onDidOpenTextDocument(update),
    window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor === window.activeTextEditor) update();
    }),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (isServed(document)) update();
    }),
  );
}
