// Messages typed key by key, with the list of completions open.
import { expect } from '@playwright/test';
import { test } from './workbench.ts';
import type { Workbench } from './workbench.ts';

const HEAD = '@MSG TASK P2 20260412-2210\nFROM:PRI TO:BD\n---\n';

/** Types all but the last key of `word`, and waits for the list to offer it. */
async function begin(code: Workbench, lead: string, word: string): Promise<void> {
  await code.page.keyboard.type(lead + word.slice(0, -1));
  await expect(code.suggestion).toContainText(word);
}

/** Types the last key, pauses until the list has closed, and presses Enter. */
async function finish(code: Workbench, word: string): Promise<void> {
  await code.page.keyboard.type(word.slice(-1));
  await expect(code.suggestion).toBeHidden();
  await code.page.keyboard.press('Enter');
}

async function typeLine(code: Workbench, lead: string, word: string): Promise<void> {
  await begin(code, lead, word);
  await finish(code, word);
}

async function openAtEnd(code: Workbench, file: string, text: string, rest = ''): Promise<void> {
  code.write(file, text + rest);
  await code.open(file);
  await code.moveAfter(text);
}

for (const { file, above, below } of [
  { file: 'new.liacl', above: '', below: '' },
  { file: 'CLAUDE.md', above: '```liacl\n', below: '\n```\n' },
]) {
  test(`${file}: Enter after a complete code ends the line`, async ({ code, page }) => {
    await openAtEnd(code, file, `${above}@MSG TASK P2 20260412-2210\nFROM:PRI `, below);
    await typeLine(code, 'TO:', 'INF');
    await page.keyboard.insertText('---\n');
    await typeLine(code, 'OP: ', 'FIX');
    await typeLine(code, 'ERR: ', 'E-AUTH');
    await page.keyboard.insertText('---\n');
    await typeLine(code, '', '@END');
    const message = '@MSG TASK P2 20260412-2210\nFROM:PRI TO:INF\n---\nOP: FIX\nERR: E-AUTH\n---\n@END\n';
    await code.hasText(above + message + below);
  });
}

test('Enter after a complete code ends the line in AgentSpeak and TALC', async ({ code }) => {
  await openAtEnd(code, 'new.agentspeak', '# Queue\napi -> lead: ');
  // The snippet `deltaT` would be next in the list.
  await typeLine(code, '', 'delta');
  await code.hasText('# Queue\napi -> lead: delta\n');

  await openAtEnd(code, 'new.talc', 'T1|T:lint|');
  await typeLine(code, 'S:', 'complete');
  await code.hasText('T1|T:lint|S:complete\n');
});

test('Enter ends the line when the list was asked for, in prose', async ({ code, page }) => {
  await openAtEnd(code, 'CLAUDE.md', 'Report it as E-AUT');
  await page.keyboard.press('Control+Space');
  await expect(code.suggestion).toContainText('E-AUTH');
  await finish(code, 'E-AUTH');
  await code.hasText('Report it as E-AUTH\n');
});

test('Enter needs no pause in a message file, and still completes half a word', async ({ code, page }) => {
  await openAtEnd(code, 'new.liacl', HEAD);
  await begin(code, 'OP: ', 'FIX');
  await page.keyboard.type('X\n');
  await begin(code, 'STATE: ', 'DONE');
  await page.keyboard.press('Enter');
  await code.hasText(`${HEAD}OP: FIX\nSTATE: DONE`);
});

test('a snippet has the fields that liacl.toml requires', async ({ code, page }) => {
  code.write('liacl.toml', '[required]\nTASK = ["OBJ", "DUE"]\n');
  await openAtEnd(code, 'new.liacl', '# Tasks\n');
  await page.keyboard.type('@');
  await expect(code.suggestion).toContainText('@MSG TASK');
  await page.keyboard.press('Enter');
  await code.hasText(/---\nOBJ: \nDUE: \n---\n@END$/);
});
