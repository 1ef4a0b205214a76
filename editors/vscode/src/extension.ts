import { commands, window } from 'vscode';
import type { ExtensionContext, TextEditor, Uri } from 'vscode';
import { insertCard } from './card.ts';
import { closeListOnCompleteWord } from './completion.ts';
import { Compressor } from './compress.ts';
import { isServed, isSettings } from './documents.ts';
import { inEnglish, maps } from './pages.ts';
import { SidePanel } from './panel.ts';
import { Server } from './server.ts';
import { showTokenStatus } from './status.ts';
import { pickTokenizer } from './tokenizer.ts';

let running: Server | undefined;

function servedEditor(): TextEditor {
  const editor = window.activeTextEditor;
  if (!editor || !isServed(editor.document)) throw new Error('Open a message, prompt or Markdown file first.');
  if (isSettings(editor.document)) {
    throw new Error('liacl.toml holds settings. Open a message, prompt or Markdown file first.');
  }
  return editor;
}

export function activate(context: ExtensionContext): void {
  const server = new Server(context);
  running = server;
  const compressor = new Compressor(server);
  const english = new SidePanel(server, context.extensionUri, 'liacl/english', 'English');
  const tokenMap = new SidePanel(server, context.extensionUri, 'liacl/tokenMap', 'Token map');
  context.subscriptions.push(compressor, showTokenStatus(server), closeListOnCompleteWord());

  const handlers: Record<string, (resource?: Uri) => Promise<void> | void> = {
    'liacl.compress': () => compressor.review(servedEditor()),
    'liacl.applyCompression': (preview) => compressor.apply(preview),
    'liacl.discardCompression': (preview) => compressor.discard(preview),
    'liacl.english': () => english.show(servedEditor(), inEnglish),
    'liacl.tokenMap': () => tokenMap.show(servedEditor(), maps('file')),
    'liacl.context': () => tokenMap.show(servedEditor(), maps('agent')),
    'liacl.card': () => insertCard(server, servedEditor()),
    'liacl.pickTokenizer': pickTokenizer,
    'liacl.restart': () => server.restart(),
    'liacl.showLog': () => {
      server.log.show();
    },
  };
  for (const [name, handler] of Object.entries(handlers)) {
    const command = commands.registerCommand(name, async (resource?: Uri) => {
      try {
        await handler(resource);
      } catch (failure) {
        void window.showErrorMessage(`liacl: ${failure instanceof Error ? failure.message : String(failure)}`);
      }
    });
    context.subscriptions.push(command);
  }
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
