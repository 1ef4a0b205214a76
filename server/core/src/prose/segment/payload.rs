//! Labels after which come somebody's own words, which have to stay as they are.

use crate::prose::lexicon::word::bare;
use crate::prose::lexicon::words;

const MAX_LABEL_BYTES: usize = 32;

/// `line` starts with a label of one or two words, such as `User:` or `SUBJECT:`.
pub fn starts_with_payload_label(line: &str) -> bool {
    let head = &line[..line.floor_char_boundary(MAX_LABEL_BYTES)];
    let Some((label, _)) = head.split_once(':') else {
        return false;
    };
    let mut parts = label
        .split([' ', '_', '-'])
        .map(bare)
        .filter(|part| part.contains(char::is_alphabetic));
    let Some(first) = parts.next() else {
        return false;
    };
    let last = parts.next().unwrap_or(first);
    parts.next().is_none() && words().payload.has(last)
}
