//! Messages that travel in JSON strings. The JSON may be cut short or invalid.

use crate::base::json::{self, Token};
use crate::base::text::Span;
use crate::dialect;
use crate::schema::Dialect;

/// The `data` of an object whose type is a dialect's, such as `application/talc`.
pub struct Payload {
    pub dialect: Dialect,
    /// Without its escapes.
    pub text: String,
    /// For each byte of `text` and for its end, the offset in the document.
    pub offsets: Vec<usize>,
}

/// A quick test: the type of a payload names its dialect.
pub fn may_hold_payload(json: &str) -> bool {
    dialect::sent_in_json().any(|dialect| json.contains(dialect.id()))
}

/// The payloads in `lines`, which are slices of `text`, in document order.
pub fn payloads<'a>(text: &'a str, lines: &[&'a str]) -> Vec<Payload> {
    if !lines.iter().any(|line| may_hold_payload(line)) {
        return Vec::new();
    }
    let mut search = Search::default();
    for mut rest in lines.iter().copied() {
        while let Some((token, after)) = json::next_token(rest) {
            search.follow(token);
            rest = after;
        }
    }
    while !search.open.is_empty() {
        search.close_object();
    }
    let found = search.found.into_iter();
    let mut payloads: Vec<Payload> = found
        .map(|(dialect, data)| decode(dialect, text, data))
        .collect();
    payloads.sort_by_key(|payload| payload.offsets[0]);
    payloads
}

#[derive(Default)]
struct Search<'a> {
    /// The objects around the current token, outermost first.
    open: Vec<OpenObject<'a>>,
    /// The last string that was no value. A colon makes it a key.
    last_string: Option<&'a str>,
    /// The key whose value comes next.
    key: Option<&'a str>,
    found: Vec<(Dialect, &'a str)>,
}

#[derive(Default)]
struct OpenObject<'a> {
    dialect: Option<Dialect>,
    data: Option<&'a str>,
}

impl<'a> Search<'a> {
    fn follow(&mut self, token: Token<'a>) {
        let key = self.key.take();
        match token {
            Token::OpenBrace => self.open.push(OpenObject::default()),
            Token::CloseBrace => self.close_object(),
            Token::Colon => self.key = self.last_string.take(),
            Token::Comma => {}
            Token::String(content) | Token::CutOffString(content) => self.string(key, content),
        }
    }

    fn string(&mut self, key: Option<&str>, content: &'a str) {
        match (key, self.open.last_mut()) {
            (Some("data"), Some(object)) => object.data = Some(content),
            (Some(_), Some(object)) => object.dialect = object.dialect.or(dialect_of_type(content)),
            _ => self.last_string = Some(content),
        }
    }

    fn close_object(&mut self) {
        if let Some(object) = self.open.pop()
            && let (Some(dialect), Some(data)) = (object.dialect, object.data)
        {
            self.found.push((dialect, data));
        }
    }
}

fn dialect_of_type(media_type: &str) -> Option<Dialect> {
    let rest = media_type.strip_prefix("application")?;
    let id = rest.strip_prefix('/').or(rest.strip_prefix("\\/"))?;
    dialect::sent_in_json().find(|dialect| dialect.id() == id)
}

fn decode(dialect: Dialect, text: &str, data: &str) -> Payload {
    let mut decoded = String::new();
    let mut offsets = Vec::new();
    let mut rest = data;
    while let Some((c, length)) = json::first_char(rest) {
        decoded.push(c);
        offsets.resize(decoded.len(), Span::of(text, rest).start);
        rest = &rest[length..];
    }
    offsets.push(Span::of(text, data).end);
    Payload {
        dialect,
        text: decoded,
        offsets,
    }
}
