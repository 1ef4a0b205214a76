import { DIALECTS } from '../vocabulary.ts';
import type { Dialect } from '../vocabulary.ts';
import type { Grammar, Rule } from './rule.ts';

/** Uses the scopes of VS Code's own fences, so that themes draw these like any other. */
function fence(dialect: Dialect): Rule {
  return {
    name: 'markup.fenced_code.block.markdown',
    begin: String.raw`(?:^|\G)\s*(\x60{3,}|~{3,})\s*((?i:${dialect}))(?:\s[^\x60]*)?$`,
    beginCaptures: {
      1: { name: 'punctuation.definition.markdown' },
      2: { name: 'fenced_code.block.language.markdown' },
    },
    end: String.raw`(?:^|\G)\s*(\1[\x60~]*)\s*$`,
    endCaptures: { 1: { name: 'punctuation.definition.markdown' } },
    patterns: [
      {
        // `while` is tried first on every line, so an unfinished message cannot outlive its fence.
        begin: String.raw`(?:^|\G)(?!$)`,
        while: String.raw`(?:^|\G)(?!\s*[\x60~]{3,}\s*$)`,
        contentName: `meta.embedded.block.${dialect}`,
        patterns: [{ include: `source.${dialect}` }],
      },
    ],
  };
}

export const grammar: Grammar = {
  name: 'LIACL, AgentSpeak and TALC in Markdown fences',
  scopeName: 'markdown.liacl.codeblock',
  injectionSelector: 'L:text.html.markdown -markup.fenced_code -markup.raw -comment',
  patterns: DIALECTS.map(fence),
};
