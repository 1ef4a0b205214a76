// Runs Helix in tmux with the configuration and the commands of docs/editors.md.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from '@playwright/test';
import { copyProject, program, REPOSITORY, write } from '../project.ts';

let home = '';

function environment(): NodeJS.ProcessEnv {
  const PATH = [join(home, 'bin'), process.env.PATH].join(delimiter);
  const folders = { HOME: home, XDG_CONFIG_HOME: join(home, '.config'), XDG_CACHE_HOME: join(home, '.cache') };
  return { ...process.env, ...folders, PATH, COLORTERM: 'truecolor' };
}

function tmux(...args: string[]): string {
  const socket = ['-u', '-f', '/dev/null', '-S', join(home, 'tmux')];
  return execFileSync(program('TMUX_BIN'), [...socket, ...args], { env: environment(), encoding: 'utf8' });
}

const colouredScreen = (): string => tmux('capture-pane', '-p', '-e');
const screen = (): string => stripVTControlCharacters(colouredScreen());

test.beforeAll(() => {
  home = mkdtempSync(join(tmpdir(), 'liacl-helix-'));
  copyProject(join(home, 'project'));
  mkdirSync(join(home, 'bin'));
  symlinkSync(program('LIACL_BIN'), join(home, 'bin/liacl'));
  symlinkSync(program('TREE_SITTER'), join(home, 'bin/tree-sitter'));

  const section = /^## Helix$[^]*?(?=^## )/m.exec(readFileSync(join(REPOSITORY, 'docs/editors.md'), 'utf8'))?.[0] ?? '';
  const blocks = [...section.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, text]) => text ?? '');
  expect(blocks).toHaveLength(3);
  const [languages = '', config = '', commands = ''] = blocks;
  write(join(home, '.config/helix/languages.toml'), languages);
  write(join(home, '.config/helix/config.toml'), config);
  // In a copy, since other tests generate the parsers at the same time.
  const filter = (path: string): boolean => !['node_modules', 'src'].includes(basename(path));
  cpSync(join(REPOSITORY, 'grammars'), join(home, 'clone/grammars'), { recursive: true, filter });
  execFileSync('sh', ['-ec', commands], { cwd: join(home, 'clone'), env: environment() });
  // One server for all tests: a new one could meet the socket of one that is still ending.
  tmux('start-server', ';', 'set', '-g', 'exit-empty', 'off');
});

test.afterEach(() => tmux('kill-session'));

test.afterAll(() => {
  tmux('kill-server');
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

function open(file: string): void {
  tmux('new-session', '-d', '-x', '110', '-y', '34', '-c', join(home, 'project'), program('HELIX'), file);
}

/** Whether the screen changes style right before and right after a word. */
function standsOut(word: string): RegExp {
  return new RegExp(`m ?${word} ?\u001b\\[`);
}

for (const file of ['night.liacl', 'CLAUDE.md']) {
  test(`${file}: colours, hints, a diagnostic, its fix and hover`, async () => {
    open(file);
    await expect.poll(colouredScreen).toMatch(standsOut('ESCL'));
    await expect.poll(screen).toMatch(/● 1/);

    // Helix asks for hints only after a key.
    tmux('send-keys', '/E-DEPZ', 'Enter');
    await expect.poll(screen).toMatch(/2235 +\d+ tok/);
    await expect.poll(screen).toContain('unknown error code');

    tmux('send-keys', 'Space', 'a');
    await expect.poll(screen).toMatch(/Change to .?E-DEPS/);
    tmux('send-keys', 'Enter');
    await expect.poll(screen).toContain('ERR: E-DEPS');

    tmux('send-keys', 'gg/E-DE', 'Enter', 'Space', 'k');
    await expect.poll(screen).toMatch(/dependenc/i);
  });
}

for (const [file, word] of Object.entries({ 'queue.agentspeak': 'L12-30', 'lint.talc': '1776031800' })) {
  test(`${file}: colours and a diagnostic`, async () => {
    open(file);
    await expect.poll(colouredScreen).toMatch(standsOut(word));
    await expect.poll(screen).toMatch(/● 1/);
  });
}
