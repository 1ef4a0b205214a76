//! Whether a courtesy in a prompt is meant for its reader. It may as well be what the reader is to tell others.

use super::prescribed::{first_sentence, last_sentence};
use super::wording::Sentence;
use crate::base::markdown::{Block, BlockKind};
use crate::base::text::Span;
use crate::prose::lexicon::Class;
use crate::prose::lexicon::word::{bare, is_one_of};
use crate::prose::segment::{Opening, Passage, PassageKind, ProseBlock};

/// After these labels the writer still speaks.
const REMARKS: &[&str] = &["note", "important", "tip", "remember", "reminder", "nb"];

/// Cutting the courtesy or pleasantry at `span` may change what somebody is to say.
pub fn is_in_doubt(passage: &Passage, block: &ProseBlock, span: Span, class: Class) -> bool {
    let own = passage.sentence(span);
    let lead = Span::new(own.start, span.start).slice(passage.text);
    if passage.kind == PassageKind::Cell
        || follows_label(passage, lead, span)
        || title_names_speech(passage.text, block)
    {
        return true;
    }
    let earlier = Sentence::new(sentence_before(passage.text, block, own));
    if Sentence::new(lead).is_about_speech() {
        return true;
    }
    if class == Class::Courtesy {
        return earlier.is_about_wording() || earlier.reference().forwards;
    }
    // To an agent, "feel free to ask" is a permission.
    let is_permission = span.slice(passage.text).contains(" to ask");
    is_permission
        || earlier.is_about_speech()
        || Sentence::new(sentence_after(passage.text, block, own)).is_about_speech()
}

/// "On a timeout: please try again", "Allowed: yes, no, thank you". `lead` is the sentence up to `span`.
fn follows_label(passage: &Passage, lead: &str, span: Span) -> bool {
    let has_colon = lead.contains(": ") || lead.contains(":** ");
    let is_labelled = has_colon || lead.trim_end().ends_with([':', '-', '–', '—']);
    let is_near = passage.opening(span.start) == Opening::Pause
        || span.slice(passage.text).starts_with("thank");
    is_labelled && is_near && !is_one_of(bare(lead), REMARKS)
}

fn title_names_speech(text: &str, block: &ProseBlock) -> bool {
    let title = block
        .heading
        .map_or("", |heading| heading.title.slice(text));
    Sentence::new(first_sentence(title)).names_speech()
}

fn sentence_before<'a>(text: &'a str, block: &ProseBlock, own: Span) -> &'a str {
    let earlier = Span::new(block.span.start, own.start).slice(text);
    let is_first = !earlier.chars().rev().take(200).any(char::is_alphabetic);
    if is_first {
        return last_sentence(text_of(text, block.above));
    }
    last_sentence(earlier)
}

fn sentence_after<'a>(text: &'a str, block: &ProseBlock, own: Span) -> &'a str {
    let later = Span::new(own.end, block.span.end).slice(text).trim_start();
    if later.is_empty() {
        return first_sentence(text_of(text, block.below));
    }
    first_sentence(later)
}

fn text_of<'a>(text: &'a str, block: Option<&Block>) -> &'a str {
    match block {
        Some(block) if block.kind == BlockKind::Text => block.span.slice(text),
        _ => "",
    }
}
