import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';

// The host stands in for the editor's Markdown grammar. The VS Code tests use the real one.
const grammars = [...readdirSync('textmate').map((name) => `textmate/${name}`), 'test/markdown-host.json'];

for (const name of readdirSync('test/textmate')) {
  test(`scopes in ${name}`, () => {
    const args = [...grammars.flatMap((path) => ['--grammar', path]), '--config', 'test/injection.json'];
    const run = spawnSync('vscode-tmgrammar-test', [...args, `test/textmate/${name}`], { encoding: 'utf8' });
    assert.ifError(run.error);
    assert.equal(run.status, 0, run.stdout + run.stderr);
    assert.match(run.stdout, /run successfuly/);
  });
}
