// Each row's bar lies under its part of its parent's, so the page reads as the prompt laid out from left to right.
import type { MapNode, TokenMap } from '../src/protocol.ts';
import { element, link } from './dom.ts';

const COLOURS = ['blue', 'purple', 'green', 'yellow'];

export function renderTokenMap(map: TokenMap): HTMLElement[] {
  const { root, budget, budgetUsed, overBudget, verdict, exact, tokenizer } = map;
  const figure = (tokens: number): string => `${exact ? '' : '≈'}${tokens.toLocaleString('en')}`;
  const share = (tokens: number): number => (100 * tokens) / Math.max(root.tokens, 1);
  let files = 0;

  function track(start: number, tokens: number, colour: string): HTMLElement {
    const bar = element('span', 'bar');
    bar.style.left = `${String(share(start))}%`;
    bar.style.width = `${String(share(tokens))}%`;
    bar.style.background = `var(--vscode-charts-${colour})`;
    if (!overBudget || budget === null || !budgetUsed) return element('span', 'track', bar);
    const limit = element('span', 'limit');
    // As a share, since the budget may count with another tokenizer than the bars.
    limit.style.left = `${String((100 * budget) / budgetUsed)}%`;
    return element('span', 'track', bar, limit);
  }

  function rows(node: MapNode, depth: number, start: number, inherited: string): HTMLElement[] {
    const colour = node.kind === 'file' ? (COLOURS[files++ % COLOURS.length] ?? inherited) : inherited;
    const name = element('span', 'name', node.name);
    name.style.paddingLeft = `${String(depth * 0.9)}em`;
    name.title = node.name;
    const row = link(
      `row ${node.kind}`,
      node,
      name,
      track(start, node.tokens, colour),
      element('span', 'figure', figure(node.tokens)),
      element('span', 'figure quiet', `${share(node.tokens).toFixed(0)}%`),
    );

    // A node's own text comes before its children.
    let next = start + node.tokens - node.children.reduce((sum, child) => sum + child.tokens, 0);
    const below = node.children.flatMap((child) => {
      next += child.tokens;
      return rows(child, depth + 1, next - child.tokens, colour);
    });
    return [row, ...below];
  }

  const facts = element('p', 'quiet', `${exact ? 'Counted with' : 'Estimated for'} ${tokenizer}. `);
  if (verdict) facts.append(element('span', overBudget ? 'over' : '', verdict));
  const title = element('h1', '', `${figure(root.tokens)} tokens as loaded`);
  return [title, facts, element('div', 'rows', ...rows(root, 0, 0, 'blue'))];
}
