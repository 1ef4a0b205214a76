//! The codes that a set of files declares and uses, which `codes` and `card` both start from.

use std::sync::{Mutex, PoisonError};

use liacl_core::base::locked;
use liacl_core::document::Document;
use liacl_core::workspace::IndexedFile;
use liacl_core::workspace::card::Inventory;

use super::discover;
use super::options::Inputs;
use super::session::Session;
use super::source::Source;

pub fn of(inputs: &Inputs, session: &Session) -> Inventory {
    let inventory = Mutex::new(Inventory::default());
    session.each(&discover::texts(inputs, session), |source| {
        let Some(loaded) = session.load_with_codes(source)? else {
            return Ok(None);
        };
        let document = as_prompt_if_any(loaded.document, source, session);
        let summary = session.workspace.summary(&document);
        locked(&inventory).add_files([IndexedFile {
            summary: &summary,
            context: &document.context,
        }]);
        Ok(Some(()))
    });
    inventory
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
}

/// Only a prompt's prose holds codes, and it may be a link that makes the file a prompt.
fn as_prompt_if_any(document: Document, source: &Source, session: &Session) -> Document {
    let counts_prose = |it: &Document| it.is_prompt && !it.is_presumed_prompt;
    if counts_prose(&document) {
        return document;
    }
    for link in &source.links {
        let linked = session.parse_as(link, &document);
        if counts_prose(&linked) {
            return linked;
        }
    }
    document
}
