// Tokens that the three tree-sitter grammars share.

export const SPACE = /[ \t\f\v\u00a0\ufeff]/;
export const VISIBLE = /[^ \t\f\v\u00a0\ufeff\r\n]/;
export const NEWLINE = /\r\n|\r|\n/;
export const COMMENT_LINE = /#[^\r\n]*/;

/** The rest of a line that no other token wants. */
export const prose = () => token(prec(-1, seq(VISIBLE, /[^\r\n]*/)));

/** Template values and template control alike. */
export const placeholder = () =>
  token(
    choice(
      /\{\{\{?[^{}\r\n]*\}\}\}?/,
      /\{%[^%\r\n]*%\}/,
      /\{#[^#\r\n]*#\}/,
      /\$?\{[\w.-]+\}/,
      /\$[A-Z_][A-Z0-9_]*/,
      /%(\(\w+\))?[sd]/,
      /<[A-Za-z][\w -]*>/,
    ),
  );

/**
 * One of `words` in any letter case, then `suffix`.
 * @param {string[]} words
 * @param {string} suffix a regular expression
 * @returns {RegExp}
 */
export const anyCase = (words, suffix = '') => new RegExp(`(${words.join('|')})${suffix}`, 'i');

/**
 * Lines that each may hold `line`. The last needs no line end.
 * @param {RuleOrLiteral} line
 * @returns {Rule}
 */
export const lines = (line) => seq(repeat(seq(optional(line), NEWLINE)), optional(line));
