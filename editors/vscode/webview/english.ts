import type { English } from '../src/protocol.ts';
import { element, link } from './dom.ts';

export function renderEnglish({ messages }: English): HTMLElement[] {
  if (messages.length === 0) return [element('p', 'quiet', 'This file holds no messages.')];
  return messages.map(({ range, english }) => {
    const [first = '', ...rest] = english.trimEnd().split('\n');
    const { line } = range.start;
    return element(
      'section',
      'message',
      link('line', { line }, `Line ${String(line + 1)}`),
      element('div', '', element('h2', '', first), ...rest.map((text) => element('p', '', text))),
    );
  });
}
