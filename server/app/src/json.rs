//! JSON from JavaScript, whose strings may hold half of a character.

/// `bytes` with U+FFFD for what is no character, so that serde takes the rest.
pub fn mended(bytes: &[u8]) -> String {
    without_lone_surrogates(&String::from_utf8_lossy(bytes))
}

/// U+FFFD is as wide in UTF-16 as the half that it replaces.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::new(), json);
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        let (length, is_lone) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (12, false),
            (Some(0xd800..=0xdfff), _) => (6, true),
            _ => (escape.ceil_char_boundary(2), false),
        };
        mended.extend([
            before,
            if is_lone {
                "\\ufffd"
            } else {
                &escape[..length]
            },
        ]);
        rest = &escape[length..];
    }
    mended + rest
}
