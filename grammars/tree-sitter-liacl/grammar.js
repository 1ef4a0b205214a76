// Accepts word shapes and any half-typed message. Judging them is the server's job.
// Of two tokens that match the same text the earlier rule wins, so free text comes last.
import { anyCase, COMMENT_LINE, NEWLINE, placeholder, prose, SPACE, VISIBLE } from '../tree-sitter-shared.js';
import words from './words.js';

const SLASH = /\/[ \t\r\n]/;

/** @param {string} word */
const keyword = (word) => alias(token(prec(1, anyCase([word]))), word);

/**
 * A field whose value may start with codes. A note may follow them.
 * @param {GrammarSymbols<string>} $
 * @param {Rule} key
 * @param {Rule} code
 */
const coded = ($, key, code) => {
  const codes = repeat(choice(code, $.placeholder, '+', ',', '/', '|'));
  return seq(alias(key, $.key), codes, optional(seq($._text, repeat($._value))));
};

export default grammar({
  name: 'liacl',
  extras: () => [SPACE],

  rules: {
    document: ($) =>
      seq(
        repeat(choice($.message, $.memory_index, seq(optional($._outside), NEWLINE))),
        optional(choice(alias($._last_message, $.message), alias($._last_index, $.memory_index), $._outside)),
      ),

    _outside: ($) => choice($.comment, $.memory_fetch, $._prose),

    message: ($) =>
      prec.right(
        seq($.header, choice(seq(NEWLINE, repeat($._line)), seq(SLASH, repeat($._slash_part))), optional($.end)),
      ),

    // The text ends in the middle of a line of this message.
    _last_message: ($) =>
      seq($.header, optional(seq(choice(seq(NEWLINE, repeat($._line)), seq(SLASH, repeat($._slash_part))), $._part))),

    _line: ($) => seq(optional($._part), NEWLINE),
    _slash_part: ($) => seq(optional($._part), choice(SLASH, NEWLINE)),
    _part: ($) => choice($.separator, $.comment, repeat1(alias($._header_field, $.field)), $.field, $.continuation),

    header: ($) =>
      seq(
        keyword('@MSG'),
        optional(
          seq(
            choice(alias($._word, $.type), $.placeholder, $._symbol),
            optional(
              seq(
                choice(alias($._word, $.priority), $.timestamp, $.placeholder, $._symbol),
                repeat(choice($.timestamp, $._value)),
              ),
            ),
          ),
        ),
      ),

    end: () => keyword('@END'),

    _header_field: ($) =>
      choice(coded($, $._role_key, alias($._code, $.role)), seq(alias($._header_key, $.key), repeat($._value))),

    field: ($) =>
      choice(
        coded($, $._operation_key, alias($._code, $.operation)),
        coded($, $._domain_key, alias($._code, $.domain)),
        coded($, $._state_key, alias($._code, $.state)),
        seq(alias($._output_key, $.key), optional(choice($.output_type, $.block)), repeat($._value)),
        seq($.key, optional($.block), repeat($._value)),
      ),

    continuation: ($) => repeat1($._value),

    // A block that is never closed stops with its message.
    block: ($) => seq('{', repeat(choice($.block, $._value, NEWLINE)), choice('}', $.end)),

    memory_index: ($) => prec.right(seq($.index_header, NEWLINE, repeat($._index_line), optional($.end))),
    _last_index: ($) => seq($.index_header, optional(seq(NEWLINE, repeat($._index_line), $._index_part))),
    _index_line: ($) => seq(optional($._index_part), NEWLINE),
    _index_part: ($) => choice($.separator, $.comment, $.entry, $.continuation),
    index_header: ($) => seq(keyword('@MEM-INDEX'), repeat(choice($.query, $.number, $._value))),
    entry: ($) => seq($.rank, repeat(choice($.size, $._value))),
    memory_fetch: ($) => seq(keyword('@MEM-FETCH'), repeat(choice($.number, $._value))),

    _value: ($) => choice($.placeholder, $._text),
    _text: ($) => choice($.pointer, $.label, $.error_code, $._word, $._symbol),

    comment: () => COMMENT_LINE,
    separator: () => /---+/,
    placeholder,

    _role_key: () => anyCase(words.roleKeys, ':'),
    _header_key: () => anyCase(words.headerKeys, ':'),
    _operation_key: () => anyCase(words.operationKeys, ':'),
    _domain_key: () => anyCase(words.domainKeys, ':'),
    _state_key: () => anyCase(words.stateKeys, ':'),
    _output_key: () => anyCase(words.outputKeys, ':'),
    key: () => token(choice(/[A-Z][A-Z0-9_-]*:/, anyCase(words.keys, ':'))),

    timestamp: () => /\d[\w:.+-]*( \d\d:[\w:.+-]*)?/,
    query: () => /"[^"\r\n]*"/,
    rank: () => /\d+\./,
    size: () => /~?\d+ ?tok[a-z]*/,
    number: () => /\d+/,
    pointer: () => new RegExp(`(${words.prefixes.join('|')}):[^\\s|,;(){}]+`),
    label: () => new RegExp(`(${words.labels.join('|')}):`),
    output_type: () => new RegExp(words.outputs.join('|')),
    error_code: () => /E-[A-Z]{2,}/,
    _code: () => /[A-Z][A-Z0-9_-]*/,
    _word: () => /\w[\w'-]*/,
    _symbol: () => VISIBLE,
    _prose: prose,
  },
});
