//! The cuts in one prose block.

use super::cut::Cut;
use super::pleasantry::is_all_pleasantry;
use super::proposal::{self, Proposal};
use super::search::Search;
use super::{delete, markup, phrase, shorthand, small_talk, table, wraps};
use crate::base::Cancelled;
use crate::base::markdown::BlockKind;
use crate::base::text::{self, Edit, Span};
use crate::prose::guards::prescribed::{self, WordingStatus};
use crate::prose::guards::small_talk::may_hold_small_talk;
use crate::prose::guards::{addressee, structure};
use crate::prose::lexicon::{Class, Hit, Level};
use crate::prose::segment::{Inline, Paragraph, Passage, ProseBlock};
use crate::schema::Dialect;

/// `status` reads the section, so it is asked only about a block that may have something to cut.
pub fn cuts(
    search: &Search,
    block: &ProseBlock,
    status: impl FnOnce() -> WordingStatus,
) -> Result<Vec<Cut>, Cancelled> {
    let text = search.text();
    if let Some(rule) = markup::rule(text, block) {
        let is_short = rule.span.slice(text).chars().count() == markup::RULE_LENGTH;
        let is_wanted = search.is_thorough() || !is_short;
        if !is_wanted || status() == WordingStatus::Prescribed || search.legend()?.rules {
            return Ok(Vec::new());
        }
        return search.worthwhile(vec![rule]);
    }
    let may_have_cuts = |span: Span| {
        search.has_hinted_hits(span)
            || markup::may_be_padded(span.slice(text))
            || may_hold_small_talk(span.slice(text))
    };
    if !search.is_thorough() && !block.prose_spans().any(may_have_cuts) {
        return Ok(Vec::new());
    }
    let status = status();
    if status == WordingStatus::Prescribed {
        return Ok(Vec::new());
    }
    let proposal = proposal::remembered(search, block, status, || propose(search, block, status))?;
    let cuts = search.worthwhile(proposal.cuts)?;
    if !proposal.removes_block && !keep_structure(text, block.span, &cuts) {
        return Ok(Vec::new());
    }
    Ok(cuts)
}

/// It may read only what `proposal::remembered` knows a block by.
fn propose(
    search: &Search,
    block: &ProseBlock,
    status: WordingStatus,
) -> Result<Proposal, Cancelled> {
    let text = search.text();
    let mut hits: Vec<Hit> = block
        .prose_spans()
        .flat_map(|span| search.prose_hits(span))
        .collect();
    hits.sort_by_key(|hit| hit.span);
    let inline = Inline::parse(text, block, prescribed::is_lead_in);
    let mut cuts = padding(search, block, &inline.tables);
    let mut removes_block = false;
    for paragraph in &inline.paragraphs {
        search.cancel.check()?;
        let mut passage = paragraph.passage(text, &search.document.settings().filler.allow);
        let hits = hits_in(passage.span, &hits);
        // Where only spaces can go, the sentences need not be read.
        if search.is_thorough() || !hits.is_empty() || may_hold_small_talk(passage.written()) {
            for wording in prescribed::within(text, passage.span) {
                passage.protected.protect(wording);
            }
        }
        let mut phrases = phrase::cuts(&passage, hits);
        mark_guesses(&passage, block, status, &mut phrases);
        if is_all_pleasantry(&passage, &phrases) {
            if let Some(cut) = whole_block(&passage, block, &phrases) {
                return Ok(Proposal {
                    cuts: vec![cut],
                    removes_block: true,
                });
            }
            phrases.clear();
        }
        phrases.retain(|cut| cut.edit.is_some());
        phrases.extend(markup::trailing_spaces(&passage, &paragraph.markup.wraps));
        if search.is_thorough() {
            phrases.extend(terse_cuts(search, paragraph, &passage)?);
        }
        let talk = small_talk_cuts(search, &passage, block, status, &phrases);
        removes_block |= talk.iter().any(|cut| cut.span == passage.span);
        cuts.extend(small_talk::with_others(search, talk, phrases));
    }
    Ok(Proposal {
        cuts,
        removes_block,
    })
}

