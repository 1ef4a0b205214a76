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

export interface TokenMap {
  tokenizer: string;
  exact: boolean;
  budget: number | null;
  budgetUsed: number | null;
  overBudget: boolean;
  verdict: string | null;
  root: MapNode;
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
  'liacl/compress': { params: { level: Level; range?: Range }; result: Compression };
  'liacl/english': { params: { orSaved?: boolean }; result: English };
  'liacl/card': { params: { position: Position }; result: Card };
}

type Content = { method: 'liacl/tokenMap'; result: TokenMap } | { method: 'liacl/english'; result: English };

/** What a panel's page receives. `stale` says why the result is an old one. */
export type Page = Content & { stale?: string };

/** What the page sends back. A place without a `uri` is in the panel's own document. */
export type PageEvent = { type: 'ready' } | { type: 'reveal'; uri?: string; line: number };
