// The status bar item, compression and the reference card.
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
  await code.open('CLAUDE.md');
  await code.configure({ 'editor.inlayHints.enabled': 'off' });
  const diff = page.locator('.monaco-diff-editor');
  async function review(): Promise<void> {
    await code.run('liacl: Compress Selection or File…');
    await code.pick('Pleasantries');
    await expect(diff.locator('.modified .view-lines').first()).toContainText(/\w\sto\sknow/);
  }

  await review();
  await code.statusBar.getByRole('button', { name: 'Discard' }).click();
  await expect(diff).toBeHidden();
  await expect(code.line('in order to')).toHaveCount(2);

  await code.select('Test in order to know.');
  await review();
  await code.statusBar.getByRole('button', { name: /Apply: Saves \d/ }).click();
  await expect(diff).toBeHidden();
  await expect(code.line('Test to know.')).toBeVisible();
  await expect(code.line('in order to learn')).toBeVisible();
});

test('small talk gets a hint, and terse removes it', async ({ code, page }) => {
  code.write('CLAUDE.md', '# Ports\n\nThanks ever so much for reading, you have been a saint. Port 80 is closed.\n');
  await code.open('CLAUDE.md');
  await expect(code.line('been a saint')).toContainText(/−\d+/);
  await code.run('liacl: Compress Selection or File…');
  await code.pick('small talk');
  await expect(page.locator('.monaco-diff-editor')).toBeVisible();
  await code.statusBar.getByRole('button', { name: /Apply: Saves \d/ }).click();
  await code.hasText('# Ports\n\nPort 80 is closed.\n');
});

for (const [button, text] of Object.entries({ Apply: /linter to catch/, Discard: /linter in order to catch/ })) {
  test(`${button} in the title bar ends the review, and leaves no button behind`, async ({ code, page }) => {
    await code.open('CLAUDE.md');
    await code.run('liacl: Compress Selection or File…');
    await code.pick('Pleasantries');
    const buttons = page.getByRole('button', { name: /Apply|Discard/ });
    await expect(buttons).toHaveCount(4);
    await page
      .locator('.editor-actions')
      .getByRole('button', { name: `${button} Compression` })
      .click();
    await expect(buttons).toHaveCount(0);
    await expect(page.locator('.monaco-diff-editor')).toBeHidden();
    await code.switchTo('CLAUDE.md');
    await code.hasText(text);
  });
}

test('compress refuses a text that changed during the review', async ({ code, page }) => {
  await code.open('CLAUDE.md');
  await code.run('liacl: Compress Selection or File…');
  await code.pick('Pleasantries');
  await page.locator('.monaco-diff-editor .original').getByText('Tag from main').click();
  await page.keyboard.insertText('CHANGED');
  await expect(page.locator('.monaco-diff-editor .editor.original')).toContainText('CHANGED');
  await page.locator('.editor-actions').getByRole('button', { name: 'Apply Compression' }).click();
  await expect(code.notices).toContainText('changed during the review');
});

const CARD = '<!-- liacl:card -->\\n[^<]+\\n<!-- /liacl:card -->';

test('the reference card stays out of front matter and messages', async ({ code }) => {
  code.write('rule.mdc', '---\ndescription: Receipts\n---\nKeep amounts whole.\n');
  await code.open('rule.mdc');
  await code.moveAfter('description');
  await code.run('liacl: Insert Reference Card');
  await code.hasText(new RegExp(`^---\\ndescription: Receipts\\n---\\n\\n${CARD}\\n\\nKeep amounts whole.\\n$`));
  await code.isAt('rule.mdc', 5);

  await code.switchTo('CLAUDE.md');
  await code.moveAfter('FROM:BD');
  await code.run('liacl: Insert Reference Card');
  await code.hasText(new RegExp(`@END\\n\`\`\`\\n\\n${CARD}\\n\\n## Releases`));

  await code.switchTo('night.liacl');
  await code.run('liacl: Insert Reference Card');
  await expect(code.notices).toContainText('The card belongs in a prompt');
});

test('a reference card that is there is updated', async ({ code }) => {
  code.write('CLAUDE.md', '# Team\n\n<!-- liacl:card -->\nRoles: OLD=Gone\n<!-- /liacl:card -->\n');
  await code.open('CLAUDE.md');
  await code.moveAfter('OLD');
  await code.run('liacl: Insert Reference Card');
  await expect(code.statusBar).toContainText('Updated the reference card');
  await code.hasText(new RegExp(`^(?![^]*OLD)# Team\\n\\n${CARD}\\n$`));
  await code.run('liacl: Insert Reference Card');
  await expect(code.statusBar).toContainText('The reference card is up to date');
});

test('with liacl.toml in front, each command asks for another file', async ({ code, page }) => {
  await code.open('CLAUDE.md');
  await code.switchTo('liacl.toml');
  // The list, since VS Code drops toasts that come in quick succession.
  const notices = page.locator('.notifications-center .notification-list-item');
  for (const command of ['compress', 'english', 'tokenMap', 'card']) {
    await code.execute(`liacl.${command}`);
    await code.execute('notifications.showList');
    await expect(notices, command).toHaveText([/liacl.toml holds settings. Open a message/]);
    await code.execute('notifications.clearAll');
    await expect(notices).toBeHidden();
  }
});
