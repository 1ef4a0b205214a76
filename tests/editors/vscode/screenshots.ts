// Takes pictures in a light and a dark theme: those of the docs into docs/images, and the rest into results/.
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { REPOSITORY } from '../project.ts';
import { test } from './workbench.ts';
import type { Workbench } from './workbench.ts';

const PUBLISHED = new Set(['hints-dark', 'token-map-dark']);

const ABOVE_THE_PICTURE = [200, 5] as const;

/** Claude Code's, so that the hints have the same figures as its view in the map. */
const TOKENIZER = 'claude';

const BARE_WINDOW = {
  'breadcrumbs.enabled': false,
  'editor.lightbulb.enabled': 'off',
  'editor.occurrencesHighlight': 'off',
  'editor.stickyScroll.enabled': false,
  'editor.hover.above': false,
  'window.commandCenter': false,
  'window.menuBarVisibility': 'hidden',
  'workbench.activityBar.location': 'hidden',
  'workbench.layoutControl.enabled': false,
};

function useExampleProject(code: Workbench): void {
  rmSync(code.project, { recursive: true });
  cpSync(join(REPOSITORY, 'examples/shop'), code.project, { recursive: true });
  mkdirSync(code.path('.git'));
}

for (const [shade, theme] of Object.entries({ dark: 'Dark Modern', light: 'Light Modern' })) {
  async function open(code: Workbench, file: string, width: number, height: number): Promise<void> {
    await code.page.setViewportSize({ width, height });
    await code.page.mouse.move(...ABOVE_THE_PICTURE);
    await code.start(file, { ...BARE_WINDOW, 'liacl.tokenizer': TOKENIZER, 'workbench.colorTheme': theme });
    await code.execute('workbench.action.closeSidebar');
    await expect(code.hints.first()).toBeVisible();
  }

  async function shoot(code: Workbench, name: string): Promise<void> {
    const folder = PUBLISHED.has(`${name}-${shade}`) ? 'docs/images' : 'tests/editors/results';
    await expect(code.page.locator('.part.statusbar')).not.toContainText('Activating');
    const top = (await code.page.locator('.part.editor').boundingBox())?.y ?? 0;
    const { width = 0, height = 0 } = code.page.viewportSize() ?? {};
    await code.page.screenshot({
      path: join(REPOSITORY, folder, `${name}-${shade}.png`),
      clip: { x: 0, y: top, width, height: height - top },
      animations: 'disabled',
    });
  }

  test(`hints, ${shade}`, async ({ code }) => {
    useExampleProject(code);
    await open(code, 'CLAUDE.md', 820, 437);
    await expect(code.line('# Shop')).toContainText('%');
    await shoot(code, 'hints');
    await code.line('# Shop').getByText('%').hover();
    await expect(code.editor.locator('.monaco-hover:visible')).toContainText('Claude Code');
    await shoot(code, 'tooltip');
    await code.switchTo('.claude/skills/add-migration/SKILL.md');
    await expect(code.text).toContainText('request');
    await shoot(code, 'description');
  });

  test(`token map and compression, ${shade}`, async ({ code }) => {
    useExampleProject(code);
    await open(code, 'CLAUDE.md', 1280, 760);
    await expect(code.line('# Shop')).toContainText('%');
    await code.run('liacl: Show What Agents Load');
    await expect(code.panel.locator('.row').first()).toBeVisible();
    await code.page.mouse.move(...ABOVE_THE_PICTURE);
    await shoot(code, 'token-map');
    await code.run('liacl: Compress Selection or File…');
    await expect(code.picks.first()).toContainText('Pleasantries');
    await shoot(code, 'levels');
    await code.page.keyboard.press('Enter');
    await expect(code.page.locator('.monaco-diff-editor .line-insert').first()).toBeVisible();
    await shoot(code, 'compress');
    await code.execute('liacl.discardCompression');
    rmSync(code.path('CLAUDE.md'));
    await expect(code.panel.getByRole('alert')).toBeVisible();
    await shoot(code, 'stale');
  });

  for (const file of ['night.liacl', 'queue.agentspeak', 'lint.talc']) {
    test(`${file} in English, ${shade}`, async ({ code }) => {
      await open(code, file, 1400, 500);
      await code.run('liacl: Show Messages in Plain English');
      await expect(code.panel.locator('.message').first()).toBeVisible();
      await shoot(code, file);
    });
  }
}
