//! Semantic tokens.

use crate::base::text::Span;
use crate::dialect::facts::{Target, Usage, ValueKind};
use crate::document::Document;
use crate::schema::Kind;

/// The names that editors know, in the order of `Colour`.
pub const NAMES: [&str; 11] = [
    "keyword",
    "type",
    "property",
    "enumMember",
    "function",
    "variable",
    "namespace",
    "string",
    "number",
    "operator",
    "comment",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenType {
    Keyword,
    Type,
    Property,
    EnumMember,
    Function,
    Variable,
    Namespace,
    String,
    Number,
    Operator,
    Comment,
}

pub struct Token {
    /// Within one line.
    pub span: Span,
    pub colour: TokenType,
    pub declaration: bool,
    pub builtin: bool,
}

/// In order, and never overlapping. An unknown code gets no colour.
pub fn tokens(document: &Document) -> Vec<Token> {
    let facts = &document.facts;
    let plain = |span, colour| Token {
        span,
        colour,
        declaration: false,
        builtin: false,
    };
    let codes = document.all_codes().filter_map(|code| {
        let builtin = code.entry.as_ref()?.origin.is_none();
        Some(Token {
            span: code.span,
            colour: colour(code.kind),
            declaration: code.usage == Usage::Definition,
            builtin,
        })
    });
    let values = facts
        .values
        .iter()
        .filter(|value| !matches!(value.kind, ValueKind::Pair { .. }))
        .map(|value| value.span);
    let numbers = values
        .chain(facts.stated_counts.iter().map(|tally| tally.span))
        .map(|span| plain(span, TokenType::Number));
    let targets = facts.links.iter().filter_map(|link| match link.target {
        Target::Pointer { path, .. } => Some(plain(path, TokenType::String)),
        _ => None,
    });
    let comments = facts
        .comments
        .iter()
        .map(|span| plain(*span, TokenType::Comment));
    let mut tokens: Vec<Token> = codes
        .chain(numbers)
        .chain(targets)
        .chain(comments)
        .filter(|token| !token.span.is_empty())
        .collect();
    tokens.sort_by_key(|token| token.span.start);
    tokens.dedup_by(|next, kept| next.span.start < kept.span.end);
    tokens
}

fn colour(kind: Kind) -> TokenType {
    match kind {
        Kind::Keyword | Kind::Label => TokenType::Keyword,
        Kind::Type | Kind::Output => TokenType::Type,
        Kind::Field => TokenType::Property,
        Kind::Priority | Kind::State | Kind::Error | Kind::Category => TokenType::EnumMember,
        Kind::Operation => TokenType::Function,
        Kind::Domain | Kind::Role | Kind::File | Kind::Entity => TokenType::Variable,
        Kind::Prefix => TokenType::Namespace,
        Kind::Action => TokenType::Operator,
    }
}
