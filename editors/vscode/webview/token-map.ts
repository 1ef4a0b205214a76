// The token map: a view of the file, and one of each agent's start.
import type { Maps, TokenMap } from '../src/protocol.ts';
import { renderAgent } from './agent.ts';
import { bars, facts, figure } from './bars.ts';
import { element, rememberChoice, rememberedChoice } from './dom.ts';

const FILE_VIEW = { agent: 'file', title: 'This file' };

function renderFile(map: TokenMap): HTMLElement[] {
  return [element('h1', '', `${figure(map.root.tokens, map)} tokens as loaded`), facts(map), bars([map.root], map)];
}

function switcher(views: { agent: string; title: string }[], shown: string, redraw: () => void): HTMLElement {
  const buttons = views.map(({ agent, title }) => {
    const button = element('button', '', title);
    button.ariaPressed = String(agent === shown);
    button.addEventListener('click', () => {
      rememberChoice(agent);
      redraw();
    });
    return button;
  });
  return element('nav', 'views', ...buttons);
}

export function renderTokenMap({ file, agents, opensOn }: Maps, redraw: () => void): HTMLElement[] {
  if (agents.length === 0) {
    const notice = element('p', 'quiet', 'No agent is known to load a file in this project.');
    return opensOn === 'agent' ? [notice, ...renderFile(file)] : renderFile(file);
  }
  const choice = rememberedChoice() ?? (opensOn === 'agent' ? agents[0]?.agent : undefined);
  const chosen = agents.find(({ agent }) => agent === choice);
  const views = switcher([FILE_VIEW, ...agents], (chosen ?? FILE_VIEW).agent, redraw);
  return [views, ...(chosen ? renderAgent(chosen, file.tokenizer) : renderFile(file))];
}
