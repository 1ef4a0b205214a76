//! Greetings, thanks and sign-offs: whole sentences that tell the reader nothing.

use super::clause::{Clause, is_verb};
use super::finder::Hit;
use super::lexicon;
use super::passage::{Opening, Passage, Setting, bare, is_plain};
use super::{Class, Cut, Level, phrase};
use crate::base::text::{self, Edit, Span};

/// The pleasantry that starts with `hit`. It has no edit if nothing else stands on its line.
pub fn cut(passage: &Passage, hit: Hit) -> Option<Cut> {
    let (text, class, start) = (passage.text, hit.phrase.group.class, hit.span.start);
    if !matches!(passage.setting, Setting::Paragraph | Setting::Message) {
        return None;
    }
    let words = Span::new(start, end_of_tail(passage, hit));
    let (written, rest) = (words.slice(text), passage.after(words.end));
    let marks = rest.len() - rest.trim_start_matches(['.', '!', '?']).len();
    let is_whole = rest[marks..]
        .chars()
        .next()
        .map_or(marks > 0 || passage.ends_sentence, |c| {
            marks > 0 && c.is_whitespace()
        });
    let is_lively = rest.starts_with('!') || written.contains(' ');
    let is_shouted = written
        .split(' ')
        .any(|word| word.len() > 1 && text::is_capitals(word));
    // One word with a small letter may be a name or an item of a list.
    if is_shouted
        || !(is_lively || written.starts_with(char::is_uppercase))
        || passage.locks.touch(words)
    {
        return None;
    }
    if phrase::is_mentioned(passage, words) || is_answer(passage, words) || is_request(written) {
        return None;
    }
    // "Good work on X takes time." is a statement.
    let has_topic = written
        .split(' ')
        .skip(hit.phrase.text.split(' ').count())
        .any(|word| !hit.phrase.group.tail.has(word));
    if has_topic
        && !(is_whole
            && (rest.starts_with('!')
                || (written.starts_with("Thank") && !written.contains(" that "))))
    {
        return None;
    }
    let found = |span: Span, edit: Option<Edit>| Some(Cut::new(span, class, Level::Safe, edit));
    match passage.opening(start) {
        Opening::Sentence if is_whole => {
            let sentence = Span::new(start, words.end + marks);
            found(sentence, delete_sentence(passage, sentence))
        }
        Opening::Sentence => {
            let lead_in =
                lead_in(passage, class, words).filter(|lead_in| !starts_list(passage, *lead_in))?;
            // Without its "Thanks,", a name would stand alone.
            let next = passage
                .next_word(lead_in.end)
                .filter(|&next| passage.words_after(next).nth(1).is_some());
            found(
                lead_in,
                next.and_then(|next| passage.delete_up_to(start, next)),
            )
        }
        Opening::Comma | Opening::Pause
            if is_whole && is_lively && class == Class::Thanks && written.starts_with("thank") =>
        {
            let comma = Span::of(
                text,
                passage
                    .before(start)
                    .strip_suffix(' ')?
                    .strip_suffix([',', ';'])?,
            )
            .end;
            found(words, Some(Edit::replace(Span::new(comma, words.end), "")))
        }
        _ => None,
    }
}

/// "No cache? No problem."
fn is_answer(passage: &Passage, words: Span) -> bool {
    words.slice(passage.text).starts_with("No ")
        && passage.before(words.start).trim_end().ends_with('?')
}

/// "Let me know if you do" asks about something that was said before. A sign-off offers help of any kind.
fn is_request(written: &str) -> bool {
    let offers = [
        "question",
        "concern",
        "anything",
        "help",
        "assistance",
        "reach out",
        "contact",
        "ask",
    ];
    let is_open = written.contains(" know ") || written.contains(" hesitate ");
    is_open && !written.starts_with("Thank") && !offers.iter().any(|offer| written.contains(offer))
}

/// "Thanks, praise and apologies cost tokens."
fn starts_list(passage: &Passage, lead_in: Span) -> bool {
    let clause = Clause::around(passage, lead_in);
    let is_item = is_idle(clause.next()) && !is_verb(clause.next()) && clause.next() != "please";
    let is_followed = clause.after.len() == 1 && clause.rest.len() > 1;
    is_item
        && (is_followed
            || clause
                .after
                .get(1)
                .is_some_and(|word| matches!(*word, "and" | "or")))
}

/// `cuts` are pleasantries, and `passage` has no other words.
pub fn fill(passage: &Passage, cuts: &[Cut]) -> bool {
    let starts = std::iter::once(passage.span.start).chain(cuts.iter().map(|cut| cut.span.end));
    let ends = cuts
        .iter()
        .map(|cut| cut.span.start)
        .chain([passage.span.end]);
    !cuts.is_empty()
        && cuts.iter().all(|cut| cut.class.is_pleasantry())
        && starts
            .zip(ends)
            .all(|(start, end)| Span::new(start, end).slice(passage.text).trim().is_empty())
}

fn end_of_tail(passage: &Passage, hit: Hit) -> usize {
    let mut end = hit.span.end;
    let mut has_topic = false;
    for _ in 0..12 {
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
        if !(hit.phrase.group.tail.has(word) || (has_topic && is_idle(word))) {
            break;
        }
        has_topic |= hit.phrase.group.class == Class::Thanks && matches!(word, "for" | "on");
        end += 1 + word.len();
    }
    end
}

/// The ", team" of "Great job, team!".
fn addressee(rest: &str) -> Option<&str> {
    let after = rest.strip_prefix(", ")?;
    let word = &after[..after
        .find(['.', '!'])
        .filter(|&end| !after[end + 1..].starts_with(|c: char| c.is_alphanumeric()))?];
    matches!(word, "team" | "all" | "everyone" | "everybody" | "folks")
        .then(|| &rest[..2 + word.len()])
}

/// A word that may name what somebody is thanked for. It starts no clause, and is no name.
fn is_idle(word: &str) -> bool {
    let lists = lexicon::words();
    is_plain(word) && !lists.function.has(word) && !lists.negates(word) && !lists.force.has(word)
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
    if !(class == Class::Greeting || is_thanks || rest == ",")
        || bare(next).eq_ignore_ascii_case("world")
    {
        return None;
    }
    if let Some(mark) = [", and", ", but", ",", " -", " –", " —"]
        .into_iter()
        .find(|mark| {
            rest.strip_prefix(mark)
                .is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace))
        })
    {
        return Some(Span::new(words.start, words.end + mark.len()));
    }
    let is_name =
        next.starts_with(char::is_uppercase) && next.ends_with(',') && !is_plain(bare(next));
    (class == Class::Greeting && is_name).then_some(words)
}

/// Takes the sentence and the space on one side of it.
fn delete_sentence(passage: &Passage, sentence: Span) -> Option<Edit> {
    let (before, after) = (passage.before(sentence.start), passage.after(sentence.end));
    let kept = before.trim_end_matches(' ');
    if !kept.is_empty() && !kept.ends_with(['\n', '\r', '\t', '*']) {
        return Some(Edit::replace(
            Span::new(Span::of(passage.text, kept).end, sentence.end),
            "",
        ));
    }
    let next = sentence.end + after.len() - after.trim_start().len();
    if after.trim().is_empty() && !before.trim().is_empty() && !before.ends_with('*') {
        return Some(Edit::replace(
            Span::new(Span::of(passage.text, before.trim_end()).end, sentence.end),
            "",
        ));
    }
    // The next sentence keeps the first letter that its writer gave it.
    passage
        .delete_up_to(sentence.start, next)
        .map(|_| Edit::replace(Span::new(sentence.start, next), ""))
}
