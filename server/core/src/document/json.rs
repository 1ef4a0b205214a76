//! TALC inside JSON. The JSON may be cut short or invalid, so this only follows strings and braces.

use crate::base::text::Span;

/// A JSON string without its escapes.
pub struct Decoded {
    pub text: String,
    /// For each byte of `text` and for its end, the offset in the document.
    pub offsets: Vec<usize>,
}

/// The `data` of each object whose type is `application/talc`.
pub fn talc_parts<'a>(text: &'a str, lines: &[&'a str]) -> Vec<Decoded> {
    #[derive(Default)]
    struct Object<'a> {
        is_talc: bool,
        data: Option<&'a str>,
    }
    let mut parts = Vec::new();
    if !lines.iter().any(|line| line.contains("talc")) {
        return parts;
    }
    let mut open: Vec<Object> = Vec::new();
    let (mut last_string, mut key) = (None, None);
    let mut finish = |object: Object| {
        parts.extend(
            object
                .data
                .filter(|_| object.is_talc)
                .map(|raw| decode(text, raw)),
        )
    };
    for mut rest in lines.iter().copied() {
        while let Some(at) = rest.find(['"', '{', '}', ':', ',']) {
            let mark = rest.as_bytes()[at];
            rest = &rest[at + 1..];
            match mark {
                b':' => key = last_string.take(),
                b'"' => {
                    let raw = string(rest);
                    rest = rest.get(raw.len() + 1..).unwrap_or(&rest[raw.len()..]);
                    match (key.take(), open.last_mut()) {
                        (Some("data"), Some(object)) => object.data = Some(raw),
                        (Some(_), Some(object)) => {
                            object.is_talc |=
                                matches!(raw, "application/talc" | "application\\/talc")
                        }
                        _ => last_string = Some(raw),
                    }
                }
                _ => {
                    key = None;
                    open.extend((mark == b'{').then(Object::default));
                    open.pop_if(|_| mark == b'}').map(&mut finish);
                }
            }
        }
    }
    open.into_iter().for_each(finish);
    parts.sort_by_key(|part| part.offsets[0]);
    parts
}

/// The text up to the closing quote, or to the end of the line.
fn string(after_quote: &str) -> &str {
    let mut escaped = false;
    let ends = |byte: u8| {
        let ends = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    };
    &after_quote[..after_quote
        .bytes()
        .position(ends)
        .unwrap_or(after_quote.len())]
}

fn decode(text: &str, raw: &str) -> Decoded {
    let mut decoded = Decoded {
        text: String::new(),
        offsets: Vec::new(),
    };
    let mut rest = raw;
    while let Some(first) = rest.chars().next() {
        // `\n`, `\u00e9`, or a surrogate pair. What is no escape stands for itself.
        let escape = |length: usize| {
            let json = format!("\"{}\"", rest.get(..length)?);
            Some((serde_json::from_str::<char>(&json).ok()?, length))
        };
        let escaped = (first == '\\')
            .then(|| [2, 6, 12].into_iter().find_map(escape))
            .flatten();
        let (c, length) = escaped.unwrap_or((first, first.len_utf8()));
        decoded.text.push(c);
        decoded
            .offsets
            .resize(decoded.text.len(), Span::of(text, rest).start);
        rest = &rest[length..];
    }
    decoded.offsets.push(Span::of(text, raw).end);
    decoded
}
