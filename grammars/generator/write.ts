import { mkdirSync, writeFileSync } from 'node:fs';
import { outputs } from './outputs.ts';
import { REPOSITORY } from './vocabulary.ts';

for (const [path, text] of outputs()) {
  const file = new URL(path, REPOSITORY);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, text);
}
