//! Objects that the first release stored for dressed messages. It took dress for text, as in
//! `"from":"INF,"`, so their keys no longer read back.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::difference::leaves;
use super::translator::Translator;
use crate::dialect::dress::COLONS;
use crate::dialect::facts::RewriteReason;
use crate::dialect::{KeysAndText, language};
use crate::document::Document;
use crate::schema::Dialect;

/// Each of them is searched for in the message.
const MAX_DRESSED_VALUES: usize = 64;

impl Translator {
    /// The dressed message that `stored` was made from, unless a key has been changed since.
    /// With no `source`, the keys gave that message back as it was written.
    pub(super) fn dressed_original(
        &self,
        dialect: Dialect,
        stored: &KeysAndText,
        source: Option<&str>,
    ) -> Option<Document> {
        let original = self.read(dialect, source.unwrap_or(&stored.text).into());
        let [message] = original.facts.messages.as_slice() else {
            return None;
        };
        let mut rewrites = original.facts.rewrites.iter();
        if !rewrites.any(|rewrite| matches!(rewrite.reason, Some(RewriteReason::Dress))) {
            return None;
        }
        let view = original.view(message);
        let undressed = (language(dialect).json().from_object)(&view.json()).ok()?;

        let paths = |keys| leaves(keys).into_iter().map(|(path, _)| path);
        // A later line of a value must not become a field, unless the message was written so.
        let may_add_field = source.is_none()
            && stored.text.contains('\n')
            && !paths(&stored.keys).eq(paths(&undressed.keys));
        let alone = self.read(dialect, view.standalone());
        let is_original = !may_add_field
            && differs_by_dress(stored, &undressed, &original.text)
            && self.is_only_message(&alone);
        is_original.then_some(alone)
    }
}

/// Whether `stored` says what `undressed` says, and has only signs of `original` besides.
fn differs_by_dress(stored: &KeysAndText, undressed: &KeysAndText, original: &str) -> bool {
    let [stored_text, undressed_text, original] =
        [&stored.text, &undressed.text, original].map(squeezed);
    // The words of a tag are in the original alone.
    let has_same_words = [&undressed_text, &original]
        .iter()
        .any(|text| letters(text).eq(letters(&stored_text)));
    let mut stored_signs = stored_text.chars();
    let has_every_sign = undressed_text
        .chars()
        .all(|sign| stored_signs.any(|other| other == sign));
    if !has_same_words || !has_every_sign {
        return false;
    }

    let bare_values: FxHashMap<_, _> = leaves(&undressed.keys).into_iter().collect();
    let mut other_values = leaves(&stored.keys);
    other_values.retain(|(path, value)| bare_values.get(path) != Some(value));
    let is_dressed = |(path, value): &(String, &Value)| {
        let text = |value: &Value| value.as_str().map(squeezed);
        let bare = bare_values.get(path).and_then(|bare| text(bare));
        text(value).is_none_or(|dressed| original.contains(&dressed) && bare != Some(dressed))
    };
    other_values.len() <= MAX_DRESSED_VALUES && other_values.iter().all(is_dressed)
}

/// Without what standard form changes: spaces, letter case and the kind of colon.
fn squeezed(text: &str) -> String {
    let kept = text.chars().filter(|c| !c.is_whitespace());
    let with_plain_colons = kept.map(|c| if COLONS.contains(&c) { ':' } else { c });
    with_plain_colons.flat_map(char::to_lowercase).collect()
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric())
}
