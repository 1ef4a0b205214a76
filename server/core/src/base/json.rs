//! Where JSON values and their parts end, also in JSON that is cut short or invalid.
//!
//! JSON libraries stop at the first error, and cannot say where a string with a bad escape ends.
//! Models write such strings, so what serde_json refuses is followed by its strings and punctuation alone.

use serde::de::IgnoredAny;
use serde_json::Deserializer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    OpenBrace,
    CloseBrace,
    Colon,
    Comma,
    /// What stands between the quotes, with its escapes.
    String(&'a str),
    /// A string that its line does not close.
    CutOffString(&'a str),
}

/// The valid JSON value that starts `text`, and the text after it.
pub fn split_value(text: &str) -> Option<(&str, &str)> {
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    text.split_at_checked(values.byte_offset())
}

/// The first token in `line`, and the text after it. Anything else is passed over.
pub fn next_token(line: &str) -> Option<(Token<'_>, &str)> {
    let at = line.find(['"', '{', '}', ':', ','])?;
    let rest = &line[at + 1..];
    let token = match line.as_bytes()[at] {
        b'{' => Token::OpenBrace,
        b'}' => Token::CloseBrace,
        b':' => Token::Colon,
        b',' => Token::Comma,
        _ => return Some(string(rest)),
    };
    Some((token, rest))
}

fn string(after_quote: &str) -> (Token<'_>, &str) {
    let mut bytes = after_quote.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        if byte == b'"' {
            return (Token::String(&after_quote[..at]), &after_quote[at + 1..]);
        }
        if byte == b'\\' {
            bytes.next();
        }
    }
    (Token::CutOffString(after_quote), "")
}

/// The first character of a string's content, and how many bytes spell it. A bad escape stands for itself.
pub fn first_char(content: &str) -> Option<(char, usize)> {
    let first = content.chars().next()?;
    if first == '\\' {
        // `\n`, `\u00e9`, or a surrogate pair.
        for length in [2, 6, 12] {
            if let Some(escape) = content.get(..length)
                && let Ok(meant) = serde_json::from_str(&format!("\"{escape}\""))
            {
                return Some((meant, length));
            }
        }
    }
    Some((first, first.len_utf8()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_ends_at_its_quote_whatever_it_escapes() {
        let line = r#" "a\|b\"}\\" }"#;
        assert_eq!(split_value(line), None);
        assert_eq!(
            next_token(line),
            Some((Token::String(r#"a\|b\"}\\"#), " }"))
        );
        assert_eq!(next_token(r#""a\"#), Some((Token::CutOffString(r"a\"), "")));
    }
}
