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

    await code.moveAfter('E-DE');
    await code.quickFix('E-DEPS');
    await expect(code.line('ERR:')).toContainText('E-DEPS');
    await expect(code.errors).toHaveCount(0);

    await code.moveAfter('E-DE');
    await code.hover();
    await expect(code.editor.locator('.monaco-hover:visible')).toContainText(/E-DEPS.*dependenc/is);

    await code.select('ERR: E-DEPS');
    await page.keyboard.type('ERR: E-AU');
    await expect(code.suggestion).toContainText('E-AUTH');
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

  await code.execute('workbench.action.files.newUntitledFile');
  await expect(code.editor.locator('.monaco-editor.focused[data-uri^="untitled:"]')).toBeVisible();
  await page.keyboard.insertText(FAULTY_MESSAGE);
  await expect(code.errors).toHaveCount(1);
});

test('ordinary Markdown keeps its own features and gains none', async ({ code, page }) => {
  await code.open('CLAUDE.md');
  await code.switchTo('README.md');
  await expect(code.status).toBeHidden();
  await expect(code.hints).toHaveCount(0);

  await code.execute('workbench.action.gotoSymbol');
  await expect(code.picks).toHaveText([/# Receipts/, /## Install/]);
  await page.keyboard.press('Escape');

  await code.run('Format Document');
  await expect(page.getByText("There is no formatter for 'markdown' files installed")).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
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

test('Declare goes to the meaning that it leaves open', async ({ code, page }) => {
  code.write('new.liacl', '@MSG STAT P3 20260412-2210\nFROM:ZOOKEEPER TO:PRI\n---\nSTATE: DONE\n---\n@END\n');
  await code.open('new.liacl');
  await expect(code.editor.locator('.squiggly-error, .squiggly-warning')).toHaveCount(1);
  await code.moveAfter('ZOO');
  await code.quickFix('Declare');
  await code.isAt('TEAM_PROTOCOL.md', 5);
  await page.keyboard.insertText('Keeps the queues');
  await code.hasText(/- ZOOKEEPER = Keeps the queues\n$/);
});

test("the first line's hint is not cut off", async ({ code }) => {
  code.write('liacl.toml', '[budgets]\n"CLAUDE.md" = 1000\n');
  code.write('docs/style.md', 'word '.repeat(1200));
  code.write('CLAUDE.md', '# One\n\n@docs/style.md\n\n# Two\n');
  await code.open('CLAUDE.md');
  await expect(code.line('# One')).toHaveText(/over\sbudget\s·\sstart\s100%\s*$/);
  await code.configure({ 'liacl.tokenizer': 'claude', 'liacl.hints.sections': false });
  await expect(code.line('# One')).toHaveText(/over\sbudget\s1,000\s\(cl100k\)\s·\sat\sstart,\s100%\s*$/);
});

test('a setting switches a hint at once', async ({ code }) => {
  await code.open('night.liacl');
  await expect(code.line('@MSG ESCL')).toContainText('tok');
  await code.configure({ 'liacl.hints.messages': false, 'liacl.hints.meanings': true });
  await expect(code.line('OP:')).toContainText(/update/i);
  await expect(code.line('@MSG ESCL')).not.toContainText('tok');
});
