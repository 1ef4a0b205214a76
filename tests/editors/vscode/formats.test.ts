// A team's own format, in the prompts that declare and use it.
import { expect } from '@playwright/test';
import { test } from './workbench.ts';

const TEMPLATE = '- **Outcome:** ALL_GREEN | NOT RUN\n- **Failed tests:** <number>\n';

test('a template is declared, and an example of it is checked and completed', async ({ code, page }) => {
  code.write('TEAM_PROTOCOL.md', TEMPLATE);
  code.write('CLAUDE.md', '```report\n- **Outcome:** AMBER\n```\n');
  await code.open('TEAM_PROTOCOL.md');
  await code.moveAfter('Outc');
  const action = page.locator('.action-widget .monaco-list-row.focused');
  // The search for the light bulb can cancel that of Ctrl+.
  await expect(async () => {
    await page.keyboard.press('Control+Period');
    await expect(action).toContainText('Declare this template', { timeout: 5000 });
  }).toPass();
  await page.keyboard.press('Enter');
  await code.hasText(`<!-- liacl:format report -->\n${TEMPLATE}`);

  await code.switchTo('CLAUDE.md');
  await expect(code.errors.first()).toBeVisible();
  await code.select('AMBER');
  await page.keyboard.type('NO');
  await page.keyboard.press('Control+Space');
  await expect(code.suggestion).toContainText('NOT RUN');
  await page.keyboard.press('Enter');
  await page.keyboard.insertText('\n- **Fa');
  await page.keyboard.press('Control+Space');
  await expect(code.suggestion).toContainText('Failed tests');
  await page.keyboard.press('Enter');
  await page.keyboard.type('0');
  await code.hasText('```report\n- **Outcome:** NOT RUN\n- **Failed tests:** 0\n```\n');
  await expect(code.errors).toHaveCount(0);
});
