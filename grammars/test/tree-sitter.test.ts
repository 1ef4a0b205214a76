import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { DIALECTS, REPOSITORY } from '../generator/vocabulary.ts';
import type { Dialect } from '../generator/vocabulary.ts';

const root = fileURLToPath(REPOSITORY);
const scratch = mkdtempSync(join(tmpdir(), 'liacl-grammars-'));
after(() => {
  rmSync(scratch, { recursive: true });
});

/** Fails the test with the program's output unless it exits with 0. */
function treeSitter(dialect: Dialect, ...args: string[]): string {
  const run = spawnSync(process.env.TREE_SITTER ?? 'tree-sitter', args, {
    cwd: join(root, `grammars/tree-sitter-${dialect}`),
    env: { ...process.env, TREE_SITTER_LIBDIR: scratch },
    encoding: 'utf8',
  });
  assert.ifError(run.error);
  assert.equal(run.status, 0, run.stdout + run.stderr);
  return run.stdout;
}

/** The server's valid fixtures, and the labelled fences of the project's own protocol file. */
function validTexts(dialect: Dialect): string[] {
  const folder = join(root, 'tests/fixtures/valid');
  const fixtures = readdirSync(folder).filter((name) => name.endsWith(`.${dialect}`));
  assert.notEqual(fixtures.length, 0, `${folder} has no .${dialect} file`);
  const protocol = readFileSync(join(root, 'TEAM_PROTOCOL.md'), 'utf8');
  const fences = protocol.matchAll(new RegExp(`^\`\`\`${dialect}\n([^]*?)^\`\`\``, 'gm'));
  return [
    ...fixtures.map((name) => readFileSync(join(folder, name), 'utf8')),
    ...[...fences].map(([, text]) => text ?? ''),
  ];
}

function save(dialect: Dialect, texts: string[]): string[] {
  const folder = mkdtempSync(join(scratch, 'texts-'));
  return texts.map((text, index) => {
    const path = join(folder, `${String(index)}.${dialect}`);
    writeFileSync(path, text);
    return path;
  });
}

for (const dialect of DIALECTS) {
  describe(`tree-sitter-${dialect}`, () => {
    before(() => treeSitter(dialect, 'generate'));

    test('passes its corpus', () => {
      assert.match(treeSitter(dialect, 'test'), /failed parses: 0/);
    });

    test('parses every valid text without an error node, however its lines end', () => {
      const texts = validTexts(dialect).flatMap((text) => [text, text.trimEnd(), text.replace(/\r?\n/g, '\r\n')]);
      const trees = treeSitter(dialect, 'parse', ...save(dialect, texts));
      assert.match(trees, /\(message /);
      assert.doesNotMatch(trees, /ERROR|MISSING/);
    });

    test('has a highlight query that fits it', () => {
      const paths = save(dialect, validTexts(dialect));
      assert.match(treeSitter(dialect, 'query', 'queries/highlights.scm', ...paths), /capture: .*keyword/);
    });
  });
}
