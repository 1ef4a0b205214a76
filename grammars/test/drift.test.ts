import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { outputs } from '../generator/outputs.ts';
import { REPOSITORY } from '../generator/vocabulary.ts';

for (const [path, expected] of outputs()) {
  test(`${path} is up to date`, () => {
    const actual = readFileSync(new URL(path, REPOSITORY), 'utf8');
    assert.ok(actual === expected, `${path} differs from its sources. Run \`npm run generate\` in grammars/.`);
  });
}
