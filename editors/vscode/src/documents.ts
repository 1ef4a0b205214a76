// Which documents go to the server. It decides what each of them shows.
import { posix } from 'node:path';
import { languages } from 'vscode';
import type { TextDocument } from 'vscode';

export const DIALECTS = ['liacl', 'agentspeak', 'talc'];

const MARKDOWN = ['markdown', 'prompt', 'instructions', 'chatagent', 'chatmode', 'skill'];

/** Other extensions give these files language ids that we cannot know. */
const FILE_PATTERNS = ['**/*.{md,mdc,prompt,prompty,j2,jinja,jinja2,hbs}', '**/.cursorrules', '**/liacl.toml'];

/** Not `git:` and its like, whose old revisions would report each finding twice. */
const SCHEMES = ['file', 'untitled', 'vscode-userdata'];

export const selector = [
  ...SCHEMES.flatMap((scheme) => [...DIALECTS, ...MARKDOWN].map((language) => ({ scheme, language }))),
  ...FILE_PATTERNS.map((pattern) => ({ scheme: 'file', pattern })),
  { scheme: 'untitled', language: 'plaintext' },
];

/** The server checks the settings, but has no messages or tokens to show for them. */
export function isSettings(document: TextDocument): boolean {
  return posix.basename(document.uri.path) === 'liacl.toml';
}

export function isServed(document: TextDocument): boolean {
  return languages.match(selector, document) > 0;
}
