//! The cards that fit one document: those of the files that share a protocol with it.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Inventory, Variants};
use crate::base::Cancelled;
use crate::base::text::UnreadFile;
use crate::document::Document;
use crate::workspace::index::{Index, IndexedFile};
use crate::workspace::snapshot::Workspace;
use crate::workspace::summary::Summary;

/// An error names a file that they would be made from and that cannot be read.
pub type Cards = Result<Variants, UnreadFile>;

pub fn cards_around(document: &Document, workspace: &Workspace) -> Result<Arc<Cards>, Cancelled> {
    if let Some(protocol) = document.context.unread_protocols.first() {
        return Ok(Arc::new(Err(protocol.clone())));
    }
    let index = workspace.index_for(document, top_folder(document, workspace).as_slice())?;
    let summary = workspace.summary(document);
    if is_in_index(&summary, &index) {
        // All such documents have the same cards.
        return Ok(index.memo(|| cards_of(index.files(), &index)));
    }
    let own = IndexedFile {
        summary: &summary,
        context: &document.context,
    };
    let others = index
        .files()
        .filter(|file| file.summary.identity != summary.identity);
    Ok(Arc::new(cards_of(
        std::iter::once(own).chain(others),
        &index,
    )))
}

fn top_folder(document: &Document, workspace: &Workspace) -> Option<PathBuf> {
    let nearest = document.context.protocols.first();
    let governed =
        nearest.and_then(|protocol| workspace.governed_folder(&document.path, &protocol.identity));
    governed.or_else(|| document.context.root.as_deref().map(PathBuf::from))
}

/// It is not if it is ignored, comes from standard input, or has just had a code fixed.
fn is_in_index(summary: &Summary, index: &Index) -> bool {
    let Some(indexed) = index.summary_of(&summary.identity) else {
        return false;
    };
    indexed.path.parent() == summary.path.parent() && indexed.has_same_codes(summary)
}

fn cards_of<'a>(files: impl Iterator<Item = IndexedFile<'a>>, index: &Index) -> Cards {
    let mut inventory = Inventory::default();
    inventory.add_files(files);
    match inventory
        .unread
        .take()
        .or_else(|| index.unread_for_agents.clone())
    {
        Some(unread) => Err(unread),
        None => Ok(Variants::of(inventory)),
    }
}
