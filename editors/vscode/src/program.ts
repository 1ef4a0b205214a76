// Finds the server program and makes sure that it runs.
import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { basename, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { workspace } from 'vscode';

export interface Program {
  command: string;
  /** Never the workspace: Windows would look there first for a program given by name. */
  cwd: string;
}

function configuredCommand(setting: string): string {
  if (/^~[/\\]/.test(setting)) return join(homedir(), setting.slice(2));
  if (isAbsolute(setting) || basename(setting) === setting) return setting;

  // Even from the user's own settings, a relative path names a program that the workspace supplies.
  const folder = workspace.workspaceFolders?.[0];
  if (!folder || !workspace.isTrusted) {
    throw new Error(`The relative path "${setting}" needs a trusted workspace folder.`);
  }
  return join(folder.uri.fsPath, setting);
}

function explain(failure: unknown): string {
  const { code, stderr, message } = failure as { code?: unknown; stderr?: string; message: string };
  if (code === 'ENOENT') return 'was not found';
  if (code === 'EACCES') return 'is not an executable file';
  return `does not run: ${(stderr?.trim() ? stderr : message).trim().split('\n')[0] ?? ''}`;
}

async function verify({ command, cwd }: Program): Promise<void> {
  const { stdout } = await promisify(execFile)(command, ['--version'], { cwd, timeout: 20_000 }).catch(
    (failure: unknown) => {
      throw new Error(`The server "${command}" ${explain(failure)}.`);
    },
  );
  if (!stdout.startsWith('liacl ')) throw new Error(`The program "${command}" is not liacl.`);
}

/** Throws an error whose message names the cause and says what to do. */
export async function findProgram(extensionPath: string): Promise<Program> {
  // VS Code hides a workspace's value until it is trusted: see `restrictedConfigurations` in package.json.
  const setting = workspace.getConfiguration('liacl').get('path', '').trim();
  const bundled = join(extensionPath, 'dist', process.platform === 'win32' ? 'liacl.exe' : 'liacl');
  try {
    const program = { command: setting ? configuredCommand(setting) : bundled, cwd: extensionPath };
    await verify(program);
    return program;
  } catch (failure) {
    const advice = setting
      ? 'Correct the setting liacl.path, or clear it to use the built-in server.'
      : 'Install the extension package for this platform, or set liacl.path to a liacl program.';
    throw new Error(`${(failure as Error).message} ${advice}`, { cause: failure });
  }
}
