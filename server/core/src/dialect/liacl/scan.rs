//! Lines as facts.

use super::lexer::{self, Frame, Kind, Surroundings, Tokens};
use super::tree::Tree;
use super::{fields, grammar, layout, lower, memory};
use crate::dialect::dress::is_blank;
use crate::dialect::facts::{Place, Usage};
use crate::dialect::{Lowering, is_comment};
use crate::schema;

pub fn lines<'a>(lines: &[&'a str], out: &mut Lowering<'a, '_>) {
    let mut around = Surroundings {
        place: out.place,
        after_message: false,
    };
    let mut tokens = Tokens::new(out.text);
    let mut rest = lines;
    while let [line, later @ ..] = rest {
        let Some(frame) = Frame::read(out.text, rest, around) else {
            lex_outside(line.trim(), around, &mut tokens, out);
            rest = later;
            continue;
        };
        parse_outside(&mut tokens, out);
        lexer::lex(&frame, out.scope, out.is_live, &mut tokens);
        out.dress.append(&mut tokens.dress);
        if let Some(tree) = parse_message(&mut tokens, out) {
            lower_tree(tree, &frame, out);
        }
        rest = &rest[frame.lines.len()..];
        around.after_message = true;
    }
    parse_outside(&mut tokens, out);
}

fn lex_outside<'a>(
    line: &'a str,
    around: Surroundings,
    tokens: &mut Tokens<'a>,
    out: &mut Lowering<'a, '_>,
) {
    let is_dedicated = around.place == Place::Dedicated;
    if is_blank(line) || !(is_dedicated || (around.after_message && line == "@END")) {
        return;
    }
    if line.starts_with('#') {
        return out.comment(line);
    }
    // Text may name `@END` in a code span or a list.
    let closing = lexer::closing(line).filter(|_| line.starts_with('@'));
    match closing.filter(|closing| !closing.is_misspelt) {
        Some(closing) => {
            // The lines above are a message that lost its opening, which is one mistake.
            tokens.clear();
            tokens.push(Kind::End, closing.word);
            parse_outside(tokens, out);
        }
        None => tokens.push(Kind::Other, line),
    }
}

fn parse_outside(tokens: &mut Tokens, out: &mut Lowering) {
    for line in tokens.list.chunks(1) {
        grammar::parse(line, |item| out.report(&item));
    }
    tokens.clear();
}

/// Reports the grammar's errors, and uses up the tokens, so that they are gone before facts are made.
fn parse_message(tokens: &mut Tokens, out: &mut Lowering) -> Option<Tree> {
    let mut tree = None;
    grammar::parse(&tokens.list, |item| {
        let is_checked = item.tree.as_ref().is_none_or(|it| !is_template(it, out));
        if is_checked {
            out.report(&item);
        }
        if item.tree.is_some() {
            tree = item.tree;
        }
    });
    tokens.clear();
    tree
}

fn is_template(tree: &Tree, out: &Lowering) -> bool {
    matches!(tree, Tree::Message(message) if message.is_template(out.text) && !out.is_live)
}

fn lower_tree(mut tree: Tree, frame: &Frame, out: &mut Lowering) {
    let first_rewrite = out.facts.rewrites.len();
    let is_template = is_template(&tree, out);
    let lower_keyword = |word, out: &mut Lowering| match is_template {
        _ if fields::is_quiet_keyword(word) => {}
        true => _ = out.known(word, schema::Kind::Keyword),
        false => _ = out.loose_code(word, schema::Kind::Keyword, Usage::Closed),
    };

    if let Tree::Message(message) = &mut tree
        && !is_template
    {
        message.is_excerpt = frame.is_excerpt() && !out.is_live;
        message.insert_after = layout::insertion_points(frame, message);
        layout::rewrite(frame, message, out);
    }
    lower_keyword(frame.opening.word, out);
    match &tree {
        Tree::Message(message) if is_template => lower::template(message, out),
        Tree::Message(message) => lower::message(message, out),
        Tree::Index(index) => memory::index(index, frame, out),
        Tree::Fetch(fetch) => memory::fetch(fetch, frame, out),
    }
    if let Some(closing) = frame.closing() {
        lower_keyword(closing.word, out);
        if !closing.rest.is_empty() && !is_comment(closing.rest) {
            out.other_text(closing.rest);
        }
    }
    frame.comments().for_each(|comment| out.comment(comment));

    let head = match tree {
        Tree::Message(_) => frame.pieces[0].content.span(),
        Tree::Index(_) | Tree::Fetch(_) => out.span(frame.opening.line.content),
    };
    out.add_message(frame.spans(), head, tree);
    layout::fold_spacing_into_a_hint(&mut out.facts.rewrites, first_rewrite);
}
