import { words } from '../vocabulary.ts';
import { anyOf, commentLine, groups, LINE_START, placeholder, scope } from './rule.ts';
import type { Grammar } from './rule.ts';

const { agentspeak } = words;

const ROUTE = String.raw`(?:([\w-]+)\s*(->)\s*([\w-]+):(?=\s|$)\s*)`;
const URGENCY = String.raw`(?:(!!|\.\.)\s*)`;
/** `delta_x`, `alphabet` and the definition `alpha = …` hold no status. */
const STATUS = String.raw`((?i:${anyOf(agentspeak.statuses)}))(?![a-z_]|\s*=)(\d+)?(?::((?:${anyOf(agentspeak.categories)})\b))?`;
const statusParts = [scope.enumMember, scope.number, scope.enumMember];
const routeParts = [scope.variable, scope.operator, scope.variable];

/** Parts are fused to a status or a lock, as in `beta50T3` and `+lockVF`. */
const FUSABLE = String.raw`(?:\b|(?<=${anyOf([...agentspeak.statuses, 'lock'])}|\d))`;

export const grammar: Grammar = {
  name: 'AgentSpeak',
  scopeName: 'source.agentspeak',
  patterns: [
    commentLine,
    { name: scope.comment, match: String.raw`(?<=\s)#\s.*` },
    {
      match: String.raw`${LINE_START}(?:[-*]\s+)?${ROUTE}?${URGENCY}?${STATUS}`,
      captures: groups(...routeParts, scope.keyword, ...statusParts),
    },
    { match: `${LINE_START}${ROUTE}${URGENCY}?`, captures: groups(...routeParts, scope.keyword) },
    { match: `${LINE_START}${URGENCY}(?=@)`, captures: groups(scope.keyword) },
    { match: String.raw`(?<=\.\s)${URGENCY}?${STATUS}`, captures: groups(scope.keyword, ...statusParts) },
    placeholder,
    { name: scope.placeholder, match: `${FUSABLE}[TL]#` },
    { name: scope.keyword, match: String.raw`(?:${FUSABLE}|(?=[!?]))(?:${anyOf(agentspeak.keywords)})\b` },
    { name: scope.enumMember, match: String.raw`${FUSABLE}(?:${anyOf(agentspeak.severities)})\b` },
    { name: scope.number, match: String.raw`${FUSABLE}(?:T\d+(?:[-,]T?\d+)*|L\d+(?:[-,]L?\d+)*)\b` },
    { name: scope.variable, match: String.raw`${FUSABLE}[A-Z]{2,3}\b|(?<!\w)@[\w-]+` },
    { name: scope.operator, match: String.raw`(?:${anyOf(agentspeak.locks)})(?![a-z])` },
    // A hyphen inside a word removes nothing.
    { name: scope.operator, match: String.raw`(?!(?<=\w)-\w)(?:${anyOf(agentspeak.actions)})` },
  ],
};
