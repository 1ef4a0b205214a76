use crate::card::{self, Inventory};
use crate::document::Document;
use crate::project::Project;
use crate::vocabulary::Kind;

/// What two rules need to know about a document's whole project. The server gathers it in the background.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    pub unused: Vec<(Kind, String)>,
    /// The cards that are current, the default one first.
    pub cards: Vec<String>,
}

impl Survey {
    /// Whether gathering it reads other files.
    pub fn is_needed(document: &Document) -> bool {
        document.is_protocol || !document.cards.is_empty()
    }

    pub fn of(project: &Project, document: &Document) -> Self {
        Self { unused: project.unused_codes(document), cards: cards(project, document) }
    }
}

pub(super) fn cards(project: &Project, document: &Document) -> Vec<String> {
    if document.cards.is_empty() { Vec::new() } else { card::variants(&Inventory::around(project, document)) }
}
