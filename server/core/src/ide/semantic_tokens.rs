//! The words that an editor colours, and as what.

use crate::base::text::Span;
use crate::dialect::facts::{Target, Usage, ValueKind};
use crate::document::Document;
use crate::schema::Kind;

/// The names that editors know, in the order of `TokenType`.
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
    pub token_type: TokenType,
    pub declaration: bool,
    pub builtin: bool,
}

impl Token {
    fn plain(span: Span, token_type: TokenType) -> Self {
        Self {
            span,
            token_type,
            declaration: false,
            builtin: false,
        }
    }
}

/// In order, and never overlapping. An unknown code gets no colour.
pub fn tokens(document: &Document) -> Vec<Token> {
    let facts = &document.facts;
    let mut tokens = Vec::new();
    for code in document.all_codes() {
        if let Some(entry) = &code.entry {
            tokens.push(Token {
                span: code.span,
                token_type: token_type(code.kind),
                declaration: code.usage == Usage::Definition,
                builtin: entry.origin.is_none(),
            });
        }
    }
    for value in &facts.values {
        if !matches!(value.kind, ValueKind::Pair { .. }) {
            tokens.push(Token::plain(value.span, TokenType::Number));
        }
    }
    for count in &facts.stated_counts {
        tokens.push(Token::plain(count.span, TokenType::Number));
    }
    for link in &facts.links {
        if let Target::Pointer { path, .. } = link.target {
            tokens.push(Token::plain(path, TokenType::String));
        }
    }
    for &comment in &facts.comments {
        tokens.push(Token::plain(comment, TokenType::Comment));
    }

    tokens.retain(|token| !token.span.is_empty());
    // Of two that overlap, the one that starts first stays, or else the one added first.
    tokens.sort_by_key(|token| token.span.start);
    tokens.dedup_by(|next, kept| next.span.start < kept.span.end);
    tokens
}

fn token_type(kind: Kind) -> TokenType {
    match kind {
        Kind::Keyword | Kind::Label | Kind::Marker => TokenType::Keyword,
        Kind::Type | Kind::Output => TokenType::Type,
        Kind::Field => TokenType::Property,
        Kind::Priority | Kind::State | Kind::Error | Kind::Category | Kind::Value => {
            TokenType::EnumMember
        }
        Kind::Operation => TokenType::Function,
        Kind::Domain | Kind::Role | Kind::File | Kind::Entity => TokenType::Variable,
        Kind::Prefix => TokenType::Namespace,
        Kind::Action => TokenType::Operator,
    }
}