/// Small talk gets no guesses: where it may be what somebody is to say, it is left alone.
fn small_talk_cuts(
    search: &Search,
    passage: &Passage,
    block: &ProseBlock,
    status: WordingStatus,
    others: &[Cut],
) -> Vec<Cut> {
    if status != WordingStatus::Free {
        return Vec::new();
    }
    let place = small_talk::Place {
        may_go: &|span| !addressee::is_in_doubt(passage, block, span, Class::SmallTalk),
        delete_passage: &|| delete_passage(passage, block),
    };
    small_talk::cuts(search, passage, &place, others)
}

/// A paragraph can go only if it is a block of its own.
fn delete_passage(passage: &Passage, block: &ProseBlock) -> Option<Edit> {
    if block.span.trim(passage.text) != passage.span {
        return None;
    }
    delete::block(passage.text, block)
}

/// The spare spaces in tables and after a heading.
fn padding(search: &Search, block: &ProseBlock, tables: &[Span]) -> Vec<Cut> {
    let text = search.text();
    let mut cuts = Vec::new();
    for &span in tables {
        if let Some(cut) = table::padding(text, span)
            && (search.is_thorough() || cut.level == Level::Safe)
        {
            cuts.push(cut);
        }
    }
    let first = &block.parts[0];
    if first.kind == BlockKind::Heading
        && let Some(cut) = markup::trailing_space(text, first.span.trim(text).end)
    {
        cuts.push(cut);
    }
    cuts
}

fn hits_in<'a>(span: Span, hits: &[Hit<'a>]) -> Vec<Hit<'a>> {
    let first = hits.partition_point(|hit| hit.span.start < span.start);
    let end = hits.partition_point(|hit| hit.span.start < span.end);
    let mut inside = hits[first..end].to_vec();
    inside.retain(|hit| hit.span.end <= span.end);
    inside
}

/// Makes a guess of each cut that may change what somebody is to say.
fn mark_guesses(passage: &Passage, block: &ProseBlock, status: WordingStatus, cuts: &mut [Cut]) {
    let is_courteous = |cut: &Cut| cut.class == Class::Courtesy || cut.class.is_pleasantry();
    let may_be_wording = status == WordingStatus::NearWording && cuts.iter().any(is_courteous);
    for cut in cuts {
        if may_be_wording
            || (is_courteous(cut) && addressee::is_in_doubt(passage, block, cut.span, cut.class))
        {
            cut.is_guess = true;
        }
    }
}

/// One cut for a block that is nothing but `pleasantries`.
fn whole_block(passage: &Passage, block: &ProseBlock, pleasantries: &[Cut]) -> Option<Cut> {
    let first = pleasantries.first()?;
    Some(Cut {
        edit: Some(delete_passage(passage, block)?),
        is_guess: pleasantries.iter().any(|cut| cut.is_guess),
        ..*first
    })
}

/// The cuts that are no phrase, and too many for hints.
fn terse_cuts(
    search: &Search,
    paragraph: &Paragraph,
    passage: &Passage,
) -> Result<Vec<Cut>, Cancelled> {
    let legend = search.legend()?;
    let mut cuts = shorthand::cuts(passage);
    cuts.extend(wraps::cuts(passage, &paragraph.markup.wraps));
    if !legend.bold {
        let bold = paragraph.markup.bold.iter();
        cuts.extend(bold.filter_map(|&span| markup::bold(passage, span)));
    }
    if !legend.emoji
        && let Some(cut) = markup::decoration(passage)
    {
        cuts.push(cut);
    }
    if search.options.snippet {
        cuts.extend(search.code_cuts(passage, Dialect::Liacl));
    }
    Ok(cuts)
}

fn keep_structure(text: &str, block: Span, cuts: &[Cut]) -> bool {
    let mut edits = Vec::new();
    for edit in cuts.iter().filter_map(|cut| cut.edit.as_ref()) {
        let in_block = Span::new(edit.span.start - block.start, edit.span.end - block.start);
        edits.push(Edit::replace(in_block, &*edit.text));
    }
    let before = block.slice(text);
    edits.is_empty() || structure::is_same(before, &text::apply(before, &edits))
}
