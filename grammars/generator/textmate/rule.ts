// The parts that the TextMate grammars share.

export interface Rule {
  name?: string;
  contentName?: string;
  match?: string;
  begin?: string;
  end?: string;
  while?: string;
  include?: string;
  captures?: Captures;
  beginCaptures?: Captures;
  endCaptures?: Captures;
  patterns?: Rule[];
}

type Captures = Record<number, Rule>;

export interface Grammar {
  name: string;
  scopeName: string;
  injectionSelector?: string;
  patterns: Rule[];
  repository?: Record<string, Rule>;
}

/** The scopes that VS Code gives the server's semantic token types, so no colour changes when the server answers. */
export const scope = {
  keyword: 'keyword.control',
  type: 'entity.name.type',
  property: 'variable.other.property',
  enumMember: 'variable.other.enummember',
  function: 'entity.name.function',
  variable: 'variable.other.readwrite',
  namespace: 'entity.name.namespace',
  string: 'string.unquoted',
  number: 'constant.numeric',
  operator: 'keyword.operator',
  comment: 'comment.line.number-sign',
  placeholder: 'constant.character.format.placeholder',
  separator: 'punctuation.separator',
};

/** In a fence inside a quote or list, a line starts where Markdown's prefix ended. */
export const LINE_START = String.raw`(?:^|\G)\s*`;

export function anyOf(words: string[]): string {
  return words.map((word) => word.replace(/[+?.*|()[\]{}\\^$]/g, '\\$&')).join('|');
}

/** Numbers the scopes or nested rules of a pattern's groups. */
export function groups(...parts: (string | Rule[])[]): Captures {
  return Object.fromEntries(
    parts.map((part, index) => [index + 1, typeof part === 'string' ? { name: part } : { patterns: part }]),
  );
}

export const commentLine: Rule = { match: `${LINE_START}(#.*)`, captures: groups(scope.comment) };

export const PLACEHOLDER = [
  String.raw`\{\{\{?[^{}]*\}\}\}?`,
  String.raw`\{[%#].*?[%#]\}`,
  String.raw`\$?\{[\w.-]+\}`,
  String.raw`\$[A-Z_][A-Z0-9_]*\b`,
  String.raw`%(?:\(\w+\))?[sd]\b`,
  String.raw`(?<!<)<[A-Za-z][\w -]*>(?!>)`,
].join('|');

export const placeholder: Rule = { name: scope.placeholder, match: PLACEHOLDER };
