// Real messages are loose, so a line is a status and then any details. Judging them is the server's job.
// Of two tokens that match the same text the earlier rule wins, so free text comes last.
import { anyCase, COMMENT_LINE, lines, placeholder, SPACE, VISIBLE } from '../tree-sitter-shared.js';
import words from './words.js';

export default grammar({
  name: 'agentspeak',
  extras: () => [SPACE],

  rules: {
    document: ($) => lines(choice(alias($._comment_line, $.comment), $.definition, $._line)),

    _line: ($) =>
      seq(
        choice(seq(choice($.route, $._bullet), optional($._sentence)), $._sentence, $._full_stop),
        repeat(seq($._full_stop, optional($._sentence))),
        optional($.comment),
      ),

    _sentence: ($) => choice($.message, $.continuation),

    message: ($) =>
      choice(
        seq(optional($.urgency), $.status, optional(choice($.number, $.category)), repeat($._detail)),
        seq(choice(seq(optional($.urgency), $.mention), $.lock), repeat($._detail)),
        $.urgency,
        seq($.urgency, $._first_detail, repeat($._detail)),
      ),

    continuation: ($) => seq($._first_detail, repeat($._detail)),

    _first_detail: ($) => choice($._plain_detail, $._first_word),
    _detail: ($) => choice($._plain_detail, $.mention, $.lock, $._word),
    _plain_detail: ($) =>
      choice($.placeholder, $.keyword, $.severity, $.tasks, $.lines, $.code, $.action, '[', ']', $._symbol),

    _comment_line: () => COMMENT_LINE,
    comment: () => /#[ \t][^\r\n]*/,
    definition: () => /\w+[ \t]*=[^\r\n]*/,
    route: () => /[\w-]+[ \t]*->[ \t]*[\w-]+:/,
    _bullet: () => /[-*][ \t]/,
    _full_stop: () => /\.[ \t]/,
    urgency: () => choice('!!', '..'),
    status: () => anyCase(words.statuses),
    number: () => token.immediate(prec(1, /\d+/)),
    category: () => token.immediate(seq(':', choice(...words.categories))),

    placeholder: () => token(choice(placeholder(), /[TL]#/)),
    keyword: () => token(choice(...words.keywords)),
    severity: () => token(choice(...words.severities)),
    tasks: () => /T\d+([-,]T?\d+)*/,
    lines: () => /L\d+([-,]L?\d+)*/,
    code: () => /[A-Z]{2,3}/,
    mention: () => /@[\w-]+/,
    lock: () => token(choice(...words.locks)),
    action: () => token(choice(...words.actions)),
    // Stops before a capital or a digit, so that it never outruns the status in `deltaT3` or `beta50`.
    _first_word: () => /[A-Za-z_][a-z_-]*|[A-Z]{2}\w*|\d\w*/,
    _word: () => token(choice(/\w+([-.'/@]\w+)*#?/, seq(choice(...words.locks), /[a-z]+/))),
    _symbol: () => VISIBLE,
  },
});
