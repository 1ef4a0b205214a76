use crate::document::{Document, FileKind};
use crate::schema::Kind;
use crate::workspace::card::{Inventory, Variants};
use crate::workspace::{Declared, Workspace};

/// What some rules need to know about a document's whole project. The server gathers it in the background.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    pub unused: Vec<(Kind, String)>,
    pub cards: Variants,
    pub elsewhere: Declared,
    /// The globs of a `liacl.toml` that match nothing.
    pub unmatched: Vec<String>,
}

impl Survey {
    /// Whether gathering it reads other files.
    pub fn is_needed(document: &Document) -> bool {
        Self::follows_text(document) || !document.undeclared_codes().is_empty()
    }

    /// Whether any edit of `document` may change it. Otherwise only a new undeclared code can.
    pub fn follows_text(document: &Document) -> bool {
        document.is_protocol || !document.cards.is_empty() || document.kind == FileKind::Settings
    }

    pub fn of(workspace: &Workspace, document: &Document) -> Self {
        Self {
            unused: if document.is_protocol {
                workspace.unused_codes(document)
            } else {
                Vec::new()
            },
            cards: cards(workspace, document),
            elsewhere: workspace.declared_elsewhere(document),
            unmatched: workspace.unmatched_globs(document),
        }
    }
}

/// None where a file that they would be made from cannot be read.
pub(super) fn cards(workspace: &Workspace, document: &Document) -> Variants {
    if document.cards.is_empty() {
        return Variants::default();
    }
    let inventory = Inventory::around(workspace, document);
    if inventory.gap.is_some() {
        Variants::default()
    } else {
        Variants::of(inventory)
    }
}
