// What the language server gives, in the editor.
import { expect } from '@playwright/test';
import { test } from './workbench.ts';

const FAULTY_MESSAGE = '@MSG STAT P9 20260412-2210 / FROM:BD TO:PRI / STATE: DONE / @END';

for (const file of ['night.liacl', 'CLAUDE.md']) {
  test(`${file}: hints, a diagnostic, its fix, hover and completion`, async ({ code, page }) => {
    await code.open(file);
    await expect(code.line('@MSG ESCL')).toHaveText(/2235\s*\d+\stok/);
    await expect(code.line('in order to')).toHaveText(/in\sorder\sto\s*[-−]\d/);
    await expect(code.errors).toHaveCount(1);

    // Not through Find: no light bulb comes while that has the focus.
    await code.line('ERR:').getByText('E-DEPZ').click();
    await page.mouse.move(0, 0);
    // Until the light bulb shows, the editor's own search for actions would cancel ours.
    await expect(code.editor.locator('[class*="lightbulb" i]:visible').first()).toBeVisible();
    await page.keyboard.press('Control+Period');
    await expect(page.locator('.action-widget .monaco-list-row.focused')).toContainText('E-DEPS');
    await page.keyboard.press('Enter');
    await expect(code.line('ERR:')).toContainText('E-DEPS');
    await expect(code.errors).toHaveCount(0);

    // The click left the cursor in the middle of the word, where it would catch the mouse.
    await page.keyboard.press('End');
    await code.line('ERR:').getByText('E-DEPS').hover();
    await expect(code.editor.locator('.monaco-hover:visible')).toContainText(/E-DEPS.*dependenc/is);

    await page.keyboard.press('Shift+Home');
    await page.keyboard.type('ERR: E-AU');
    await page.keyboard.press('Control+Space');
    await expect(code.editor.locator('.suggest-widget .monaco-list-row.focused')).toContainText('E-AUTH');
    await page.keyboard.press('Enter');
    await expect(code.line('ERR:')).toHaveText(/^ERR:\sE-AUTH$/);
  });
}

test('every kind of file is served, and unsaved buffers', async ({ code, page }) => {
  const prompts = ['ask.prompt.md', 'web.instructions.md', 'qa.agent.md', 'SKILL.md', 'rule.mdc', 'ask.j2', 'ask.hbs'];
  // VS Code has errors of its own for a skill without this.
  const skill = '---\nname: receipts\ndescription: Reports on the nightly run.\n---\n';
  for (const file of prompts) code.write(file, `${file === 'SKILL.md' ? skill : ''}${FAULTY_MESSAGE}\n`);
  await code.open('queue.agentspeak');
  await expect(code.errors).toHaveCount(1);
  for (const file of prompts) {
    await code.switchTo(file);
    await expect(code.errors, file).toHaveCount(1);
    await page.keyboard.press('F8');
    await expect(code.editor.locator('.marker-widget'), file).toContainText('unknown priority');
    await page.keyboard.press('Escape');
  }

  await code.switchTo('lint.talc');
  await expect(code.editor.locator('.squiggly-warning')).toHaveCount(1);

  await code.switchTo('liacl.toml');
  await page.keyboard.insertText('tokeniser = 1\n');
  await expect(code.errors).toHaveCount(1);

  await code.run('File: New Untitled Text File');
  await expect(code.editor.locator('.monaco-editor[data-uri^="untitled:"]')).toBeVisible();
  await page.keyboard.insertText(FAULTY_MESSAGE);
  await expect(code.errors).toHaveCount(1);
});

test('ordinary Markdown keeps its own features and gains none', async ({ code, page }) => {
  await code.open('CLAUDE.md');
  await code.switchTo('README.md');
  await expect(code.status).toBeHidden();
  await expect(code.hints).toHaveCount(0);

  await code.run('Go to Symbol in Editor...');
  await expect(code.picks).toHaveText([/# Receipts/, /## Install/]);
  await page.keyboard.press('Escape');

  await code.run('Format Document');
  await expect(page.getByText("There is no formatter for 'markdown' files installed")).toBeVisible();
});

test('message files have comments, folding and formatting', async ({ code, page }) => {
  await code.open('night.liacl');
  await code.select('OP: UPD');
  await page.keyboard.insertText('op:upd');
  await code.run('Format Document');
  await expect(code.line('+TST')).toHaveText(/^OP:\sUPD\+TST$/);
  await page.keyboard.press('Control+Slash');
  await expect(code.line('+TST')).toHaveText(/^#\sOP/);
  await code.run('Fold All');
  await expect(code.line('OBJ:')).toBeHidden();
  await expect(code.line('@MSG')).toHaveCount(2);
});

test('a setting switches a hint at once', async ({ code }) => {
  await code.open('night.liacl');
  await expect(code.line('@MSG ESCL')).toContainText('tok');
  await code.configure({ 'liacl.hints.messages': false, 'liacl.hints.meanings': true });
  await expect(code.line('OP:')).toContainText(/update/i);
  await expect(code.line('@MSG ESCL')).not.toContainText('tok');
});
