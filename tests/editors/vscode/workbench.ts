// VS Code as a user handles it. Each test gets a window and a project of its own.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import type { FrameLocator, Locator, Page } from '@playwright/test';
import { copyProject, write } from '../project.ts';
import { startCodeServer } from './code-server.ts';
import type { CodeServer } from './code-server.ts';

const QUIET_WINDOW = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.editor.useModal': 'off',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

export class Workbench {
  readonly project: string;
  readonly editor: Locator;
  readonly text: Locator;
  readonly errors: Locator;
  readonly hints: Locator;
  readonly status: Locator;
  readonly notices: Locator;
  readonly picks: Locator;
  readonly panel: FrameLocator;

  constructor(
    readonly page: Page,
    private readonly server: CodeServer,
  ) {
    this.project = join(mkdtempSync(join(server.home, 'test-')), 'receipts');
    copyProject(this.project);
    this.editor = page.locator('.editor-group-container.active .editor-instance');
    this.text = this.editor.locator('.view-lines').last();
    this.errors = this.editor.locator('.squiggly-error');
    this.hints = this.text.locator('span[class*="dyn-rule"]');
    this.status = page.locator('.statusbar-item[id="liacl.liacl.tokens"]');
    this.notices = page.locator('.notifications-toasts');
    this.picks = page.locator('.quick-input-list .monaco-list-row');
    this.panel = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  write(name: string, text: string, mode?: number): string {
    const path = join(this.project, name);
    write(path, text, mode);
    return path;
  }

  /** Replaces the workspace's settings while the window is open. */
  async configure(settings: object): Promise<void> {
    await this.run('Preferences: Open Workspace Settings (JSON)');
    await this.editor.locator('.monaco-editor[data-uri$="/settings.json"] .view-lines').click();
    await this.page.keyboard.press('Control+A');
    await this.page.keyboard.insertText(JSON.stringify(settings));
    const tab = this.page.locator('.tab', { hasText: 'settings.json' });
    await expect(tab).toHaveClass(/dirty/);
    await this.page.keyboard.press('Control+S');
    await expect(tab).not.toHaveClass(/dirty/);
    await this.run('View: Close Editor');
  }

  async start(file: string, settings: object = {}): Promise<void> {
    // To the browser this is a remote machine, and a user's `liacl.path` counts only in that machine's settings.
    for (const path of this.server.userSettings) write(path, JSON.stringify({ ...QUIET_WINDOW, ...settings }));
    const uri = `vscode-remote://${new URL(this.server.url).host}${join(this.project, file)}`;
    const payload = JSON.stringify([['openFile', uri]]);
    await this.page.goto(`${this.server.url}?${new URLSearchParams({ folder: this.project, payload }).toString()}`);
    await expect(this.text).toContainText(/\w/);
  }

  /** Starts on a prompt or message file, and waits for the server. */
  async open(file: string, settings: object = {}): Promise<void> {
    await this.start(file, settings);
    await expect(this.status).toContainText(/\d/);
  }

  async switchTo(file: string): Promise<void> {
    await this.ask('Control+P', join(this.project, file));
    await this.pick(file.replace(/.*\//, ''));
    await expect(this.editor.locator(`.monaco-editor[data-uri$="/${file}"]`)).toBeVisible();
  }

  async run(command: string): Promise<void> {
    await this.ask('F1', command);
    await this.picks.locator('.label-name').getByText(command, { exact: true }).first().click();
  }

  /** Opens the quick input with `key`, and types into it. */
  private async ask(key: string, text: string): Promise<void> {
    await this.page.keyboard.press(key);
    await expect(this.page.locator('.quick-input-box input')).toBeFocused();
    await this.page.keyboard.insertText(text);
  }

  async pick(label: string): Promise<void> {
    await this.picks.filter({ hasText: label }).first().click();
  }

  /** Selects the first match after the cursor. */
  async select(text: string): Promise<void> {
    await this.page.keyboard.press('Control+F');
    await this.editor.getByRole('textbox', { name: 'Find', exact: true }).fill(text);
    await expect(this.editor.locator('.currentFindMatch').first()).toBeVisible();
    await this.page.keyboard.press('Escape');
  }

  line(text: string): Locator {
    return this.text.locator('.view-line', { hasText: text });
  }

  async isAt(file: string, line: number): Promise<void> {
    await expect(this.page.locator('.editor-group-container.active .tab.active')).toContainText(file);
    await expect(this.page.locator('[id="status.editor.selection"]')).toContainText(`Ln ${String(line)},`);
  }
}

export const test = base.extend<{ code: Workbench }, { codeServer: CodeServer }>({
  codeServer: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const server = await startCodeServer();
      await use(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
  code: async ({ page, codeServer }, use) => {
    await use(new Workbench(page, codeServer));
    // Leaving the page lets its extension host end. Closing the browser would keep it waiting for a reconnection.
    page.on('dialog', (dialog) => void dialog.accept());
    if (test.info().status === 'passed') await page.goto('about:blank');
  },
});
