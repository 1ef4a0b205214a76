//! Marks the brackets of the outermost lists, and the commas between their items.

use super::token::{Is, Token};
use crate::base::text::is_capitals;

pub fn mark_lists(tokens: &mut [Token], text: &str) {
    let (mut brackets, mut parentheses) = (0_usize, 0_usize);
    for index in 0..tokens.len() {
        let Is::Mark(mark) = tokens[index].kind.is else {
            continue;
        };
        let is_of_list = match mark {
            // A new group shows that the one before it was never closed.
            b'[' if brackets == 0 || ends_with_heading(&tokens[..index]) => {
                (brackets, parentheses) = (1, 0);
                true
            }
            _ if brackets == 0 => false,
            b',' => {
                brackets == 1 && parentheses == 0 && !continues_item(&tokens[index - 1..], text)
            }
            b']' => {
                brackets -= 1;
                brackets == 0
            }
            _ => {
                brackets += usize::from(mark == b'[');
                parentheses += usize::from(mark == b'(');
                parentheses = parentheses.saturating_sub(usize::from(mark == b')'));
                false
            }
        };
        if is_of_list {
            tokens[index].kind.is = Is::List(mark);
        }
    }
}

/// `P1:2`
fn ends_with_heading(tokens: &[Token]) -> bool {
    matches!(tokens, [.., severity, colon, count]
        if severity.kind.is == Is::Severity && colon.kind.is_mark(b':') && count.kind.is_number())
}

/// The comma of `L260, 262`, `1,000` or `VF,VS!leak`. It is the second of `tokens`.
fn continues_item(tokens: &[Token], text: &str) -> bool {
    let [before, _, after, ..] = tokens else {
        return false;
    };
    let both = |fits: &dyn Fn(&Token) -> bool| fits(before) && fits(after);
    match before.kind.is {
        Is::Lines => after.kind.is_number(),
        _ if after.kind.spaced => false,
        Is::Task => after.kind.is == Is::Task,
        _ => {
            both(&|token| token.kind.is_number())
                || both(&|token| is_capitals(token.range.slice(text)))
        }
    }
}
