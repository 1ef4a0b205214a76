// A private code-server with the packaged extension installed.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { program, REPOSITORY } from '../project.ts';
import { installDriver } from './driver.ts';

export interface CodeServer {
  url: string;
  /** A scratch folder that goes when the server does. */
  home: string;
  userSettings: string[];
  stop: () => Promise<void>;
}

export async function startCodeServer(): Promise<CodeServer> {
  const command = program('CODE_SERVER');
  const home = mkdtempSync(join(tmpdir(), 'liacl-code-'));
  // It needs the Node.js that it was installed with.
  const PATH = [dirname(command), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, EXTENSIONS_GALLERY: '{}', XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  const folders = ['--user-data-dir', join(home, 'data'), '--extensions-dir', join(home, 'extensions')];

  // First, because VS Code lists the folder only once.
  installDriver(join(home, 'extensions'));
  const vsix = join(REPOSITORY, `editors/vscode/liacl-${process.platform}-${process.arch}.vsix`);
  execFileSync(command, [...folders, '--install-extension', vsix], { env });

  const flags = '--bind-addr 127.0.0.1:0 --auth none --disable-proxy --disable-telemetry --disable-update-check';
  const child = spawn(command, [...folders, ...flags.split(' ')], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(child, 'exit');

  function kill(): void {
    // The whole group, which holds the extension hosts and their servers.
    if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
  }
  // A run that is interrupted while the server starts never calls `stop`.
  process.once('exit', kill);

  async function stop(): Promise<void> {
    process.off('exit', kill);
    kill();
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  for await (const line of createInterface(child.stdout)) {
    const url = /listening on (http:\S+)/.exec(line)?.[1];
    if (url) {
      child.stdout.resume();
      const userSettings = ['User', 'Machine'].map((scope) => join(home, 'data', scope, 'settings.json'));
      return { url, home, userSettings, stop };
    }
  }
  throw new Error(`${command} ended before it listened.`);
}
