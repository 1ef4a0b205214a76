// The token map and the page in plain English.
import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import type { Locator } from '@playwright/test';
import { test } from './workbench.ts';
import type { Workbench } from './workbench.ts';

async function expectMapToSurviveDeletion(code: Workbench): Promise<void> {
  rmSync(code.path('CLAUDE.md'));
  await expect(code.panel.getByRole('alert')).toHaveText('This page is out of date. CLAUDE.md was deleted or moved.');
  code.write('CLAUDE.md', '# Back again\n');
  await expect(code.panel.locator('.rows')).toContainText('Back again');
  await expect(code.panel.getByRole('alert')).toBeHidden();
}

test('plain English follows edits and leads to the message', async ({ code, page }) => {
  await code.open('night.liacl');
  await code.run('liacl: Show Messages in Plain English');
  await expect(code.panel.locator('.message')).toHaveText([/Resend the bounced/, /Restart the queue/]);
  const link = code.panel.getByRole('button', { name: 'Line 11' });
  await link.hover();
  await page.mouse.down();
  expect(await link.evaluate(() => document.hasFocus()), 'a press leaves the focus in the source').toBe(false);
  await page.mouse.up();
  await code.isAt('night.liacl', 11);
  await code.select('Restart');
  await page.keyboard.insertText('Drain <b>all</b> of');
  await expect(code.panel.locator('.message').last()).toContainText('Drain <b>all</b> of the queue');
});

test('the token map leads to imports, and keeps headings as text', async ({ code }) => {
  await code.open('CLAUDE.md');
  await code.run('liacl: Show Token Map');
  await expect(code.panel.locator('.file .name')).toHaveText([/CLAUDE\.md/, /style\.md/]);
  await expect(code.panel.locator('main')).toContainText('under the budget of 500');
  await expect(code.panel.locator('img')).toHaveCount(0);
  await code.panel.getByRole('button', { name: /<img src=x/ }).click();
  await code.isAt('style.md', 5);
});

test('the token map follows its file and imports after the preview tab has closed', async ({ code, page }) => {
  await code.open('CLAUDE.md', { preview: true });
  await code.run('liacl: Show Token Map');
  await code.panel.getByRole('button', { name: /style\.md/ }).click();
  await code.isAt('style.md', 1);
  await expect(page.locator('.tab')).toHaveText([/style\.md/, /Token map/]);

  await code.moveAfter('# Style');
  await page.keyboard.insertText(' guide');
  await expect(code.panel.locator('.rows')).toContainText('Style guide');

  code.write('CLAUDE.md', '# Rewritten\n\n@docs/style.md\n');
  await expect(code.panel.locator('.rows')).toContainText('Rewritten');
  await code.panel.getByRole('button', { name: /Rewritten/ }).click();
  await code.isAt('CLAUDE.md', 1);
});

test('the token map says when its file is gone, and recovers', async ({ code }) => {
  await code.open('CLAUDE.md', { preview: true });
  await code.run('liacl: Show Token Map');
  await expect(code.panel.locator('.rows')).toContainText('Releases');
  await code.switchTo('README.md', { preview: true });
  await expectMapToSurviveDeletion(code);
});

test('plain English follows a rename of its file or folder', async ({ code, page }) => {
  code.write('logs/a.talc', 'T1|T:note|NL:first\n');
  await code.open('logs/a.talc');
  await code.run('liacl: Show Messages in Plain English');
  await expect(code.panel.locator('.message')).toContainText('first');
  await code.rename('logs/a.talc', 'logs/b.talc');
  await expect(page.locator('.tab', { hasText: 'English' })).toContainText('b.talc');
  await code.rename('logs', 'old');

  await code.switchTo('old/b.talc');
  await code.select('first');
  await page.keyboard.insertText('second');
  await expect(code.panel.locator('.message')).toContainText('second');
  await code.switchTo('CLAUDE.md');
  await code.panel.getByRole('button', { name: 'Line 1' }).click();
  await code.isAt('b.talc', 1);
});

test('plain English says when its unsaved buffer is closed', async ({ code, page }) => {
  await code.open('CLAUDE.md');
  await code.execute('workbench.action.files.newUntitledFile', { languageId: 'talc' });
  await expect(code.editor.locator('.monaco-editor.focused[data-uri^="untitled:"]')).toBeVisible();
  await page.keyboard.insertText('T1|T:note|NL:draft\n');
  await code.run('liacl: Show Messages in Plain English');
  await expect(code.panel.locator('.message')).toContainText('draft');
  await code.execute('workbench.action.revertAndCloseActiveEditor');
  await expect(code.panel.getByRole('alert')).toContainText('was closed');
});

test("the token map's verdict agrees with Problems under another tokenizer", async ({ code }) => {
  // 13 tokens with cl100k, and more by the estimate for Claude.
  code.write('CLAUDE.md', 'Keep every function short, and name it for what it returns.\n');
  code.write('liacl.toml', '[budgets]\n"CLAUDE.md" = 13\n');
  await code.open('CLAUDE.md');
  await code.configure({ 'liacl.tokenizer': 'claude' });
  await code.run('liacl: Show Token Map');
  await expect(code.panel.locator('h1')).toContainText(/≈(1[4-9]|2\d) tokens/);
  await expect(code.panel.locator('main')).toContainText('0 under the budget of 13, which counts with cl100k');
  await expect(code.panel.locator('.over, .limit')).toHaveCount(0);
  await expect(code.errors).toHaveCount(0);

  code.write('liacl.toml', '[budgets]\n"CLAUDE.md" = 12\n');
  await expect(code.panel.locator('.over')).toContainText('1 over the budget of 12');
  await expect(code.errors.first()).toBeVisible();
});

function isCut(name: Locator): Promise<boolean> {
  return name.evaluate((element) => element.scrollWidth > element.clientWidth);
}

test("the token map's bars shrink before its names", async ({ code }) => {
  const [long, endless] = ['How we report a blocker at night', 'And so on '.repeat(30)];
  code.write('CLAUDE.md', `# Receipts\n\n## ${long}\n\nAsk.\n\n## ${endless}\n\nAsk.\n`);
  await code.open('CLAUDE.md');
  await code.run('liacl: Show Token Map');
  const names = code.panel.locator('.name');
  await expect.poll(() => isCut(names.filter({ hasText: long }))).toBe(false);
  await expect.poll(() => isCut(names.last())).toBe(true);
  await expect(code.panel.locator('.figure').last()).toBeInViewport({ ratio: 1 });
  await expect(code.panel.locator('.bar').first()).toBeInViewport();
});

test('the token map says when its file is gone, and recovers, in a folder that VS Code does not watch', async ({
  code,
}) => {
  await code.start('CLAUDE.md', { 'files.watcherExclude': { '**': true } });
  await code.isServed();
  await code.run('liacl: Show Token Map');
  await expect(code.panel.locator('.rows')).toContainText('Releases');
  await code.execute('workbench.action.closeActiveEditor');
  await expectMapToSurviveDeletion(code);
});
