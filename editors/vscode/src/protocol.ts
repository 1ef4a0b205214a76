// What this client reads of the server's own requests, which server/app/src/lsp/ext.rs defines.
// Types only: the webview shares them.
import type { Position, Range, TextEdit } from 'vscode-languageclient';

export interface Tokens {
  tokenizer: string;
  exact: boolean;
  tokens: number;
  loaded: number;
  budget: number | null;
  overBudget: boolean;
  prompt: boolean;
  label: string;
}

export interface MapNode {
  kind: 'file' | 'section';
  name: string;
  uri: string;
  line: number;
  tokens: number;
  children: MapNode[];
}

/** How a total was counted, and how it stands against its budget. */
export interface Measure {
  tokenizer: string;
  exact: boolean;
  budget: number | null;
  budgetUsed: number | null;
  overBudget: boolean;
  verdict: string | null;
}

export interface TokenMap extends Measure {
  root: MapNode;
}

export interface ContextNode {
  kind: 'file' | 'section' | 'group' | 'entry' | 'rest';
  name: string;
  /** Null for a row that stands for several places. */
  uri: string | null;
  line: number;
  tokens: number;
  reason: string | null;
  children: ContextNode[];
}

export interface AgentContext extends Measure {
  agent: string;
  title: string;
  proven: string | null;
  start: number;
  whole: boolean;
  parts: ContextNode[];
  later: ContextNode[];
  never: ContextNode[];
  problems: { name: string; uri: string | null; cause: string }[];
}

export interface Context {
  agents: AgentContext[];
}

export type Level = 'safe' | 'terse';

export interface Compression {
  version: number;
  edits: TextEdit[];
  text: string;
  summary: string;
}

export interface English {
  messages: { range: Range; dialect: string; english: string }[];
}

export interface Card {
  version: number;
  /** Absent from the answer of an older server. */
  edits?: TextEdit[];
  line: number | null;
  summary: string;
}

export interface Requests {
  'liacl/tokens': { params: { range?: Range }; result: Tokens };
  'liacl/tokenMap': { params: { orSaved?: boolean }; result: TokenMap };
  'liacl/context': { params: { orSaved?: boolean }; result: Context };
  'liacl/compress': { params: { level: Level; range?: Range }; result: Compression };
  'liacl/english': { params: { orSaved?: boolean }; result: English };
  'liacl/card': { params: { position: Position }; result: Card };
}

export interface Maps {
  file: TokenMap;
  agents: AgentContext[];
  /** What is shown until the user chooses. */
  opensOn: 'file' | 'agent';
}

export type Content = { maps: Maps } | { english: English };

/** What a panel's page receives. `stale` says why the result is an old one. */
export type Page = Content & { stale?: string };

/** What the page sends back. A place without a `uri` is in the panel's own document. */
export type PageEvent = { type: 'ready' } | { type: 'reveal'; uri?: string; line: number };
