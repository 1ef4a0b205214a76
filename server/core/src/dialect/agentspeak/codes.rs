//! The files, severities and categories that messages and their lists have in common.

use super::lexer::{Is, Token};
use crate::dialect::Lowering;
use crate::dialect::facts::Usage;
use crate::schema::Kind;

/// How many of `tokens` are codes or file names, joined by `+` or `,`.
pub fn subjects_length(tokens: &[Token]) -> usize {
    match tokens {
        [first, later @ ..] if first.kind.is_name() => {
            let is_joined = |pair: &&[Token]| pair[0].kind.joins() && pair[1].kind.is_name();
            1 + 2 * later.chunks_exact(2).take_while(is_joined).count()
        }
        _ => 0,
    }
}

/// Whether the start of `after` shows that the words before it name files.
pub fn acts_on_file(after: &[Token], text: &str) -> bool {
    let has_colon = after.first().is_some_and(|token| token.kind.is_mark(b':'));
    after
        .get(usize::from(has_colon))
        .is_some_and(|token| match token.kind.is {
            Is::Action(_) | Is::Lines | Is::Lock => true,
            Is::Sign => token.kind.spaced,
            _ => token.range.slice(text) == "L#",
        })
}

/// Reports a severity that does not exist. Known ones are recorded with the other tokens.
pub fn unless_known(severity: &str, out: &mut Lowering) {
    if out
        .scope
        .exact(out.dialect, Kind::Priority, severity)
        .is_none()
    {
        out.occurrence(severity, Kind::Priority, None, Usage::Closed);
    }
}

/// A team declares a category of its own as any other word.
pub fn category(word: &str, out: &mut Lowering) {
    let entry = out
        .scope
        .any_case(out.dialect, Kind::Category, word)
        .or(out.scope.team(word));
    out.occurrence(word, Kind::Category, entry, Usage::Open);
}
