//! Between a message and the keys of its JSON object.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::schema::Scope;

pub type Keys = Map<String, Value>;

/// The keys of one message. Writing checks nothing: the caller reads the text back and compares.
pub trait Record: Serialize + DeserializeOwned {
    /// The keys for which an empty list says something. Other empty lists are left out.
    const KEPT_WHEN_EMPTY: &[&str] = &[];

    fn read(source: &str, scope: &Scope) -> Self;

    fn write(&self) -> String;

    /// What a reader would otherwise have to parse out of the values.
    fn derived(_source: &str, _scope: &Scope) -> Keys {
        Keys::new()
    }

    /// Itself as `read` would give it, where JSON has two ways to say one thing.
    fn normalized(self) -> Self {
        self
    }
}

/// A record's keys, and the message that is written from them.
pub struct KeysAndText {
    pub keys: Keys,
    pub text: String,
}

/// What can be done with a dialect's `Record`, for callers that do not know its type.
pub struct JsonForm {
    /// The keys of a message.
    pub keys: fn(&str, &Scope) -> Keys,
    /// See `Record::derived`.
    pub derived: fn(&str, &Scope) -> Keys,
    pub from_message: fn(&str, &Scope) -> KeysAndText,
    pub from_object: fn(&str) -> serde_json::Result<KeysAndText>,
}

impl JsonForm {
    pub(super) fn of<R: Record>() -> Self {
        Self {
            keys: |source, scope| keys(&R::read(source, scope)),
            derived: R::derived,
            from_message: |source, scope| keys_and_text(R::read(source, scope)),
            from_object: |object| {
                Ok(keys_and_text(
                    serde_json::from_str::<R>(object)?.normalized(),
                ))
            },
        }
    }
}

fn keys_and_text(record: impl Record) -> KeysAndText {
    KeysAndText {
        keys: keys(&record),
        text: record.write(),
    }
}

/// A record without the keys that say nothing.
fn keys<R: Record>(record: &R) -> Keys {
    let Ok(Value::Object(mut keys)) = serde_json::to_value(record) else {
        return Keys::new();
    };
    drop_empty(&mut keys, R::KEPT_WHEN_EMPTY);
    keys
}

fn drop_empty(keys: &mut Keys, kept: &[&str]) {
    keys.retain(|key, value| match value {
        Value::Null => false,
        Value::Object(fields) => !fields.is_empty(),
        Value::Array(items) => !items.is_empty() || kept.contains(&key.as_str()),
        _ => true,
    });
    for item in keys.values_mut().filter_map(Value::as_array_mut).flatten() {
        if let Value::Object(inner) = item {
            drop_empty(inner, kept);
        }
    }
}
