//! The keys of a message, for the rules about its form and for hovers.

use std::sync::Arc;

use super::tree::{Part, Tree};
use crate::base::text::distance;
use crate::dialect::MessageView;
use crate::dialect::facts::{Field, Fields, Occurrence};
use crate::schema::{Dialect, Entry, Kind, Vocabulary};

pub fn known_key(key: &str) -> Option<&'static Arc<Entry>> {
    Vocabulary::of(Dialect::Talc).codes.exact(Kind::Field, key)
}

pub fn of(view: MessageView<'_>) -> Fields<'_> {
    let tree: &Tree = view.tree();
    let head = view.message.head();
    let mut fields = Fields {
        anchor: head,
        has_form: true,
        insert_at: Some((head.end, head.end)),
        given: Vec::with_capacity(tree.parts.len()),
        ..Fields::default()
    };
    let mut after_action = false;
    for part in &tree.parts {
        let Some(field) = part.field() else {
            // The part that cannot be read may be the type.
            let is_keyless = matches!(part, Part::Keyless(_));
            fields.excerpt |= !is_keyless || view.slice(part.range()).starts_with('T');
            continue;
        };
        let key = view.slice(field.key);
        let Some(known) = known_key(key) else {
            let means_type = distance(key, "T") == 0 || distance(key, "type") == 0;
            fields.excerpt |= means_type && !after_action;
            continue;
        };
        after_action |= key == "A";
        fields.given.push(Field {
            key: view.in_document(field.key.span()),
            name: key.into(),
            empty: field.value.is_empty(),
            value: None,
            single: known.header,
            branch: 0,
        });
    }
    fields
}

/// The version, the known keys, and the `V` of each result.
pub fn codes(view: MessageView) -> Vec<Occurrence> {
    let tree: &Tree = view.tree();
    let version = tree.version.filter(|word| view.slice(*word) == "T1");
    let mut codes = Vec::from_iter(version.and_then(|word| view.builtin(word, Kind::Keyword)));
    for part in &tree.parts {
        codes.extend(
            part.field()
                .and_then(|field| view.builtin(field.key, Kind::Field)),
        );
        if let Part::Results(results) = part {
            let labels = results.items.iter().filter_map(|item| item.label);
            codes.extend(labels.filter_map(|label| view.builtin(label, Kind::Label)));
        }
    }
    codes
}
