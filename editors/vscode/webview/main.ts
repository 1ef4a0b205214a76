import type { Page } from '../src/protocol.ts';
import { send } from './dom.ts';
import { renderEnglish } from './english.ts';
import { renderTokenMap } from './token-map.ts';

window.addEventListener('message', ({ data: page }: MessageEvent<Page>) => {
  const content = page.method === 'liacl/english' ? renderEnglish(page.result) : renderTokenMap(page.result);
  document.querySelector('main')?.replaceChildren(...content);
});

send({ type: 'ready' });
