//! Backslash escapes.

use std::borrow::Cow;

use crate::base::text::{self, trim_start};

/// What is escaped in a value, and in a result.
pub const IN_PART: &str = "|[]";
pub const IN_RESULT: &str = "|[]@ ";

/// A space at either end is always escaped, since the reader trims values.
pub fn push_escaped(line: &mut String, text: &str, special: &str) {
    for (at, c) in text.char_indices() {
        let at_edge = c == ' ' && (at == 0 || at + 1 == text.len());
        let is_special = !c.is_alphanumeric() && special.contains(c);
        if matches!(c, '\\' | '\n') || is_special || at_edge {
            line.push('\\');
        }
        line.push(if c == '\n' { 'n' } else { c });
    }
}

/// A backslash before any other character stands for itself, as in a Windows path.
pub fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && "|[]@ \\n".contains(*next));
        plain.push(escaped.map_or(c, |next| if next == 'n' { '\n' } else { next }));
    }
    Cow::Owned(plain)
}

/// Without the spaces around it, except one that a backslash escapes.
pub fn trim(text: &str) -> &str {
    let text = trim_start(text);
    let bare = text::trim(text);
    if text[bare.len()..].starts_with(' ') && ends_with_escape(bare) {
        &text[..=bare.len()]
    } else {
        bare
    }
}

fn ends_with_escape(text: &str) -> bool {
    (text.len() - text.trim_end_matches('\\').len()) % 2 == 1
}
