//! Greetings, thanks and sign-offs: whole sentences that tell the reader nothing.

use super::cut::Cut;
use super::delete;
use crate::base::text::Span;
use crate::prose::guards::pleasantry::{
    is_lively, is_pleasantry, sentence_end, starts_list, thanks_go_on,
};
use crate::prose::lexicon::word::{bare, is_plain};
use crate::prose::lexicon::{Class, Hit, Level};
use crate::prose::segment::talk::may_be_topic;
use crate::prose::segment::{Opening, Passage};

const MAX_TAIL_WORDS: usize = 12;
/// What joins a pleasantry to the rest of its sentence.
const JOINTS: [&str; 6] = [", and", ", but", ",", " -", " –", " —"];

/// The pleasantry that starts with `hit`. It has no edit if nothing else stands on its line.
pub fn cut(passage: &Passage, hit: Hit) -> Option<Cut> {
    let class = hit.phrase.group.class;
    let words = Span::new(hit.span.start, end_of_tail(passage, hit));
    if !is_pleasantry(passage, hit, words) {
        return None;
    }
    match (
        passage.opening(words.start),
        sentence_end(passage, words.end),
    ) {
        (Opening::Sentence, Some(end)) => {
            let sentence = Span::new(words.start, end);
            Some(Cut::new(
                sentence,
                class,
                Level::Safe,
                delete::sentence(passage, sentence),
            ))
        }
        (Opening::Sentence, None) => cut_lead_in(passage, class, words),
        (Opening::Comma | Opening::Pause, Some(_)) if class == Class::Thanks => {
            cut_closing_thanks(passage, words)
        }
        _ => None,
    }
}

/// `cuts` are pleasantries, and `passage` has no other words.
pub fn is_all_pleasantry(passage: &Passage, cuts: &[Cut]) -> bool {
    let is_blank = |start, end| Span::new(start, end).slice(passage.text).trim().is_empty();
    let mut done = passage.span.start;
    for cut in cuts {
        if !cut.class.is_pleasantry() || !is_blank(done, cut.span.start) {
            return false;
        }
        done = cut.span.end;
    }
    !cuts.is_empty() && is_blank(done, passage.span.end)
}

/// The end of the words that complete `hit`, such as "so much for the report".
fn end_of_tail(passage: &Passage, hit: Hit) -> usize {
    let group = hit.phrase.group;
    let mut end = hit.span.end;
    let mut has_topic = false;
    for _ in 0..MAX_TAIL_WORDS {
        let rest = passage.after(end);
        if let Some(addressee) = addressee(rest) {
            return end + addressee.len();
        }
        let Some(rest) = rest.strip_prefix(' ') else {
            break;
        };
        let word = rest
            .split([' ', '.', ',', '!', '?', ':', '\r', '\n'])
            .next()
            .unwrap_or_default();
        let belongs = group.tail.has(word) || (has_topic && may_be_topic(word));
        if !belongs {
            break;
        }
        has_topic |= group.class == Class::Thanks && matches!(word, "for" | "on");
        end += 1 + word.len();
    }
    end
}

/// The ", team" of "Great job, team!".
fn addressee(rest: &str) -> Option<&str> {
    let (word, after) = rest.strip_prefix(", ")?.split_once(['.', '!'])?;
    let is_group = matches!(word, "team" | "all" | "everyone" | "everybody" | "folks");
    if !is_group || after.starts_with(char::is_alphanumeric) {
        return None;
    }
    Some(&rest[..", ".len() + word.len()])
}

/// The "Thanks," of "Thanks, the build is green."
fn cut_lead_in(passage: &Passage, class: Class, words: Span) -> Option<Cut> {
    let lead_in = lead_in(passage, class, words)?;
    if thanks_go_on(passage, words, lead_in.end) || starts_list(passage, lead_in) {
        return None;
    }
    let edit = match passage.next_word(lead_in.end) {
        // Without its "Thanks,", a name would stand alone.
        Some(next) if passage.words_after(next).nth(1).is_some() => {
            delete::up_to_word(passage, words.start, next)
        }
        _ => None,
    };
    Some(Cut::new(lead_in, class, Level::Safe, edit))
}

/// A greeting or thanks that leads into the rest of its sentence. A name that it addresses stays.
fn lead_in(passage: &Passage, class: Class, words: Span) -> Option<Span> {
    let rest = passage.after(words.end);
    let next = rest
        .trim_start_matches(',')
        .split_whitespace()
        .next()
        .unwrap_or_default();
    // "Good work, bad tests" is a verdict, and "Hello, world" a program.
    let written = words.slice(passage.text).to_ascii_lowercase();
    let is_thanks = ["thank", "sorry", "apolog"]
        .iter()
        .any(|start| written.starts_with(start));
    let may_lead_in = class == Class::Greeting || is_thanks || rest == ",";
    if !may_lead_in || bare(next).eq_ignore_ascii_case("world") {
        return None;
    }
    for joint in JOINTS {
        if let Some(after) = rest.strip_prefix(joint)
            && after.chars().next().is_none_or(char::is_whitespace)
        {
            return Some(Span::new(words.start, words.end + joint.len()));
        }
    }
    let is_name =
        next.starts_with(char::is_uppercase) && next.ends_with(',') && !is_plain(bare(next));
    (class == Class::Greeting && is_name).then_some(words)
}

/// The ", thank you" of "It works, thank you."
fn cut_closing_thanks(passage: &Passage, words: Span) -> Option<Cut> {
    if !is_lively(passage, words) || !words.slice(passage.text).starts_with("thank") {
        return None;
    }
    let kept = passage
        .before(words.start)
        .strip_suffix(' ')?
        .strip_suffix([',', ';'])?;
    let edit = delete::after(passage, kept, words.end);
    Some(Cut::new(words, Class::Thanks, Level::Safe, Some(edit)))
}
