// The browser tab that all tests use. Loading a window takes seconds, so tests share one unless they need their own.
import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { write } from '../project.ts';
import type { CodeServer } from './code-server.ts';
import { Driver } from './driver.ts';

const QUIET_WINDOW = {
  'chat.disableAIFeatures': true,
  'diffEditor.useInlineViewWhenSpaceIsLimited': false,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'explorer.autoReveal': false,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  'security.workspace.trust.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.editor.useModal': 'off',
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

export class Session {
  /** The workspace of the shared window. Each test has its project in a folder of it. */
  readonly sharedFolder: string;
  private current: { driver: Driver; isShared: boolean } | undefined;

  constructor(
    readonly page: Page,
    private readonly server: CodeServer,
  ) {
    this.sharedFolder = join(server.home, 'shared', 'projects');
    mkdirSync(this.sharedFolder, { recursive: true });
    page.on('dialog', (dialog) => void dialog.accept());
  }

  get driver(): Driver {
    if (!this.current) throw new Error('No window is open.');
    return this.current.driver;
  }

  newProjectFolder(): string {
    return join(mkdtempSync(join(this.sharedFolder, 'test-')), 'receipts');
  }

  async useSharedWindow(): Promise<void> {
    if (!this.current?.isShared) await this.load(this.sharedFolder, {});
  }

  async load(folder: string, settings: object): Promise<void> {
    // Leaving the page ends its extension host, which would otherwise act on the new settings.
    await this.page.goto('about:blank');
    // To the browser this is a remote machine, and a user's `liacl.path` counts only in that machine's settings.
    for (const path of this.server.userSettings) write(path, JSON.stringify({ ...QUIET_WINDOW, ...settings }));
    const driver = new Driver(folder);
    driver.forgetEarlierWindow();
    await this.page.goto(`${this.server.url}?${new URLSearchParams({ folder }).toString()}`);
    await driver.started();
    this.current = { driver, isShared: folder === this.sharedFolder };
  }

  async tidy(): Promise<void> {
    if (this.current?.isShared) await this.driver.call('reset');
  }
}
