//! How the keys that are read back from a message differ from those that it was written from.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::error::Unwritable;
use crate::dialect::Keys;

/// A plain value, with a path such as `body.OUT[1]`.
type Leaf<'a> = (String, &'a Value);

/// The path of the first value that would change, and how.
pub fn difference(wanted: &Keys, read: &Keys) -> Option<(String, Unwritable)> {
    if wanted == read {
        return None;
    }
    let wanted = leaves(wanted);
    let read = leaves(read);
    let added = first_absent(&read, &wanted);
    // A value that was cut short is the cause of those that went missing after it.
    if let Some((path, value)) = first_changed(&wanted, &read) {
        let read_back = value.to_string();
        return Some((path, Unwritable::Changed { read_back, added }));
    }
    if let Some(path) = first_absent(&wanted, &read) {
        return Some((path, Unwritable::Lost { added }));
    }
    Some((added?, Unwritable::Added))
}

/// The first path among `leaves` that `others` lack.
fn first_absent(leaves: &[Leaf], others: &[Leaf]) -> Option<String> {
    let known: FxHashSet<&String> = others.iter().map(|(path, _)| path).collect();
    let (path, _) = leaves.iter().find(|(path, _)| !known.contains(path))?;
    Some(path.clone())
}

/// The first wanted path that is read with another value, and that value.
fn first_changed<'a>(wanted: &[Leaf], read: &[Leaf<'a>]) -> Option<Leaf<'a>> {
    let read: FxHashMap<&String, &Value> =
        read.iter().map(|(path, value)| (path, *value)).collect();
    for (path, value) in wanted {
        if let Some(&other) = read.get(path)
            && other != *value
        {
            return Some((path.clone(), other));
        }
    }
    None
}

pub fn leaves(keys: &Keys) -> Vec<Leaf<'_>> {
    let mut leaves = Vec::new();
    for (key, value) in keys {
        collect_leaves(key.clone(), value, &mut leaves);
    }
    leaves
}

fn collect_leaves<'a>(path: String, value: &'a Value, leaves: &mut Vec<Leaf<'a>>) {
    match value {
        Value::Object(keys) => {
            for (key, value) in keys {
                collect_leaves(format!("{path}.{key}"), value, leaves);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                collect_leaves(format!("{path}[{index}]"), item, leaves);
            }
        }
        _ => leaves.push((path, value)),
    }
}
