// Each row's bar lies under its part of its parent's, so the page reads as the prompt laid out from left to right.
import type { MapNode, TokenMap } from '../src/protocol.ts';
import { element, link } from './dom.ts';

const COLOURS = ['blue', 'purple', 'green', 'yellow'];

export function renderTokenMap({ root, budget, exact, tokenizer }: TokenMap): HTMLElement[] {
  const figure = (tokens: number): string => `${exact ? '' : '≈'}${tokens.toLocaleString('en')}`;
  const share = (tokens: number): number => (100 * tokens) / Math.max(root.tokens, 1);
  const isOver = budget !== null && root.tokens > budget;
  let files = 0;

  function track(start: number, tokens: number, colour: string): HTMLElement {
    const bar = element('span', 'bar');
    bar.style.left = `${String(share(start))}%`;
    bar.style.width = `${String(share(tokens))}%`;
    bar.style.background = `var(--vscode-charts-${colour})`;
    if (!isOver) return element('span', 'track', bar);
    const limit = element('span', 'limit');
    limit.style.left = `${String(share(budget))}%`;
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
  if (budget !== null) {
    const verdict = `${figure(Math.abs(budget - root.tokens))} ${isOver ? 'over' : 'under'} the budget of ${budget.toLocaleString('en')}.`;
    facts.append(element('span', isOver ? 'over' : '', verdict));
  }
  return [element('h1', '', `${figure(root.tokens)} tokens as loaded`), facts, ...rows(root, 0, 0, 'blue')];
}
