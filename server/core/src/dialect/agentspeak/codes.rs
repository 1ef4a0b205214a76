//! The files, severities and categories that messages and their lists have in common.

use super::token::{Is, Token};
use crate::base::text::is_capitals;
use crate::dialect::Lowering;
use crate::dialect::facts::Usage;
use crate::schema::Kind;

/// Codes or file names joined by `+` or `,`, from `first` on.
pub fn subjects(tokens: &[Token], first: usize) -> Vec<usize> {
    let is_subject = |index: usize| {
        let names_file =
            |word: &str| (is_capitals(word) && word != "DONE") || word.contains(['.', '/']);
        tokens
            .get(index)
            .is_some_and(|token| token.kind == Is::Word && names_file(token.text))
    };
    let joins = |index: usize| {
        tokens
            .get(index)
            .is_some_and(|token| !token.spaced && matches!(token.text, "+" | ","))
    };
    let mut subjects = Vec::from_iter(is_subject(first).then_some(first));
    while let Some(&last) = subjects
        .last()
        .filter(|&&last| joins(last + 1) && is_subject(last + 2))
    {
        subjects.push(last + 2);
    }
    subjects
}

/// Whether what stands at `index` shows that the words before it name files.
pub fn acts_on_file(tokens: &[Token], index: usize) -> bool {
    let index = index + usize::from(tokens.get(index).is_some_and(|token| token.is(':')));
    tokens.get(index).is_some_and(|token| {
        matches!(token.kind, Is::Action | Is::Lines(_) | Is::Lock(_)) || token.text == "L#"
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
