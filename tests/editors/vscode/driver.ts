// Installs and calls the extension in driver/.
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import ts from 'typescript';
import { REPOSITORY, write } from '../project.ts';
import type { Calls } from './driver/extension.ts';

export function installDriver(extensions: string): void {
  const read = (name: string): string => readFileSync(join(REPOSITORY, 'tests/editors/vscode/driver', name), 'utf8');
  const script = ts.transpile(read('extension.ts'), { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 });
  write(join(extensions, 'driver/extension.cjs'), script);
  write(join(extensions, 'driver/package.json'), read('package.json'));
}

export class Driver {
  private readonly socketPath: string;

  constructor(workspace: string) {
    this.socketPath = join(workspace, '..', 'driver.sock');
  }

  forgetEarlierWindow(): void {
    rmSync(this.socketPath, { force: true });
  }

  async started(): Promise<void> {
    await expect.poll(() => existsSync(this.socketPath), { intervals: [50] }).toBe(true);
  }

  async call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    const sent = request({ socketPath: this.socketPath, method: 'POST', agent: false });
    sent.end(JSON.stringify([name, ...args]));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const answer = (await json(response)) as { result: Awaited<ReturnType<Calls[Name]>>; failure?: string };
    if (answer.failure !== undefined) throw new Error(`${name}: ${answer.failure}`);
    return answer.result;
  }
}
