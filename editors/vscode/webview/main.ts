import type { Page } from '../src/protocol.ts';
import { element, send } from './dom.ts';
import { renderEnglish } from './english.ts';
import { renderTokenMap } from './token-map.ts';

function render(page: Page): HTMLElement[] {
  const redraw = (): void => {
    draw(page);
  };
  const content = 'english' in page ? renderEnglish(page.english) : renderTokenMap(page.maps, redraw);
  if (page.stale === undefined) return content;
  const notice = element('p', 'stale', `This page is out of date. ${page.stale}`);
  notice.role = 'alert';
  const old = element('div', 'old', ...content);
  old.inert = true;
  return [notice, old];
}

/** Someone who uses the keyboard keeps their place among the buttons. */
function draw(page: Page): void {
  const buttons = (): HTMLElement[] => Array.from(document.querySelectorAll('button'));
  const focused = document.hasFocus() ? buttons().findIndex((button) => button === document.activeElement) : -1;
  document.querySelector('main')?.replaceChildren(...render(page));
  buttons()[focused]?.focus({ preventScroll: true });
}

let shown = '';

window.addEventListener('message', ({ data: page }: MessageEvent<Page>) => {
  // Drawing the same page again would drop a click that has begun.
  const received = JSON.stringify(page);
  if (received === shown) return;
  shown = received;
  draw(page);
});

send({ type: 'ready' });
