import type { Page } from '../src/protocol.ts';
import { element, send } from './dom.ts';
import { renderEnglish } from './english.ts';
import { renderTokenMap } from './token-map.ts';

function render(page: Page): HTMLElement[] {
  const content = page.method === 'liacl/english' ? renderEnglish(page.result) : renderTokenMap(page.result);
  if (page.stale === undefined) return content;
  const notice = element('p', 'stale', `This page is out of date. ${page.stale}`);
  notice.role = 'alert';
  const old = element('div', 'old', ...content);
  old.inert = true;
  return [notice, old];
}

let shown = '';

window.addEventListener('message', ({ data: page }: MessageEvent<Page>) => {
  // Drawing the same page again would drop the focus, and a click that has begun.
  const received = JSON.stringify(page);
  if (received === shown) return;
  shown = received;
  document.querySelector('main')?.replaceChildren(...render(page));
});

send({ type: 'ready' });
