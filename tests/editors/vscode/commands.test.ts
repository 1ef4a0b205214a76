// The status bar item, the commands and their panels.
import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('the status bar follows the budget, the selection and the tokenizer', async ({ code }) => {
  await code.open('CLAUDE.md');
  await expect(code.status).toContainText('500');
  code.write('liacl.toml', '[budgets]\n"CLAUDE.md" = 77\n');
  await expect(code.status).toContainText('77');
  await expect(code.status).toHaveClass(/warning-kind/);

  await code.select('nightly run');
  await expect(code.status).toHaveText(/^\s*\d tok/);

  await code.status.click();
  await code.pick('Claude 4.7');
  await expect(code.status).toContainText('≈');
  await expect(code.line('## Releases')).toContainText('≈');
});

test('compress shows a diff, and edits only when it is accepted', async ({ code, page }) => {
  code.write('CLAUDE.md', 'Ship 🚀 in order to learn.\n\nTest in order to know.\n');
  await code.open('CLAUDE.md', {
    'editor.inlayHints.enabled': 'off',
    'diffEditor.useInlineViewWhenSpaceIsLimited': false,
  });
  const diff = page.locator('.monaco-diff-editor');
  async function review(): Promise<void> {
    await code.run('liacl: Compress Selection or File…');
    await code.pick('Pleasantries');
    await expect(diff.locator('.modified .view-lines').first()).toContainText(/\w\sto\sknow/);
    await expect(code.notices.getByRole('button', { name: 'Apply' })).toBeVisible();
  }

  await review();
  await code.notices.getByRole('button', { name: 'Discard' }).click();
  await expect(diff).toBeHidden();
  await expect(code.line('in order to')).toHaveCount(2);

  await code.select('Test in order to know.');
  await review();
  await code.notices.getByRole('button', { name: 'Apply' }).click();
  await expect(diff).toBeHidden();
  await expect(code.line('Test to know.')).toBeVisible();
  await expect(code.line('in order to learn')).toBeVisible();
});

test('compress refuses a text that changed during the review', async ({ code, page }) => {
  await code.open('CLAUDE.md', { 'diffEditor.useInlineViewWhenSpaceIsLimited': false });
  await code.run('liacl: Compress Selection or File…');
  await code.pick('Pleasantries');
  await page.locator('.monaco-diff-editor .original').getByText('Tag from main').click();
  await page.keyboard.type('x');
  await page.locator('.editor-actions').getByRole('button', { name: 'Apply Compression' }).click();
  await expect(code.notices).toContainText('changed during the review');
});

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

test('the reference card gets lines of its own', async ({ code }) => {
  await code.open('CLAUDE.md');
  await code.select('Receipts');
  await code.run('liacl: Insert Reference Card');
  await expect(code.line('<!-- liacl:card -->')).toHaveText(/^<!--\sliacl:card\s-->$/);
  await expect(code.line('# Receipts service')).toBeVisible();
});
