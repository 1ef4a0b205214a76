//! One message as a JSON object, and back. Text is written only if it reads back as what was asked for.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Reader;
use crate::base::text::quoted;
use crate::dialect::record::Record;
use crate::dialect::{agentspeak::AgentSpeakRecord, liacl::LiaclRecord, talc::TalcRecord};
use crate::document::Document;
use crate::schema::Dialect;

/// The keys that every dialect's object may have.
#[derive(Deserialize)]
pub struct Envelope {
    pub dialect: Option<Dialect>,
    source: Option<String>,
}

impl Envelope {
    pub fn parse(object: &str) -> Result<Self, String> {
        serde_json::from_str(object).map_err(|error| explained(&error))
    }
}

/// The caller knows where the object stands in its file, and the error does not.
fn explained(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text
        .rsplit_once(" at line ")
        .map_or(text.as_str(), |(cause, _)| cause);
    let cause = cause.replacen("unknown field", "unknown key", 1).replacen(
        "unknown variant",
        "unknown value",
        1,
    );
    let cause = &cause[..cause.floor_char_boundary(400)];
    if error.is_data() {
        cause.into()
    } else {
        format!("this is not valid JSON: {cause}")
    }
}

impl Reader {
    pub fn to_json(&self, dialect: Dialect, source: &str) -> Value {
        match dialect {
            Dialect::Liacl => self.object::<LiaclRecord>(dialect, source),
            Dialect::AgentSpeak => self.object::<AgentSpeakRecord>(dialect, source),
            Dialect::Talc => self.object::<TalcRecord>(dialect, source),
        }
    }

    /// A document that holds the message which `object` describes, and nothing else.
    pub(super) fn message_from(
        &self,
        dialect: Dialect,
        object: &str,
        envelope: Envelope,
    ) -> Result<Document, String> {
        match dialect {
            Dialect::Liacl => self.written::<LiaclRecord>(dialect, object, envelope),
            Dialect::AgentSpeak => self.written::<AgentSpeakRecord>(dialect, object, envelope),
            Dialect::Talc => self.written::<TalcRecord>(dialect, object, envelope),
        }
    }

    fn object<R: Record>(&self, dialect: Dialect, source: &str) -> Value {
        let standard = self.standard(dialect, source);
        let record = R::read(&standard, &self.scope);
        let mut object = Map::from_iter([("dialect".into(), dialect.id().into())]);
        object.extend(keys(&record));
        let derived = R::derived(&standard, &self.scope);
        object.extend((!derived.is_empty()).then(|| ("derived".into(), derived.into())));
        object.extend((record.write() != source).then(|| ("source".into(), source.into())));
        object.into()
    }

    fn written<R: Record>(
        &self,
        dialect: Dialect,
        object: &str,
        envelope: Envelope,
    ) -> Result<Document, String> {
        let record = serde_json::from_str::<R>(object)
            .map_err(|error| explained(&error))?
            .settled();
        let wanted = keys(&record);
        let read = |text: &str| keys(&R::read(text, &self.scope));
        // Once a key has been changed, `source` is out of date.
        let current = envelope
            .source
            .filter(|source| read(&self.standard(dialect, source)) == wanted);
        if let Some(document) = current.and_then(|source| self.only_message(dialect, source)) {
            return Ok(document);
        }
        let refusal = |cause: &str| format!("cannot be written in {}: {cause}", dialect.name());
        let text = record.write();
        if let Some(cause) = unwritable(&text) {
            let culprit = leaves(&wanted)
                .into_iter()
                .find(|(_, value)| value.as_str().and_then(unwritable).is_some());
            return Err(format!(
                "{} {}",
                culprit.map_or("a key".into(), |(path, _)| quoted(&path)),
                refusal(cause)
            ));
        }
        if let Some((path, cause)) = difference(&wanted, &read(&text)) {
            return Err(format!("{} {}", quoted(&path), refusal(&cause)));
        }
        self.only_message(dialect, text).ok_or_else(|| {
            format!(
                "this object {}",
                refusal("its text would not be read as exactly one message")
            )
        })
    }
}

fn unwritable(text: &str) -> Option<&'static str> {
    let causes = [
        (
            '\r',
            "a carriage return would end the line; use `\\n` alone",
        ),
        ('\0', "text cannot hold NUL"),
    ];
    causes
        .into_iter()
        .find(|(c, _)| text.contains(*c))
        .map(|(_, cause)| cause)
}

/// A record without the keys that say nothing.
fn keys(record: &impl Record) -> Map<String, Value> {
    fn prune(object: &mut Map<String, Value>) {
        object.retain(|key, value| match value {
            Value::Null => false,
            Value::Object(fields) => !fields.is_empty(),
            Value::Array(items) => {
                items
                    .iter_mut()
                    .filter_map(Value::as_object_mut)
                    .for_each(prune);
                !items.is_empty() || key == "results"
            }
            _ => true,
        });
    }
    let Value::Object(mut object) = json!(record) else {
        return Map::new();
    };
    prune(&mut object);
    object
}

/// Every plain value, with a path such as `body.OUT[1]`.
fn leaves(object: &Map<String, Value>) -> Vec<(String, &Value)> {
    fn under(path: String, value: &Value) -> Vec<(String, &Value)> {
        match value {
            Value::Object(object) => object
                .iter()
                .flat_map(|(key, value)| under(format!("{path}.{key}"), value))
                .collect(),
            Value::Array(items) if !items.is_empty() => items
                .iter()
                .enumerate()
                .flat_map(|(index, item)| under(format!("{path}[{index}]"), item))
                .collect(),
            _ => vec![(path, value)],
        }
    }
    object
        .iter()
        .flat_map(|(key, value)| under(key.clone(), value))
        .collect()
}

/// The first value that would change, and how.
fn difference(wanted: &Map<String, Value>, read: &Map<String, Value>) -> Option<(String, String)> {
    if wanted == read {
        return None;
    }
    let (wanted, read) = (leaves(wanted), leaves(read));
    let found: rustc_hash::FxHashMap<&str, &Value> = read
        .iter()
        .map(|(path, value)| (path.as_str(), *value))
        .collect();
    let asked: rustc_hash::FxHashSet<&str> = wanted.iter().map(|(path, _)| path.as_str()).collect();
    let added = read
        .iter()
        .find(|(path, _)| !asked.contains(path.as_str()))
        .map(|(path, _)| path);
    // A value that was cut short is the cause of those that went missing after it.
    let changed = wanted.iter().find_map(|(path, value)| {
        let other = found.get(path.as_str()).filter(|other| *other != value)?;
        Some((
            path,
            format!("it would be read back as {}", quoted(&other.to_string())),
        ))
    });
    let missing = || {
        wanted
            .iter()
            .find(|(path, _)| !found.contains_key(path.as_str()))
    };
    let Some((path, cause)) =
        changed.or_else(|| Some((&missing()?.0, "it would not be read back".into())))
    else {
        return Some((
            added?.clone(),
            "it is not given, but would be read from another value".into(),
        ));
    };
    let addition = added.map(|added| format!(", and {} would appear", quoted(added)));
    Some((path.clone(), cause + &addition.unwrap_or_default()))
}
