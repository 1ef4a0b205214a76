import type { PageEvent } from '../src/protocol.ts';

const host = acquireVsCodeApi<{ choice: string }>();

export function send(event: PageEvent): void {
  host.postMessage(event);
}

/** VS Code unloads a hidden page, and keeps only this. */
export function rememberChoice(choice: string): void {
  host.setState({ choice });
}

export function rememberedChoice(): string | undefined {
  return host.getState()?.choice;
}

/** Strings become text nodes, so nothing from a file is ever read as HTML. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

export function link(
  className: string,
  place: { uri?: string; line: number },
  ...children: (Node | string)[]
): HTMLElement {
  const button = element('button', className, ...children);
  // VS Code hears of a page's focus late, and would then send keys to the page although the source has the cursor.
  button.addEventListener('mousedown', (event) => {
    event.preventDefault();
  });
  button.addEventListener('click', () => {
    send({ type: 'reveal', uri: place.uri, line: place.line });
  });
  return button;
}
