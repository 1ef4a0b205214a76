//! Steps that the lexers take many times on each line, made quick for ASCII.

/// By byte. Reading it is quicker than comparing with three ranges.
const IS_ALPHANUMERIC: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte: u8 = 0;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric();
        byte += 1;
    }
    table
};

/// What follows the ASCII letters and digits that start `text`.
pub fn after_alphanumerics(text: &str) -> &str {
    let mut bytes = text.bytes();
    let end = bytes.position(|byte| !IS_ALPHANUMERIC[usize::from(byte)]);
    &text[end.unwrap_or(text.len())..]
}

/// `str::trim`, which is slow to find that there is nothing to do.
pub fn trim(text: &str) -> &str {
    match text.as_bytes().last() {
        Some(last) if last.is_ascii_graphic() => trim_start(text),
        _ => text.trim(),
    }
}

/// The same for `str::trim_start`.
pub fn trim_start(text: &str) -> &str {
    match text.as_bytes().first() {
        Some(first) if !first.is_ascii_graphic() => text.trim_start(),
        _ => text,
    }
}
