//! The markers and keys of a message, for the rules about its form.

use super::tree::{Item, Standing, Tree};
use crate::base::text::Span;
use crate::dialect::TextRange;
use crate::dialect::facts::{Field, Fields};

/// `extent` is the whole message, and `anchor` its first line.
pub fn of<'a>(tree: &'a Tree, text: &'a str, anchor: Span, extent: Span) -> Fields<'a> {
    let mut given = Vec::new();
    for item in &tree.items {
        match item {
            Item::Marker(position, range) => {
                given.push(present(*range, &tree.part(*position).entry.code));
            }
            Item::Field(field) if field.position.is_none() => {
                given.push(present(field.key, field.key.slice(text)));
            }
            Item::Field(_) | Item::Omission | Item::Text(_) => {}
        }
    }
    for (field, part, reading) in tree.readings(text) {
        given.push(Field {
            empty: reading.is_missing(tree.is_live()),
            value: reading.standard(),
            ..present(field.key, &part.entry.code)
        });
    }
    given.sort_by_key(|field| field.key);

    let has_omission = tree.items.iter().any(|item| matches!(item, Item::Omission));
    Fields {
        anchor,
        message_type: Some(&tree.format.name),
        format: Some(&tree.format),
        absent: Vec::new(),
        has_form: true,
        given,
        excerpt: tree.standing == Standing::Excerpt || (has_omission && !tree.is_live()),
        insert_at: Some((extent.start, end_of_body(tree, text).unwrap_or(extent.end))),
    }
}

fn present(key: TextRange, name: &str) -> Field<'_> {
    Field {
        key: key.span(),
        name: name.into(),
        empty: false,
        value: None,
        single: false,
        branch: 0,
    }
}

/// The end of the line above the closing marker, if there is one.
fn end_of_body(tree: &Tree, text: &str) -> Option<usize> {
    let [.., above, _] = &tree.items[..] else {
        return None;
    };
    let end = match above {
        Item::Marker(_, range) | Item::Text(range) if tree.is_closed() => range.end(),
        Item::Field(field) if tree.is_closed() => field.end(),
        _ => return None,
    };
    Some(end + text[end..].find(['\n', '\r'])?)
}
