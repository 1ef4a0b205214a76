// VS Code does not listen for changed hints while it waits for an answer, and would then show that outdated answer
// until the next edit. So a change is announced again and again, until the editor asks anew.
import { window } from 'vscode';
import type { TextDocument } from 'vscode';

const FIRST_PAUSE_MS = 200;
/** An editor whose hints are switched off never asks. */
const LONGEST_PAUSE_MS = 30_000;

export class HintRefresh {
  private outdated = new Set<TextDocument>();
  private reminder: NodeJS.Timeout | undefined;

  constructor(private readonly announce: (document: TextDocument) => void) {}

  start(): void {
    clearTimeout(this.reminder);
    this.outdated = new Set(window.visibleTextEditors.map(({ document }) => document));
    this.remind(FIRST_PAUSE_MS);
  }

  noteRequest(document: TextDocument): void {
    this.outdated.delete(document);
  }

  private remind(pause: number): void {
    for (const document of this.outdated) this.announce(document);
    if (this.outdated.size === 0 || pause > LONGEST_PAUSE_MS) return;
    this.reminder = setTimeout(() => {
      this.remind(pause * 2);
    }, pause);
  }
}
