// Compression: choose a level, review the diff, and only then edit.
import { posix } from 'node:path';
import { commands, Disposable, TabInputTextDiff, Uri, window, workspace } from 'vscode';
import type { Tab, TextDocument, TextEditor } from 'vscode';
import { applyEdits } from './edits.ts';
import type { Compression, Level } from './protocol.ts';
import { ReviewButtons } from './review-buttons.ts';
import { selectedRange } from './selection.ts';
import type { Server } from './server.ts';

const SCHEME = 'liacl-compressed';

const LEVELS: { level: Level; detail: string }[] = [
  { level: 'safe', detail: 'Pleasantries, wordy phrases with an exact replacement, and padding' },
  { level: 'terse', detail: 'Also small talk, articles, intensifiers, bold and hard wraps' },
];

function previewIn(tab: Tab | undefined): string | undefined {
  return tab?.input instanceof TabInputTextDiff ? tab.input.modified.toString() : undefined;
}

function previewInFront(): string {
  return previewIn(window.tabGroups.activeTabGroup.activeTab) ?? '';
}

export class Compressor implements Disposable {
  /** By the URI of the preview. */
  private readonly reviews = new Map<string, { source: TextDocument; compression: Compression }>();
  private opened = 0;
  private readonly buttons = new ReviewButtons();
  private readonly subscriptions = Disposable.from(
    this.buttons,
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: (uri) => this.reviews.get(uri.toString())?.compression.text,
    }),
    window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const tab of closed) this.reviews.delete(previewIn(tab) ?? '');
      this.updateButtons();
    }),
    window.tabGroups.onDidChangeTabGroups(() => {
      this.updateButtons();
    }),
  );

  constructor(private readonly server: Server) {}

  dispose(): void {
    this.subscriptions.dispose();
  }

  async review(editor: TextEditor): Promise<void> {
    const source = editor.document;
    const compression = await this.choose(editor);
    if (!compression) return;

    const name = posix.basename(source.uri.path);
    const preview = Uri.from({ scheme: SCHEME, path: `/${name}`, query: String(++this.opened) });
    this.reviews.set(preview.toString(), { source, compression });
    await commands.executeCommand('vscode.diff', source.uri, preview, `${name} ↔ compressed`, { preview: false });
  }

  /** Without a preview, as from the Command Palette, applies the review that is in front. */
  async apply(preview?: Uri): Promise<void> {
    const key = preview?.toString() ?? previewInFront();
    const review = this.reviews.get(key);
    if (!review) throw new Error('This review is closed. Compress again.');
    const { source, compression } = review;
    if (source.isClosed || source.version !== compression.version) {
      throw new Error('The text changed during the review. Compress again.');
    }

    await applyEdits(source, compression.edits);
    await window.showTextDocument(source);
    await this.close(key);
  }

  async discard(preview?: Uri): Promise<void> {
    await this.close(preview?.toString() ?? previewInFront());
  }

  private updateButtons(): void {
    this.buttons.update(this.reviews.get(previewInFront())?.compression.summary);
  }

  private async choose(editor: TextEditor): Promise<Compression | undefined> {
    const range = selectedRange(editor);
    const subject = range ? 'selection' : 'file';
    const offers = await Promise.all(
      LEVELS.map(async ({ level, detail }) => {
        const compression = await this.server.demand('liacl/compress', editor.document, { level, range });
        return { label: level, description: compression.summary, detail, compression };
      }),
    );
    const useful = offers.filter(({ compression }) => compression.edits.length > 0);
    if (useful.length === 0) {
      void window.showInformationMessage(`liacl: Nothing to compress in this ${subject}.`);
      return undefined;
    }
    const placeHolder = `Compress the ${subject}. You review the diff first.`;
    return (await window.showQuickPick(useful, { placeHolder }))?.compression;
  }

  private async close(key: string): Promise<void> {
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await window.tabGroups.close(tabs.filter((tab) => previewIn(tab) === key));
  }
}
