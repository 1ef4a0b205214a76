//! Between a message and the keys of its JSON object.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{MessageView, Spelling};
use crate::schema::Dialect;

pub type Keys = Map<String, Value>;

/// The keys of one message. Those that say nothing are not serialized.
/// Writing checks nothing: the caller reads the text back and compares.
pub trait Record: Serialize + DeserializeOwned {
    fn read(view: MessageView, spelling: &Spelling) -> Self;

    fn write(&self) -> String;

    /// What a reader would otherwise have to parse out of the values.
    fn derived(_view: MessageView, _spelling: &Spelling) -> Derived {
        Derived::default()
    }

    /// Itself as `read` would give it, where JSON has two ways to say one thing.
    fn normalized(self) -> Self {
        self
    }
}

/// Lists by name, in the order of first use. A dialect has few such names.
#[derive(Default)]
pub struct Derived(Vec<(&'static str, Vec<Value>)>);

impl Derived {
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(known, _)| *known == name)
    }

    pub fn extend(&mut self, name: &'static str, values: impl IntoIterator<Item = Value>) {
        match self.0.iter_mut().find(|(known, _)| *known == name) {
            Some((_, list)) => list.extend(values),
            None => self.0.push((name, values.into_iter().collect())),
        }
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Derived {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, list)| (name, list)))
    }
}

#[derive(Serialize)]
struct MessageObject<'a, R> {
    dialect: Dialect,
    #[serde(flatten)]
    record: R,
    #[serde(skip_serializing_if = "Derived::is_empty")]
    derived: Derived,
    /// The message as it was written, if the keys alone would not give it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
}

/// A record's keys, and the message that is written from them.
pub struct KeysAndText {
    pub keys: Keys,
    pub text: String,
}

/// What can be done with a dialect's `Record`, for callers that do not know its type.
pub struct JsonForm {
    /// One line of JSON, from a message and its standalone text.
    pub line: fn(MessageView, &str) -> String,
    pub keys: fn(MessageView, &Spelling) -> Keys,
    pub from_object: fn(&str) -> serde_json::Result<KeysAndText>,
}

impl JsonForm {
    pub(super) fn of<R: Record>() -> Self {
        Self {
            line: line::<R>,
            keys: |view, spelling| keys(&R::read(view, spelling)),
            from_object: from_object::<R>,
        }
    }
}

fn line<R: Record>(view: MessageView, source: &str) -> String {
    let spelling = Spelling::standard(view);
    let record = R::read(view, &spelling);
    let object = MessageObject {
        dialect: view.message.dialect,
        source: (record.write() != source).then_some(source),
        derived: R::derived(view, &spelling),
        record,
    };
    serde_json::to_string(&object).expect("every key is a string")
}

fn from_object<R: Record>(object: &str) -> serde_json::Result<KeysAndText> {
    let record = serde_json::from_str::<R>(object)?.normalized();
    Ok(KeysAndText {
        keys: keys(&record),
        text: record.write(),
    })
}

fn keys(record: &impl Record) -> Keys {
    match serde_json::to_value(record) {
        Ok(Value::Object(keys)) => keys,
        _ => Keys::new(),
    }
}
