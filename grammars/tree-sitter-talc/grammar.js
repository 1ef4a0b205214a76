// Accepts any half-typed message. Judging it is the server's job.
// Of two tokens that match the same text the earlier rule wins, so free text comes last.
import { COMMENT_LINE, lines, placeholder, prose, SPACE, VISIBLE } from '../tree-sitter-shared.js';
import words from './words.js';

/** @param {string[]} keys */
const key = (keys) => new RegExp(`(${keys.join('|')}):`);

/**
 * A field whose value starts with a word that has a name of its own.
 * @param {GrammarSymbols<string>} $
 * @param {Rule} key
 * @param {SymbolRule<string>} name
 */
const named = ($, key, name) =>
  seq(alias(key, $.key), optional(seq(choice(alias($._word, name), $._mark), repeat($._value))));

export default grammar({
  name: 'talc',
  extras: () => [SPACE],

  rules: {
    document: ($) => lines(choice($.comment, $.message, $._prose)),

    message: ($) =>
      seq(
        $.version,
        repeat($._value),
        repeat(seq('|', optional(choice($.field, repeat1($._value))))),
        optional(seq('|', alias($._free_text_field, $.field))),
      ),

    field: ($) =>
      choice(
        named($, $._type_key, $.type),
        named($, $._state_key, $.state),
        named($, $._priority_key, $.priority),
        named($, $._time_key, $.timestamp),
        seq(alias($._results_key, $.key), repeat(choice(alias($._word, $.count), $._mark)), optional($._results)),
        seq($.key, repeat($._value)),
      ),

    // `|` is text here.
    _free_text_field: ($) => seq(alias($._free_text_key, $.key), repeat($._value)),

    _results: ($) => seq($.results, repeat($._value)),
    results: ($) => prec.right(seq('[', repeat(choice($.result, $._result_text)), optional(']'))),
    result: ($) => prec.right(seq($.label, repeat($._result_text))),
    _result_text: ($) => choice($._value, $.location, alias($._result_priority, $.priority), '|'),

    _value: ($) => choice($._word, $._mark),
    _mark: ($) => choice($.placeholder, $.escape, $._symbol),

    comment: () => COMMENT_LINE,
    version: () => /[Tt]\d+/,
    _type_key: () => key(['T']),
    _state_key: () => key(words.stateKeys),
    _priority_key: () => key(words.priorityKeys),
    _time_key: () => key(['TS']),
    _results_key: () => key(['R']),
    _free_text_key: () => key(['NL']),
    key: () => /[\w-]+:/,
    label: () => key(words.labels),
    location: () => /@(\\[^\r\n]|[^\s|\]\\])+/,
    _result_priority: () => /\|\d+/,
    placeholder,
    escape: () => /\\[^\r\n]/,
    _word: () => /\w[\w.-]*/,
    _symbol: () => VISIBLE,
    _prose: prose,
  },
});
