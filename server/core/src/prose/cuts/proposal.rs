//! Remembers what the guards let go in each block, since a keystroke changes only one.

use std::sync::LazyLock;

use super::cut::Cut;
use super::search::Search;
use crate::base::Cancelled;
use crate::base::markdown::Block;
use crate::base::text::{Memo, Span};
use crate::prose::guards::prescribed::WordingStatus;
use crate::prose::segment::ProseBlock;

/// These two bound the memory that proposals take.
const MAX_BLOCKS: usize = 2000;
const MAX_BLOCK_BYTES: usize = 4096;

/// The cuts in one block, before their savings are counted.
#[derive(Clone, Default)]
pub struct Proposal {
    pub cuts: Vec<Cut>,
    pub removes_block: bool,
}

/// A block is known by its text with that of its two neighbours, their layout, its section's title,
/// its `status` and the team's changes to the lexicon.
pub fn remembered(
    search: &Search,
    block: &ProseBlock,
    status: WordingStatus,
    propose: impl FnOnce() -> Result<Proposal, Cancelled>,
) -> Result<Proposal, Cancelled> {
    static KNOWN: LazyLock<Memo<Proposal, MAX_BLOCKS>> = LazyLock::new(Memo::default);
    let text = search.text();
    let title = block.heading.map(|heading| heading.title.slice(text));
    let size = block.span.len() + title.map_or(0, str::len);
    if search.is_thorough() || size > MAX_BLOCK_BYTES {
        return propose();
    }

    let start = block.above.map_or(0, |above| above.span.start);
    let end = block.below.map_or(text.len(), |below| below.span.end);
    let layout = |part: &Block| {
        let kind = std::mem::discriminant(&part.kind);
        (part.span.start - start, part.span.len(), kind, part.nested)
    };
    let parts: Vec<_> = block.parts.iter().map(layout).collect();
    let neighbours = [block.above.map(layout), block.below.map(layout)];
    let lexicon = &search.document.settings().filler;
    let circumstances = (
        parts,
        neighbours,
        title,
        status as u8,
        &lexicon.add,
        &lexicon.allow,
    );

    let from_start = || Ok(propose()?.moved(|offset| offset - start));
    let proposal = KNOWN.try_get(
        Span::new(start, end).slice(text),
        &circumstances,
        from_start,
    )?;
    Ok(proposal.moved(|offset| offset + start))
}

impl Proposal {
    fn moved(mut self, new_offset: impl Fn(usize) -> usize) -> Self {
        let moved = |span: Span| Span::new(new_offset(span.start), new_offset(span.end));
        for cut in &mut self.cuts {
            cut.span = moved(cut.span);
            if let Some(edit) = &mut cut.edit {
                edit.span = moved(edit.span);
            }
        }
        self
    }
}
