import { words } from '../vocabulary.ts';
import { anyOf, commentLine, groups, LINE_START, PLACEHOLDER, placeholder, scope } from './rule.ts';
import type { Grammar, Rule } from './rule.ts';

const { liacl } = words;

/** Codes are told by shape and place, since teams declare their own. */
const CODE = String.raw`\b[A-Z][A-Z0-9_-]*\b`;
const CODE_OR_PLACEHOLDER = `(?:${CODE}|${PLACEHOLDER})`;
const CODE_LIST = String.raw`${CODE_OR_PLACEHOLDER}(?:\s*[+,|]\s*${CODE_OR_PLACEHOLDER}|/${CODE_OR_PLACEHOLDER})*`;
const KEY = String.raw`(?:[A-Z][A-Z0-9_-]*|(?i:${anyOf(liacl.keys)}))`;
const HEADER_KEY = `(?i:${anyOf([...liacl.roleKeys, ...liacl.headerKeys])})`;

/** A block that is never closed stops with its message. */
const BLOCK_END = String.raw`\}|(?=${LINE_START}(?i:@END|@MSG)\b)`;

const text: Rule = { include: '#text' };

function codes(name: string): Rule[] {
  return [placeholder, { name, match: CODE }];
}

/** The rules for a field that begins after `start`. */
function fields(start: string): Rule[] {
  const coded = (keys: string[], value: string, name: string): Rule => ({
    match: String.raw`${start}((?i:${anyOf(keys)}))(:)\s*(${value})`,
    captures: groups(scope.property, scope.separator, codes(name)),
  });
  return [
    {
      begin: `${start}(?=${HEADER_KEY}:)`,
      end: String.raw`$|(?=\s/(?:\s|$))`,
      patterns: [{ include: '#header-fields' }, text],
    },
    coded(liacl.operationKeys, CODE_LIST, scope.function),
    coded(liacl.domainKeys, CODE_LIST, scope.variable),
    coded(liacl.stateKeys, CODE_LIST, scope.enumMember),
    coded(liacl.outputKeys, String.raw`(?:${anyOf(liacl.outputs)})\b`, scope.type),
    {
      begin: String.raw`${start}(${KEY})(:)\s*(?!${PLACEHOLDER})\{`,
      beginCaptures: groups(scope.property, scope.separator),
      end: BLOCK_END,
      patterns: [{ include: '#block' }],
    },
    { match: `${start}(${KEY})(:)`, captures: groups(scope.property, scope.separator) },
  ];
}

const HEADER = [
  String.raw`((?i:@MSG))\b`,
  String.raw`(?:\s+(${PLACEHOLDER}|\w+))?`,
  String.raw`(?:\s+(${PLACEHOLDER}|[A-Za-z]\w*))?`,
  String.raw`(?:\s+(\d[\w:.+-]*(?: \d\d:[\w:.+-]*)?))?`,
].join('');

const headerParts = groups(
  scope.keyword,
  [placeholder, { name: scope.type, match: '.+' }],
  [placeholder, { name: scope.enumMember, match: '.+' }],
  scope.number,
);

export const grammar: Grammar = {
  name: 'LIACL',
  scopeName: 'source.liacl',
  patterns: [
    commentLine,
    {
      name: 'meta.message.slash-form',
      begin: String.raw`${LINE_START}(?=.*\s/(?:\s|$))${HEADER}`,
      beginCaptures: headerParts,
      end: String.raw`((?i:@END))\b|(?=^\s*(?i:@MSG|@MEM-))`,
      endCaptures: groups(scope.keyword),
      patterns: [...fields(String.raw`(?<=\s/)\s+`), { include: '#lines' }],
    },
    { match: String.raw`${LINE_START}((?i:@END))\b`, captures: groups(scope.keyword) },
    {
      match: String.raw`${LINE_START}((?i:@MEM-INDEX|@MEM-FETCH))\b(.*)`,
      captures: groups(scope.keyword, [
        { name: 'string.quoted.double', match: '"[^"]*"' },
        placeholder,
        { name: scope.number, match: String.raw`\d+` },
      ]),
    },
    {
      match: String.raw`${LINE_START}(\d+)\.\s+([^|\s]+)\s*\|\s*(~?\d+\s*tok\w*)`,
      captures: groups(scope.number, scope.string, scope.number),
    },
    { match: LINE_START + HEADER, captures: headerParts },
    { include: '#lines' },
  ],
  repository: {
    lines: {
      patterns: [
        commentLine,
        { match: String.raw`${LINE_START}(-{3,})\s*$`, captures: groups(scope.separator) },
        ...fields(LINE_START),
        text,
      ],
    },
    'header-fields': {
      patterns: [
        {
          match: String.raw`\b((?i:${anyOf(liacl.roleKeys)}))(:)\s*(?!${HEADER_KEY}:)(${CODE_LIST})`,
          captures: groups(scope.property, scope.separator, codes(scope.variable)),
        },
        { match: String.raw`\b(${HEADER_KEY})(:)`, captures: groups(scope.property, scope.separator) },
      ],
    },
    block: { patterns: [text, { begin: String.raw`\{`, end: BLOCK_END, patterns: [{ include: '#block' }] }] },
    text: {
      patterns: [
        placeholder,
        {
          match: String.raw`\b(${anyOf(liacl.prefixes)})(:)([^\s|,;()]+)`,
          captures: groups(scope.namespace, scope.separator, [placeholder, { name: scope.string, match: '.' }]),
        },
        { name: scope.keyword, match: String.raw`\b(?:${anyOf(liacl.labels)})(?=:)` },
        { name: scope.enumMember, match: String.raw`\bE-[A-Z]{2,}\b` },
      ],
    },
  },
};
