// The word lists that the grammars take from the server's vocabulary files.
import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';

export const DIALECTS = ['liacl', 'agentspeak', 'talc'] as const;
export type Dialect = (typeof DIALECTS)[number];

export const REPOSITORY = new URL('../../', import.meta.url);

interface Entry {
  code: string;
  aliases?: string[];
  takes?: string;
  header?: boolean;
}

/** Teams take their own AgentSpeak statuses from these. */
const GREEK_LETTERS = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau
  upsilon phi chi psi omega`.split(/\s+/);

/** Returns a function that lists the spellings of one kind, longest first so that no alternative hides another. */
function read(dialect: Dialect): (kind: string, keep?: (entry: Entry) => boolean) => string[] {
  const path = `server/core/vocabulary/${dialect}.codes.toml`;
  const { codes } = parse(readFileSync(new URL(path, REPOSITORY), 'utf8')) as unknown as {
    codes: Partial<Record<string, Entry[]>>;
  };
  return (kind, keep = () => true) => {
    const spellings = (codes[kind] ?? []).filter(keep).flatMap((entry) => [entry.code, ...(entry.aliases ?? [])]);
    if (spellings.length === 0) throw new Error(`${path} has no ${kind} codes of the sort that the grammars need`);
    return spellings.sort((a, b) => b.length - a.length);
  };
}

const liacl = read('liacl');
const agentspeak = read('agentspeak');
const talc = read('talc');
const takes = (kind: string) => (entry: Entry) => entry.takes === kind;
const isLock = (entry: Entry): boolean => entry.code.endsWith('lock');

export const words = {
  liacl: {
    keys: liacl('field'),
    headerKeys: liacl('field', (entry) => entry.header === true && entry.takes !== 'role'),
    roleKeys: liacl('field', takes('role')),
    operationKeys: liacl('field', takes('operation')),
    domainKeys: liacl('field', takes('domain')),
    stateKeys: liacl('field', takes('state')),
    outputKeys: liacl('field', takes('output')),
    outputs: liacl('output'),
    prefixes: liacl('prefix'),
    labels: liacl('label'),
  },
  agentspeak: {
    statuses: [...new Set([...agentspeak('state'), ...GREEK_LETTERS])],
    severities: agentspeak('priority').filter((spelling) => spelling.startsWith('P')),
    categories: agentspeak('category'),
    keywords: agentspeak('keyword', (entry) => entry.code !== 'attempt'),
    locks: agentspeak('action', isLock),
    actions: agentspeak('action', (entry) => !isLock(entry) && !['@', '!!', '..'].includes(entry.code)),
  },
  talc: {
    stateKeys: talc('field', takes('state')),
    priorityKeys: talc('field', takes('priority')),
    labels: talc('label'),
  },
} satisfies Record<Dialect, Record<string, string[]>>;
