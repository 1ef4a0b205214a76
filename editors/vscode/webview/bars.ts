// Each row's bar lies under its part of its parent's, so the rows read as the text laid out from left to right.
import type { Measure } from '../src/protocol.ts';
import { element, link } from './dom.ts';

const COLOURS = ['blue', 'purple', 'green', 'yellow'];

export interface Part {
  kind: string;
  name: string;
  uri: string | null;
  line: number;
  tokens: number;
  reason?: string | null;
  children: Part[];
}

export function figure(tokens: number, { exact }: Measure): string {
  return `${exact ? '' : '≈'}${tokens.toLocaleString('en')}`;
}

/** A button if it has a place to lead to. */
export function row(className: string, place: { uri: string | null; line: number }, ...cells: Node[]): HTMLElement {
  const { uri, line } = place;
  return uri === null ? element('div', className, ...cells) : link(className, { uri, line }, ...cells);
}

export function facts({ exact, tokenizer, verdict, overBudget }: Measure): HTMLElement {
  const line = element('p', 'quiet', `${exact ? 'Counted with' : 'Estimated for'} ${tokenizer}. `);
  if (verdict) line.append(element('span', overBudget ? 'over' : '', verdict));
  return line;
}

function sum(parts: Part[]): number {
  return parts.reduce((total, part) => total + part.tokens, 0);
}

export function bars(parts: Part[], measure: Measure): HTMLElement {
  const total = Math.max(sum(parts), 1);
  const share = (tokens: number): number => (100 * tokens) / total;
  const rows = element('div', 'rows');
  let coloursUsed = 0;

  function track(start: number, tokens: number, colour: string): HTMLElement {
    const bar = element('span', 'bar');
    bar.style.left = `${String(share(start))}%`;
    bar.style.width = `${String(share(tokens))}%`;
    bar.style.background = `var(--vscode-charts-${colour})`;
    const { overBudget, budget, budgetUsed } = measure;
    if (!overBudget || budget === null || !budgetUsed) return element('span', 'track', bar);
    const limit = element('span', 'limit');
    // As a share, since the budget may count with another tokenizer than the bars.
    limit.style.left = `${String((100 * budget) / budgetUsed)}%`;
    return element('span', 'track', bar, limit);
  }

  function addRow(part: Part, depth: number, start: number, colour: string): void {
    const name = element('span', 'name', part.name);
    name.style.paddingLeft = `${String(depth * 0.9)}em`;
    name.title = part.reason ? `${part.name}: ${part.reason}` : part.name;
    const tokens = element('span', 'figure', figure(part.tokens, measure));
    const percent = element('span', 'figure quiet', `${share(part.tokens).toFixed(0)}%`);
    rows.append(row(`row ${part.kind}`, part, name, track(start, part.tokens, colour), tokens, percent));
  }

  function addRows(siblings: Part[], depth: number, end: number, inherited: string): void {
    // A parent's own text comes before its children.
    let start = Math.max(end - sum(siblings), 0);
    for (const part of siblings) {
      const hasOwnColour = depth === 0 || part.kind === 'file';
      const colour = hasOwnColour ? (COLOURS[coloursUsed++ % COLOURS.length] ?? inherited) : inherited;
      addRow(part, depth, start, colour);
      start += part.tokens;
      addRows(part.children, depth + 1, start, colour);
    }
  }

  addRows(parts, 0, sum(parts), 'blue');
  return rows;
}
