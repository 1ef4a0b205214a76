// References that git shows to be stale, and paths as links.
import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { test } from './workbench.ts';
import type { Workbench } from './workbench.ts';

const TEXT = 'Rates are in `src/rates.ts`.\n\nSee [the plan](docs/plan.md).\n';

function commitRename(code: Workbench): void {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  const git = (line: string): Buffer => execFileSync('git', [...identity, ...line.split(' ')], { cwd: code.project });
  code.write('AGENTS.md', TEXT);
  code.write('src/rates.ts', 'export const rate = 3;\n');
  git('init -q');
  git('add AGENTS.md src');
  git('commit -qm one');
  git('mv src/rates.ts src/prices.ts');
  git('commit -qm two');
}

test('a moved file is marked, its fix gives the new path, and that path is a link', async ({ code }) => {
  commitRename(code);
  await code.open('AGENTS.md');
  await expect(code.editor.locator('.squiggly-info')).toHaveCount(1);
  await code.moveAfter('src/ra');
  await code.quickFix('src/prices.ts');
  await code.hasText(TEXT.replace('rates.ts', 'prices.ts'));
  await expect(code.editor.locator('.squiggly-info')).toHaveCount(0);

  await expect(code.text.locator('.detected-link', { hasText: 'prices' })).toBeVisible();
  await code.moveAfter('src/pr');
  await code.execute('editor.action.openLink');
  await code.isAt('prices.ts', 1);
});

test('an untrusted workspace gets only the broken link, for which no git is needed', async ({ code }) => {
  commitRename(code);
  await code.start('AGENTS.md', { 'security.workspace.trust.enabled': true });
  await expect(code.editor.locator('.squiggly-info')).toHaveCount(1);
  await code.moveAfter('docs/pl');
  await code.hover();
  await expect(code.editor.locator('.monaco-hover:visible')).toContainText('leads to no file');
});
