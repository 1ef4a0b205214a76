//! `@MEM-INDEX` and `@MEM-FETCH` as tokens.

use super::frame::Frame;
use super::piece::{Shape, is_rule, words};
use super::token::{Kind, Tokens};
use crate::dialect::is_digits;
use crate::dialect::template::leading_placeholder;

pub fn index<'a>(frame: &Frame<'a, '_>, tokens: &mut Tokens<'a>) {
    undress_keyword(frame, tokens);
    let arguments = frame.arguments();
    let quoted = arguments
        .strip_prefix('"')
        .and_then(|rest| rest.split_once('"'));
    // A query that lacks its quotes is taken to be one word.
    let first_word = || {
        words(arguments)
            .next()
            .map(|word| arguments.split_at(word.len()))
    };
    if let Some((query, after)) = quoted.or_else(first_word) {
        tokens.push(Kind::Query, query);
        let after = after.trim_start();
        if let Some(count) = leading_placeholder(after).or(after.split_whitespace().next()) {
            tokens.push(Kind::Count, count);
        }
    }

    for piece in &frame.pieces[1..] {
        let text = frame.slice(piece.written);
        match piece.shape {
            Shape::End | Shape::Comment | Shape::Control(_) => {}
            Shape::Rule | Shape::Divider => {
                tokens.undress(text, if is_rule(text) { text } else { "---" });
                tokens.push(Kind::Rule, text);
            }
            _ => entry(text, tokens),
        }
    }
}

/// `1. file | size | summary`
fn entry<'a>(line: &'a str, tokens: &mut Tokens<'a>) {
    let ranked = line
        .split_once(['.', ')'])
        .filter(|(rank, _)| is_digits(rank));
    let Some((rank, columns)) = ranked else {
        return tokens.push(Kind::Text, line);
    };
    tokens.push(Kind::Entry, line);
    tokens.push(Kind::Rank, rank);
    for column in columns.splitn(3, '|') {
        tokens.push(Kind::Column, column.trim());
    }
}

pub fn fetch<'a>(frame: &Frame<'a, '_>, tokens: &mut Tokens<'a>) {
    undress_keyword(frame, tokens);
    let arguments = frame.arguments();
    let mut leads = arguments.match_indices('#').map(|(at, _)| &arguments[..at]);
    let before_comment = leads.find(|lead| lead.ends_with(char::is_whitespace));
    let mut ranks = before_comment.map_or(arguments, str::trim_end);
    let unstopped = ranks.strip_suffix('.');
    if let Some(bare) = unstopped.filter(|bare| bare.ends_with(|c: char| c.is_ascii_digit())) {
        tokens.undress(&ranks[bare.len()..], "");
        ranks = bare;
    }
    tokens.push(Kind::Ranks, ranks);
}

/// Takes off the marks or the colon after the keyword.
fn undress_keyword<'a>(frame: &Frame<'a, '_>, tokens: &mut Tokens<'a>) {
    let opening = &frame.opening;
    let content = opening.line.content;
    let gap = &content[opening.word.len()..content.len() - opening.rest.len()];
    if !gap.trim().is_empty() {
        tokens.undress(gap, if opening.rest.is_empty() { "" } else { " " });
    }
}
