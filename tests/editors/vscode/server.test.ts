// Which server runs, and what happens when it cannot.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { program } from '../project.ts';
import { test } from './workbench.ts';
import type { Workbench } from './workbench.ts';

/** A server that notes its process id at every start, and then runs `serve`. */
function wrapServer(code: Workbench, serve = 'exec "$liacl" lsp'): { path: string; starts: () => number[] } {
  const log = join(code.project, 'starts.log');
  const script = `#!/bin/sh\nliacl='${program('LIACL_BIN')}'\n[ "$1" = lsp ] || exec "$liacl" "$@"\necho $$ >> '${log}'\n${serve}\n`;
  return {
    path: code.write('tools/server', script, 0o755),
    starts: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').map(Number) : []),
  };
}

test('a missing server is named, colours remain, and correcting the setting starts it', async ({ code }) => {
  await code.start('CLAUDE.md', { 'liacl.path': '/no/such/liacl' });
  await expect(code.notices).toContainText('"/no/such/liacl" was not found. Correct the setting liacl.path');
  await expect(code.status).toHaveClass(/error-kind/);
  // Only the injected grammar can give the type a span of its own.
  await expect(code.line('@MSG').getByText('ESCL', { exact: true })).toBeVisible();

  await code.configure({ 'liacl.path': '' });
  await expect(code.errors).toHaveCount(1);
  await expect(code.status).toContainText('500');
});

test("a trusted workspace's server runs, restarts on request, and comes back after a crash", async ({ code, page }) => {
  const server = wrapServer(code);
  code.write('.vscode/settings.json', JSON.stringify({ 'liacl.path': 'tools/server' }));
  await code.start('night.liacl');
  await code.isServed();

  await code.run('liacl: Restart Server');
  await expect.poll(server.starts).toHaveLength(2);
  await code.select('P2');
  await page.keyboard.insertText('P8');
  await expect(code.errors).toHaveCount(2);

  process.kill(Number(server.starts()[1]), 'SIGKILL');
  await expect.poll(server.starts).toHaveLength(3);
  await code.select('P1');
  await page.keyboard.insertText('P9');
  await expect(code.errors).toHaveCount(3);
});

test('a server that a failed write shows to be dead comes back', async ({ code, page }) => {
  // The wrapper outlives the server and keeps its output open, so the client learns of the crash only by writing.
  const server = wrapServer(code, `sh -c 'echo $$ > "$1"; exec "$0" lsp' "$liacl" "$0.pid"; exec sleep 60 <&-`);
  await code.start('night.liacl', { 'liacl.path': server.path });
  await expect(code.errors).toHaveCount(1);

  process.kill(Number(readFileSync(`${server.path}.pid`, 'utf8')), 'SIGKILL');
  await code.moveAfter('# Night shift');
  await expect(async () => {
    await page.keyboard.type('.');
    expect(server.starts()).toHaveLength(2);
  }).toPass({ timeout: 45_000 });
  await code.select('P1');
  await page.keyboard.insertText('P9');
  await expect(code.errors).toHaveCount(2);
});

test('a setting that changes while hints are on their way still takes effect', async ({ code }) => {
  const filter = `'${process.execPath}' '${join(import.meta.dirname, 'hint-gate.js')}' '${code.path('gate')}'`;
  await code.start('night.liacl', { 'liacl.path': wrapServer(code, `"$liacl" lsp | ${filter}`).path });
  await expect(code.line('@MSG ESCL')).toContainText('tok');

  const gate = code.write('gate', '');
  const seen = (): string => readFileSync(gate, 'utf8');
  await code.configure({ 'liacl.hints.meanings': true });
  await expect.poll(seen).toContain('held');
  code.write('gate', '');
  await code.configure({ 'liacl.hints.messages': false });
  await expect.poll(seen).toContain('refresh');
  // The refresh must reach the window before the outdated hints do.
  await code.page.waitForTimeout(1000);
  rmSync(gate);

  await expect(code.line('OP:')).toContainText(/update/i);
  await expect(code.line('@MSG ESCL')).not.toContainText('tok');
});

const REFUSAL = JSON.stringify({ jsonrpc: '2.0', id: 0, error: { code: -32603, message: 'no' } });

for (const [fault, serve] of Object.entries({
  'keeps crashing': 'exit 3',
  'refuses to start': `read -r header; printf 'Content-Length: ${String(REFUSAL.length)}\\r\\n\\r\\n${REFUSAL}'; cat >/dev/null`,
})) {
  test(`a server that ${fault} gives one message`, async ({ code }) => {
    await code.start('night.liacl', { 'liacl.path': wrapServer(code, serve).path });
    await expect(code.status).toHaveClass(/error-kind/);
    await code.execute('notifications.showList');
    await expect(code.page.locator('.notifications-center .notification-list-item')).toHaveText([/keeps crashing/]);
  });
}

test.describe('an untrusted workspace', () => {
  const UNTRUSTED = { 'security.workspace.trust.enabled': true };

  test('is checked, but not by a server of its choice', async ({ code }) => {
    const server = wrapServer(code);
    code.write('.vscode/settings.json', JSON.stringify({ 'liacl.path': server.path }));
    await code.start('night.liacl', UNTRUSTED);
    await expect(code.statusBar).toContainText('Restricted Mode');
    await expect(code.errors).toHaveCount(1);
    expect(server.starts()).toEqual([]);
  });

  test("does not supply the program for the user's relative path", async ({ code }) => {
    const server = wrapServer(code);
    await code.start('night.liacl', { ...UNTRUSTED, 'liacl.path': 'tools/server' });
    await expect(code.notices).toContainText('needs a trusted workspace');
    expect(server.starts()).toEqual([]);
  });
});
