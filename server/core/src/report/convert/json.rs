//! One message as a JSON object, and back. Text is written only if it reads back as what was asked for.

use serde::{Deserialize, Serialize};

use super::difference::{difference, leaves};
use super::error::{Cause, Subject, Unwritable};
use super::translator::Translator;
use crate::dialect::{Keys, KeysAndText, grammar};
use crate::document::Document;
use crate::schema::Dialect;

/// The keys that every dialect's object may have.
#[derive(Deserialize)]
pub struct Envelope {
    pub dialect: Option<Dialect>,
    source: Option<String>,
}

#[derive(Serialize)]
struct MessageObject<'a> {
    dialect: Dialect,
    #[serde(flatten)]
    keys: Keys,
    #[serde(skip_serializing_if = "Keys::is_empty")]
    derived: Keys,
    /// The message as it was written, if the keys alone would not give it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
}

impl Translator {
    /// One line of JSON.
    pub fn to_json(&self, dialect: Dialect, source: &str) -> String {
        let form = grammar(dialect).json();
        let standard = self.standard(dialect, source);
        let KeysAndText { keys, text } = (form.from_message)(&standard, &self.scope);
        let object = MessageObject {
            dialect,
            keys,
            derived: (form.derived)(&standard, &self.scope),
            source: (text != source).then_some(source),
        };
        serde_json::to_string(&object).expect("every key is a string")
    }

    /// A document that holds the message which `object` describes, and nothing else.
    pub(super) fn message_from(
        &self,
        dialect: Dialect,
        object: &str,
        envelope: Envelope,
    ) -> Result<Document, Cause> {
        let form = grammar(dialect).json();
        let wanted = (form.from_object)(object).map_err(Cause::Json)?;
        // Once a key has been changed, `source` is out of date.
        if let Some(source) = envelope.source
            && self.keys(dialect, &self.standard(dialect, &source)) == wanted.keys
            && let Some(document) = self.only_message(dialect, source)
        {
            return Ok(document);
        }
        self.verify(dialect, wanted)
            .map_err(|(subject, reason)| Cause::Unwritable {
                dialect,
                subject,
                reason,
            })
    }

    fn keys(&self, dialect: Dialect, source: &str) -> Keys {
        (grammar(dialect).json().keys)(source, &self.scope)
    }

    /// The text as a document, if it says what the keys say.
    fn verify(
        &self,
        dialect: Dialect,
        wanted: KeysAndText,
    ) -> Result<Document, (Subject, Unwritable)> {
        if let Some(reason) = unwritable_character(&wanted.text) {
            return Err((holder_of_unwritable(&wanted.keys), reason));
        }
        if let Some((path, reason)) = difference(&wanted.keys, &self.keys(dialect, &wanted.text)) {
            return Err((Subject::Value(path), reason));
        }
        self.only_message(dialect, wanted.text)
            .ok_or((Subject::Object, Unwritable::NotOneMessage))
    }
}

fn unwritable_character(text: &str) -> Option<Unwritable> {
    if text.contains('\r') {
        return Some(Unwritable::CarriageReturn);
    }
    text.contains('\0').then_some(Unwritable::Nul)
}

/// If no value holds the character, a key does.
fn holder_of_unwritable(keys: &Keys) -> Subject {
    for (path, value) in leaves(keys) {
        if value.as_str().and_then(unwritable_character).is_some() {
            return Subject::Value(path);
        }
    }
    Subject::Key
}
