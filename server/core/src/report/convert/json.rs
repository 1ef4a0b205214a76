//! A message from its JSON object. Text is written only if it reads back as what was asked for.

use serde::Deserialize;

use super::difference::{difference, leaves};
use super::error::{Cause, Subject, Unwritable};
use super::translator::Translator;
use crate::dialect::{Keys, KeysAndText, MessageView, Spelling, language};
use crate::document::Document;
use crate::schema::Dialect;

/// The keys that every dialect's object may have.
#[derive(Deserialize)]
pub struct Envelope {
    pub dialect: Option<Dialect>,
    source: Option<String>,
}

impl Translator {
    /// A document that holds the message which `object` describes, and nothing else.
    pub(super) fn message_from(
        &self,
        dialect: Dialect,
        object: &str,
        envelope: Envelope,
    ) -> Result<Document, Cause> {
        let form = language(dialect).json();
        let wanted = (form.from_object)(object).map_err(Cause::Json)?;
        if let Some(source) = &envelope.source {
            // Once a key has been changed, `source` is out of date.
            let read = self.read(dialect, source.clone());
            if keys(&read, Spelling::standard) == wanted.keys && self.is_only_message(&read) {
                return Ok(read);
            }
            if let Some(original) = self.dressed_original(dialect, &wanted, Some(source)) {
                return Ok(original);
            }
        }
        self.verify(dialect, &wanted).or_else(|(subject, reason)| {
            let original = self.dressed_original(dialect, &wanted, None);
            original.ok_or(Cause::Unwritable {
                dialect,
                subject,
                reason,
            })
        })
    }

    /// The text as a document, if it says what the keys say.
    fn verify(
        &self,
        dialect: Dialect,
        wanted: &KeysAndText,
    ) -> Result<Document, (Subject, Unwritable)> {
        if let Some(reason) = unwritable_character(&wanted.text) {
            return Err((holder_of_unwritable(&wanted.keys), reason));
        }
        let document = self.read(dialect, wanted.text.clone());
        if let Some((path, reason)) =
            difference(&wanted.keys, &keys(&document, Spelling::as_written))
        {
            return Err((Subject::Value(path), reason));
        }
        if !self.is_only_message(&document) {
            return Err((Subject::Object, Unwritable::NotOneMessage));
        }
        Ok(document)
    }
}

/// Those of the first message.
fn keys<'a>(document: &'a Document, spelling: fn(MessageView<'a>) -> Spelling<'a>) -> Keys {
    let Some(message) = document.facts.messages.first() else {
        return Keys::new();
    };
    let view = document.view(message);
    (language(message.dialect).json().keys)(view, &spelling(view))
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
