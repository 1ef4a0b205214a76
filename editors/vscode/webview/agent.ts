// All that one agent starts with, and then what it loads later or never.
import type { AgentContext, ContextNode } from '../src/protocol.ts';
import { bars, facts, figure, row } from './bars.ts';
import { element } from './dom.ts';

function named(name: string, reason: string | null): HTMLElement {
  return element('span', '', name, ' ', element('span', 'quiet', reason ?? ''));
}

function list(heading: string, rows: HTMLElement[]): HTMLElement[] {
  return rows.length === 0 ? [] : [element('h2', 'list', heading), ...rows];
}

function footnote({ title, proven }: AgentContext): HTMLElement {
  const source = proven === null ? 'come from its documentation' : `are proven against version ${proven}`;
  const text = `${title}'s own system prompt and tools are not counted. Its rules for loading ${source}.`;
  return element('p', 'quiet footnote', text);
}

/** `hintTokenizer` is what the hints beside the page count with. */
export function renderAgent(agent: AgentContext, hintTokenizer: string): HTMLElement[] {
  const fileRow = (file: ContextNode): HTMLElement =>
    row('other', file, named(file.name, file.reason), element('span', 'figure quiet', figure(file.tokens, agent)));
  const problemRows = agent.problems.map(({ name, uri, cause }) => row('other', { uri, line: 0 }, named(name, cause)));
  const method = facts(agent);
  if (hintTokenizer !== agent.tokenizer) method.append(` The hints in the file count with ${hintTokenizer}.`);
  return [
    element('h1', '', `${agent.whole ? '' : 'At least '}${figure(agent.start, agent)} tokens at the start`),
    method,
    bars(agent.parts, agent),
    ...list('Problems', problemRows),
    ...list('Never loaded', agent.never.map(fileRow)),
    ...list('Loaded later', agent.later.map(fileRow)),
    footnote(agent),
  ];
}
