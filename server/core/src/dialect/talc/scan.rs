//! Lines as facts.

use super::escape::trim;
use super::lexer::{self, Kind, Tokens};
use super::{grammar, lower};
use crate::dialect::Lowering;
use crate::dialect::dress::is_blank;
use crate::dialect::facts::Place;

pub fn lines<'a>(lines: &[&'a str], out: &mut Lowering<'a, '_>) {
    let mut tokens = Tokens::new(out.text);
    for line in lines.iter().map(|line| trim(line)) {
        tokens.clear();
        match lexer::find_message(line, out.place) {
            Some(message) => lexer::lex(&message, &mut tokens),
            None if out.place != Place::Dedicated || is_blank(line) => continue,
            None if line.starts_with('#') => out.comment(line),
            None => tokens.push(Kind::Other, line),
        }
        out.dress.append(&mut tokens.dress);
        grammar::parse(&tokens.list, |item| {
            out.report(&item);
            if let Some(tree) = item.tree {
                lower::message(tree, out);
            }
        });
    }
}
