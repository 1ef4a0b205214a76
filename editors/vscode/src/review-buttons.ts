// Apply and Discard, in the status bar. A notification's buttons would outlive the review: nothing can close one.
import { StatusBarAlignment, ThemeColor, window } from 'vscode';
import type { Disposable, StatusBarItem } from 'vscode';

function button(id: string, name: string, priority: number): StatusBarItem {
  const item = window.createStatusBarItem(id, StatusBarAlignment.Left, priority);
  item.name = `liacl ${name}`;
  item.command = `liacl.${id}`;
  item.backgroundColor = new ThemeColor('statusBarItem.warningBackground');
  return item;
}

export class ReviewButtons implements Disposable {
  private readonly apply = button('applyCompression', 'Apply Compression', -1);
  private readonly discard = button('discardCompression', 'Discard Compression', -2);

  /** `summary` is that of the review in front. Without one, the buttons go. */
  update(summary: string | undefined): void {
    if (summary === undefined) {
      this.apply.hide();
      this.discard.hide();
      return;
    }
    this.apply.text = `$(check) Apply: ${summary}`;
    this.discard.text = '$(discard) Discard';
    this.apply.show();
    this.discard.show();
  }

  dispose(): void {
    this.apply.dispose();
    this.discard.dispose();
  }
}
