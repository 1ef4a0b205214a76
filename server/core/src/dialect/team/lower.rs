//! A message as facts.

use super::tree::{Item, Tree, without_bullet};
use crate::dialect::Lowering;
use crate::dialect::facts::Usage;
use crate::dialect::field_value::Values;
use crate::schema::Kind;

pub fn message(tree: &Tree, out: &mut Lowering) {
    let text = out.text;
    for item in &tree.items {
        if let Item::Marker(position, range) = item {
            let marker = &tree.part(*position).entry;
            out.occurrence(range.slice(text), Kind::Marker, Some(marker), Usage::Closed);
        }
    }
    let mut values = Values::default();
    for (field, part, reading) in tree.readings(text) {
        let key = field.key.slice(text);
        out.occurrence(key, Kind::Field, Some(&part.entry), Usage::Mention);
        values.lower(&reading, part, out);
    }
    for field in tree.fields() {
        let is_closed = field.position.is_some_and(|it| tree.part(it).is_closed());
        // A fence in a value holds code, in which nothing is filler.
        let words = field.lines().map(|line| without_bullet(line.slice(text)));
        for line in words.take_while(|line| !is_closed && !line.starts_with(['`', '~'])) {
            out.free_text.push(out.span(line));
        }
    }
}
