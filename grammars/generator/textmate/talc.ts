import { words } from '../vocabulary.ts';
import { anyOf, commentLine, groups, LINE_START, placeholder, scope } from './rule.ts';
import type { Grammar, Rule } from './rule.ts';

const { talc } = words;

const escape: Rule = { name: 'constant.character.escape', match: String.raw`\\.` };
const keyParts = [scope.separator, scope.property, scope.separator];

function part(key: string, value: string, name: string): Rule {
  return { match: String.raw`(\|)(${key})(:)(${value})`, captures: groups(...keyParts, name) };
}

const results: Rule = {
  begin: String.raw`(\|)(R)(:)(\d*)(?=[^|]*\[)`,
  beginCaptures: groups(...keyParts, scope.number),
  end: String.raw`\]|$`,
  patterns: [
    escape,
    placeholder,
    { match: String.raw`(?<=[\[\s])(${anyOf(talc.labels)})(:)`, captures: groups(scope.keyword, scope.separator) },
    { match: String.raw`(@)((?:\\.|[^\s|\]])+)`, captures: groups(scope.separator, scope.string) },
    { match: String.raw`(\|)(\d+)`, captures: groups(scope.separator, scope.enumMember) },
  ],
};

export const grammar: Grammar = {
  name: 'TALC',
  scopeName: 'source.talc',
  patterns: [
    commentLine,
    {
      name: 'meta.message',
      begin: String.raw`${LINE_START}([Tt]\d+)(?=\||\s*$)`,
      beginCaptures: groups(scope.keyword),
      end: '$',
      patterns: [
        escape,
        placeholder,
        { match: String.raw`(\|)(NL)(:)(.*)`, captures: groups(...keyParts, [escape, placeholder]) },
        results,
        part('T', String.raw`[\w.-]+`, scope.type),
        part('TS', String.raw`\d+`, scope.number),
        part(anyOf([...talc.stateKeys, ...talc.priorityKeys]), String.raw`[\w-]+`, scope.enumMember),
        { match: String.raw`(\|)([\w-]+)(:)`, captures: groups(...keyParts) },
      ],
    },
  ],
};
