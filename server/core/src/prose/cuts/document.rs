//! The cuts in a whole document. Each walk looks at its `Cancel` before every message and block.

use super::cut::Cut;
use super::options::Options;
use super::search::Search;
use super::{block, message};
use crate::base::{Cancel, Cancelled};
use crate::document::Document;
use crate::prose::guards::prescribed::{Section, Titles};
use crate::prose::segment::{ProseBlock, prose_blocks};

/// The cuts in messages and prose, in document order.
pub fn all(search: &Search) -> Result<Vec<Cut>, Cancelled> {
    let mut cuts = in_messages(search)?;
    cuts.extend(in_prose(search)?);
    cuts.sort_by_key(|cut| cut.span);
    Ok(cuts)
}

/// The cuts in messages, in document order.
pub fn in_messages(search: &Search) -> Result<Vec<Cut>, Cancelled> {
    let mut cuts = Vec::new();
    for message in &search.document.facts.messages {
        search.cancel.check()?;
        cuts.extend(message::cuts(search, message)?);
    }
    cuts.sort_by_key(|cut| cut.span);
    Ok(cuts)
}

/// The pleasantries in messages, also those that cannot be cut.
pub fn pleasantries(
    document: &Document,
    options: Options,
    cancel: &Cancel,
) -> Result<Vec<Cut>, Cancelled> {
    let mut cuts = Vec::new();
    for message in &document.facts.messages {
        cancel.check()?;
        cuts.extend(message::pleasantries(document, message, options));
    }
    Ok(cuts)
}

fn in_prose(search: &Search) -> Result<Vec<Cut>, Cancelled> {
    let mut cuts = Vec::new();
    let mut titles = Titles::default();
    for blocks in prose_blocks(search.document).chunk_by(ProseBlock::is_in_section_of) {
        let mut section = Section::new(search.text(), blocks, &mut titles);
        for (index, block) in blocks.iter().enumerate() {
            search.cancel.check()?;
            cuts.extend(block::cuts(search, block, || section.status(index))?);
        }
    }
    Ok(cuts)
}
