// VS Code as a user handles it. Each test gets a project of its own.
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import type { FrameLocator, Locator, Page } from '@playwright/test';
import { copyProject, write } from '../project.ts';
import { startCodeServer } from './code-server.ts';
import { Session } from './session.ts';

export class Workbench {
  readonly page: Page;
  readonly project: string;
  readonly editor: Locator;
  readonly text: Locator;
  readonly errors: Locator;
  readonly hints: Locator;
  readonly suggestion: Locator;
  readonly statusBar: Locator;
  readonly status: Locator;
  readonly notices: Locator;
  readonly picks: Locator;
  readonly panel: FrameLocator;

  constructor(private readonly session: Session) {
    const { page } = session;
    this.page = page;
    this.project = session.newProjectFolder();
    copyProject(this.project);
    this.editor = page.locator('.editor-group-container.active .editor-instance');
    this.text = this.editor.locator('.view-lines').last();
    this.errors = this.editor.locator('.squiggly-error');
    this.hints = this.text.locator('span[class*="dyn-rule"]');
    this.suggestion = this.editor.locator('.suggest-widget.visible .monaco-list-row.focused');
    this.statusBar = page.locator('.statusbar');
    this.status = page.locator('.statusbar-item[id="liacl.liacl.tokens"]');
    this.notices = page.locator('.notifications-toasts');
    this.picks = page.locator('.quick-input-list .monaco-list-row');
    this.panel = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  path(name: string): string {
    return join(this.project, name);
  }

  write(name: string, text: string, mode?: number): string {
    write(this.path(name), text, mode);
    return this.path(name);
  }

  /** Changes the workspace's settings while the window is open. */
  async configure(settings: object): Promise<void> {
    await this.session.driver.call('configure', settings);
  }

  /** Opens the project in a window of its own, which starts with these user settings. */
  async start(file: string, settings: object = {}): Promise<void> {
    await this.session.load(this.project, settings);
    await this.switchTo(file);
  }

  /** Opens a prompt or message file in the shared window, and waits for the server. */
  async open(file: string, { preview = false } = {}): Promise<void> {
    await this.session.useSharedWindow();
    await this.switchTo(file, { preview });
    await this.isServed();
  }

  async isServed(): Promise<void> {
    await expect(this.status).toContainText(/\d/);
  }

  /** A `preview` tab is what one click in the Explorer opens. The next one takes its place. */
  async switchTo(file: string, { preview = false } = {}): Promise<void> {
    await this.session.driver.call('show', this.path(file), preview);
    await expect(this.editor.locator(`.monaco-editor.focused[data-uri$="/${file}"]`)).toBeVisible();
  }

  async setLanguage(id: string): Promise<void> {
    await this.session.driver.call('setLanguage', id);
  }

  async rename(from: string, to: string): Promise<void> {
    await this.session.driver.call('rename', this.path(from), this.path(to));
  }

  /** Runs one of VS Code's commands, and waits for it to finish. */
  async execute(command: string, ...args: unknown[]): Promise<void> {
    await this.session.driver.call('execute', command, ...args);
  }

  /** Runs a command from the Command Palette. */
  async run(title: string): Promise<void> {
    await this.execute('workbench.action.quickOpen', `>${title}`);
    await this.picks.locator('.label-name').getByText(title, { exact: true }).first().click();
  }

  async pick(label: string): Promise<void> {
    await this.picks.filter({ hasText: label }).first().click();
  }

  /** Selects the first match. */
  async select(text: string): Promise<void> {
    await this.session.driver.call('select', text, false);
  }

  async moveAfter(text: string): Promise<void> {
    await this.session.driver.call('select', text, true);
  }

  /** Shows the hover at the cursor. */
  async hover(): Promise<void> {
    await this.execute('editor.action.showHover');
  }

  /** Applies the quick fix with this title at the cursor. */
  async quickFix(title: string): Promise<void> {
    // From the hover, since a search for the light bulb would cancel that of Ctrl+.
    const link = this.editor.locator('.monaco-hover:visible').getByText(/^Quick Fix/);
    // VS Code finds no actions if another extension registers a provider meanwhile, so ask until it has them.
    await expect(async () => {
      await this.execute('editor.action.hideHover');
      await this.hover();
      await expect(link).toBeVisible({ timeout: 5000 });
    }).toPass();
    await link.click();
    await expect(this.page.locator('.action-widget .monaco-list-row.focused')).toContainText(title);
    await this.page.keyboard.press('Enter');
  }

  line(text: string): Locator {
    return this.text.locator('.view-line', { hasText: text });
  }

  /** Waits until the active document's whole text is, or matches, `wanted`. */
  async hasText(wanted: string | RegExp): Promise<void> {
    const text = expect.poll(() => this.session.driver.call('text'));
    await (typeof wanted === 'string' ? text.toBe(wanted) : text.toMatch(wanted));
  }

  async isAt(file: string, line: number): Promise<void> {
    await expect(this.page.locator('.editor-group-container.active .tab.active')).toContainText(file);
    await expect(this.page.locator('[id="status.editor.selection"]')).toContainText(`Ln ${String(line)},`);
  }
}

export const test = base.extend<{ code: Workbench }, { session: Session }>({
  session: [
    async ({ browser }, use, { project }) => {
      const server = await startCodeServer();
      const { viewport, deviceScaleFactor } = project.use;
      const page = await browser.newPage({ viewport, deviceScaleFactor });
      await use(new Session(page, server));
      await page.close();
      await server.stop();
    },
    { scope: 'worker' },
  ],
  page: async ({ session }, use) => {
    await use(session.page);
  },
  code: async ({ session }, use) => {
    await use(new Workbench(session));
    // After a failure, Playwright starts a new worker, and with it a new session.
    if (test.info().status === 'passed') await session.tidy();
  },
});
