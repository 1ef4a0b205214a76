// Builds liacl-PLATFORM.vsix with the server inside. LIACL_BIN names a server that is already built, and
// VSCE_TARGET its platform if that is not this machine's.
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import type { Metafile } from 'esbuild';

const REPOSITORY = '../..';
const target = process.env.VSCE_TARGET ?? `${process.platform}-${process.arch}`;
const program = target.startsWith('win32') ? 'liacl.exe' : 'liacl';

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function server(): string {
  const given = process.env.LIACL_BIN;
  if (given) return existsSync(given) ? given : fail(`LIACL_BIN is ${given}, which does not exist.`);
  if (process.env.VSCE_TARGET) fail(`Set LIACL_BIN to a server that was built for ${target}.`);
  const cargo = ['build', '--release', '--locked', '--package', 'liacl', '--target-dir', 'target'];
  execFileSync('cargo', cargo, { cwd: REPOSITORY, stdio: 'inherit' });
  return join(REPOSITORY, 'target/release', program);
}

/** Ours, and those of the packages in the bundle, which ask to travel with their code. */
function licences(bundle: Metafile): string {
  const packages = Object.keys(bundle.inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const texts = [REPOSITORY, ...new Set(packages)].map((folder) => {
    const name =
      readdirSync(folder).find((file) => /^licen[cs]e/i.test(file)) ?? fail(`${folder} has no licence file.`);
    const title = folder === REPOSITORY ? 'liacl' : folder.replace(/.*node_modules\//, '');
    return `${title}\n\n${readFileSync(join(folder, name), 'utf8')}`;
  });
  return texts.join('\n\n');
}

const serverPath = server();
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
copyFileSync(serverPath, join('dist', program));
cpSync(join(REPOSITORY, 'grammars/textmate'), 'dist', { recursive: true });

const { metafile } = await build({
  entryPoints: ['src/extension.ts'],
  outfile: 'dist/extension.cjs',
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  bundle: true,
  minify: true,
  metafile: true,
});
await build({ entryPoints: ['webview/main.ts', 'webview/main.css'], outdir: 'dist/webview', bundle: true });
writeFileSync('dist/LICENSES.txt', licences(metafile));

await createVSIX({
  target,
  packagePath: `liacl-${target}.vsix`,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
