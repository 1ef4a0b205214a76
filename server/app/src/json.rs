//! JSON text: writing our own, and mending that from JavaScript, whose strings may hold half of a
//! character.

use std::borrow::Cow;

use serde::Serialize;

/// serde fails only on a map whose keys are not strings, or where a type's own code does.
const ALWAYS_SERIALIZES: &str = "our output is structs of strings, numbers and lists";

/// The bytes of an escape such as `\u00e9`.
const ESCAPE_LENGTH: usize = 6;

/// `value` on one line.
pub fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect(ALWAYS_SERIALIZES)
}

/// `value` with a line for each key.
pub fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect(ALWAYS_SERIALIZES)
}

/// `bytes` with U+FFFD for what is no character, so that serde takes the rest.
pub fn mended(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(json) if !json.contains("\\ud") && !json.contains("\\uD") => json.into(),
        _ => without_lone_surrogates(&String::from_utf8_lossy(bytes)).into(),
    }
}

/// Positions stay right, since U+FFFD is as wide in UTF-16 as the half that it replaces.
fn without_lone_surrogates(json: &str) -> String {
    let mut mended = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(backslash) = rest.find('\\') {
        mended += &rest[..backslash];
        rest = &rest[backslash..];

        let first = escaped_unit(rest);
        let second = rest.get(ESCAPE_LENGTH..).and_then(escaped_unit);
        let length = match (first, second) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => 2 * ESCAPE_LENGTH,
            (Some(0xd800..=0xdfff), _) => {
                mended += "\\ufffd";
                rest = &rest[ESCAPE_LENGTH..];
                continue;
            }
            // The next character goes with the backslash, so that `\\` starts no second escape.
            _ => rest.ceil_char_boundary(2),
        };
        mended += &rest[..length];
        rest = &rest[length..];
    }
    mended + rest
}

/// The UTF-16 unit of the `\uXXXX` that `text` starts with.
fn escaped_unit(text: &str) -> Option<u16> {
    let digits = text.strip_prefix("\\u")?.get(..4)?;
    u16::from_str_radix(digits, 16).ok()
}
