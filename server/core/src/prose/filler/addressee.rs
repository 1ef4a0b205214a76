//! Whether a courtesy in a prompt is meant for its reader. It may as well be what the reader is to tell others.

use super::passage::{Opening, Passage, Setting, bare};
use super::prescribed::{Standing, first_sentence, last_sentence};
use super::stretch::Stretch;
use super::wording::Sentence;
use super::{Class, Cut};
use crate::base::markdown::{Block, BlockKind};
use crate::base::text::Span;

/// After these labels the writer still speaks.
const REMARKS: [&str; 6] = ["note", "important", "tip", "remember", "reminder", "nb"];

/// Makes a guess of each cut that may change what somebody is to say.
pub fn mark_guesses(passage: &Passage, stretch: &Stretch, standing: Standing, cuts: &mut [Cut]) {
    let is_courteous = |cut: &Cut| cut.class == Class::Courtesy || cut.class.is_pleasantry();
    let may_be_wording = standing == Standing::NearWording && cuts.iter().any(is_courteous);
    for cut in cuts {
        cut.is_guess |= may_be_wording || (is_courteous(cut) && is_in_doubt(passage, stretch, cut));
    }
}

fn is_in_doubt(passage: &Passage, stretch: &Stretch, cut: &Cut) -> bool {
    if passage.setting == Setting::Cell || follows_label(passage, cut.span) {
        return true;
    }
    let own = passage.sentence(cut.span);
    let lead = Span::new(own.start, cut.span.start).slice(passage.text);
    let earlier = sentence_before(passage, stretch, own);
    let title = stretch.heading.map_or("", |heading| {
        first_sentence(heading.title.slice(passage.text))
    });
    if Sentence::read(title).names_speech() {
        return true;
    }
    let is_about_speech = |sentence: &str| Sentence::read(sentence).is_about_speech();
    if cut.class == Class::Courtesy {
        let earlier = Sentence::read(earlier);
        return is_about_speech(lead) || earlier.is_about_wording() || earlier.pointer().forwards;
    }
    // To an agent, "feel free to ask" is a permission.
    let permits = cut.span.slice(passage.text).contains(" to ask");
    permits
        || [lead, earlier, sentence_after(passage, stretch, own)]
            .into_iter()
            .any(is_about_speech)
}

/// "On a timeout: please try again", "Allowed: yes, no, thank you".
fn follows_label(passage: &Passage, span: Span) -> bool {
    let lead = Span::new(passage.sentence(span).start, span.start).slice(passage.text);
    let is_remark = |label: &str| {
        REMARKS
            .iter()
            .any(|remark| bare(label).eq_ignore_ascii_case(remark))
    };
    let has_colon = lead.contains(": ") || lead.contains(":** ");
    let is_labelled = has_colon || lead.trim_end().ends_with([':', '-', '–', '—']);
    let is_near = passage.opening(span.start) == Opening::Pause
        || span.slice(passage.text).starts_with("thank");
    is_labelled && is_near && !is_remark(lead)
}

fn sentence_before<'a>(passage: &Passage<'a>, stretch: &Stretch, own: Span) -> &'a str {
    let earlier = Span::new(stretch.span.start, own.start).slice(passage.text);
    let is_first = !earlier.chars().rev().take(200).any(char::is_alphabetic);
    last_sentence(if is_first {
        text_of(passage.text, stretch.above)
    } else {
        earlier
    })
}

fn sentence_after<'a>(passage: &Passage<'a>, stretch: &Stretch, own: Span) -> &'a str {
    let later = Span::new(own.end, stretch.span.end)
        .slice(passage.text)
        .trim_start();
    first_sentence(if later.is_empty() {
        text_of(passage.text, stretch.below)
    } else {
        later
    })
}

fn text_of<'a>(text: &'a str, block: Option<&Block>) -> &'a str {
    block
        .filter(|block| block.kind == BlockKind::Text)
        .map_or("", |block| block.span.slice(text))
}
