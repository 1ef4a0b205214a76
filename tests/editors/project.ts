// What the VS Code and Helix tests share: the programs under test, and a copy of project/.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

export function program(variable: string): string {
  const path = process.env[variable];
  if (!path) throw new Error(`Set ${variable} to the program's path, or run these tests through .ci/editors.`);
  return path;
}

export function write(path: string, text: string, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

export function copyProject(destination: string): void {
  const template = join(REPOSITORY, 'tests/editors/project');
  mkdirSync(join(destination, '.git'), { recursive: true });
  for (const name of readdirSync(template, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.in')) write(join(destination, name.slice(0, -3)), readFileSync(join(template, name), 'utf8'));
  }
}
