// What agents load: the hints that say so, and the token map's view of each agent.
import { readFileSync, rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './workbench.ts';
import type { Workbench } from './workbench.ts';

const SKILL = '.claude/skills/resend/SKILL.md';

function writeAgentFiles(code: Workbench): void {
  code.write('AGENTS.md', '# For every agent\n\nRun the tests.\n');
  code.write('mail/CLAUDE.md', '# Mail\n\nNever send twice.\n');
  code.write(SKILL, '---\nname: resend\ndescription: Resends a receipt.\n---\n\nFind it first.\n');
}

test("the map shows each agent's start, keeps names as text and leads to places", async ({ code }) => {
  writeAgentFiles(code);
  await code.open('CLAUDE.md');
  await code.run('liacl: Show What Agents Load');
  await expect(code.panel.locator('h1')).toHaveText(/^≈\d+ tokens at the start$/);
  await expect(code.panel.locator('.file .name')).toHaveText(['CLAUDE.md', 'docs/style.md']);
  await expect(code.panel.locator('main')).toContainText("Claude Code's own system prompt and tools are not counted");
  await expect(code.panel.locator('.rows')).toContainText('<img src=x');
  await expect(code.panel.locator('img')).toHaveCount(0);
  await code.panel.getByRole('button', { name: /resend/ }).click();
  await code.isAt('SKILL.md', 3);
  await code.panel.getByRole('button', { name: /mail\/CLAUDE\.md/ }).click();
  await expect(code.line('Never send twice')).toBeVisible();

  await code.panel.getByRole('button', { name: 'Codex' }).click();
  await expect(code.panel.locator('h1')).toHaveText(/^\d+ tokens at the start$/);
  await expect(code.panel.locator('.file .name')).toHaveText(['AGENTS.md']);
});

test('the keyboard switches views, and the chosen one follows edits and the disk', async ({ code, page }) => {
  writeAgentFiles(code);
  await code.open('CLAUDE.md');
  await code.run('liacl: Show Token Map');
  await code.panel.getByRole('button', { name: 'This file' }).focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(code.panel.getByRole('button', { name: 'Claude Code', pressed: true })).toBeFocused();

  await code.panel.getByRole('button', { name: /^Releases/ }).press('Enter');
  await code.isAt('CLAUDE.md', 19);
  await code.moveAfter('## Releases');
  await page.keyboard.insertText(' and tags');
  await expect(code.panel.locator('.rows')).toContainText('Releases and tags');
  await expect(code.panel.locator('.entry')).toHaveCount(1);
  rmSync(code.path(SKILL));
  await expect(code.panel.locator('.entry')).toHaveCount(0);
});

test('the first line says when its file is loaded, and follows other files', async ({ code }) => {
  code.write('CLAUDE.md', '# Receipts\n\nAsk first.\n');
  code.write('mail/CLAUDE.md', '# Mail\n\nNever send twice.\n');
  await code.open('CLAUDE.md');
  await expect(code.line('# Receipts')).toHaveText(/·\sat\sstart,\s100%\s*$/);
  code.write('.claude/rules/long.md', 'Keep it short. '.repeat(20));
  await expect(code.line('# Receipts')).toHaveText(/·\sat\sstart,\s\d%\s*$/);
  await code.switchTo('mail/CLAUDE.md');
  await expect(code.line('# Mail')).toHaveText(/·\slater\s*$/);
});

test("a description's cost follows the typing", async ({ code, page }) => {
  writeAgentFiles(code);
  await code.open(SKILL);
  await expect(code.line('description:')).toHaveText(/\D\d{1,2}\stokens\son\severy\srequest/);
  await code.moveAfter('description: ');
  await page.keyboard.insertText('a '.repeat(100));
  // The line is wrapped by now.
  await expect(code.text).toHaveText(/1\d\d\stokens\son\severy\srequest/);
});

test('a section moves into a new file', async ({ code, page }) => {
  const steps = 'Tag the commit, and wait for the nightly run. '.repeat(10).trim();
  code.write('CLAUDE.md', `# Receipts\n\n## Release\n\n${steps}\n\n## Style\n\nBe brief.\n`);
  await code.open('CLAUDE.md');
  await code.moveAfter('## Rel');
  await code.execute('editor.action.refactor');
  await expect(page.locator('.action-widget .monaco-list-row.focused')).toContainText(/docs\/release\.md.*saves \d+/);
  await page.keyboard.press('Enter');
  await code.hasText(/^# Receipts\n\n.*`docs\/release\.md`.*\n\n## Style/);
  await expect.poll(() => readFileSync(code.path('docs/release.md'), 'utf8')).toContain(steps);
});

test("Cursor's rules, and files under a prompt's language id, are served", async ({ code }) => {
  const named = [
    '.cursorrules',
    '.cursor/rules/a.mdc',
    'a.prompt.md',
    'a.instructions.md',
    'a.agent.md',
    'a.chatmode.md',
  ];
  await code.open('CLAUDE.md');
  for (const name of named) {
    code.write(name, `Read ${name} first.\n`);
    await code.switchTo(name);
    await expect(code.line(name)).toHaveText(/first\.\s*\d+\stokens/);
  }
  for (const language of ['prompt', 'instructions', 'chatagent', 'skill']) {
    code.write(`${language}.txt`, `Read ${language} first.\n`);
    await code.switchTo(`${language}.txt`);
    await code.setLanguage(language);
    await expect(code.line(language)).toHaveText(/first\.\s*\d+\stokens/);
  }
});
