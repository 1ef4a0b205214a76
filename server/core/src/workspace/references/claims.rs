//! Whether a text claims that what it names is there. One about the past rightly names what has gone.

use jiff::civil::Date;

use super::site::Site;
use crate::base::text::{Span, code_spans, is_one_of};
use crate::document::places::{PLUGIN_PARTS, is_instruction_file};
use crate::document::{Document, Reference};

/// Files and folders of these names tell what was done or planned once.
const RECORDS: &str = "archive archived backlog changelog completed drafts handoffs history logs plans \
    reports reviews sessions specs tasks";
const WORDS_FOR_GONE: &str =
    "archived deleted deprecated formerly historical obsolete removed renamed retired";
const SHORTEST_WORD_FOR_GONE: usize = 7;
const OPTIONAL: [&str; 4] = ["if present", "if available", "if it exists", "no longer"];
/// "`a.md` does not exist" has its verb among so many words.
const NEXT_WORDS: usize = 3;
/// So many bytes of its line on each side of a reference say how it is meant.
const NEARBY_BYTES: usize = 200;
const DATE_BYTES: usize = "2000-01-01".len();

/// Those of the `references` that the text gives as being there today.
pub fn claimed(site: &Site, mut references: Vec<Reference>) -> Vec<Reference> {
    if references.is_empty() || is_record(site) {
        return Vec::new();
    }
    let mut sections = sections_about_past(site.document).into_iter().peekable();
    references.retain(|reference| {
        while sections
            .next_if(|it| it.end <= reference.span.start)
            .is_some()
        {}
        sections.peek().is_none_or(|it| !it.covers(reference.span))
    });
    references
}

fn is_record(site: &Site) -> bool {
    let path = site
        .inside(&site.document.identity)
        .unwrap_or_default()
        .to_lowercase();
    let parts = path.trim_end_matches(".md").split('/');
    // A skill, command or rule may be called anything.
    let mut outer = parts.take_while(|part| !PLUGIN_PARTS.contains(part) && *part != "rules");
    let is_skills_changelog = path.ends_with("/changelog.md") && path.contains("skills/");
    (is_skills_changelog || outer.any(|part| is_one_of(RECORDS, part)))
        && !is_instruction_file(&site.document.path)
}

/// Those with a date or a word such as "removed" in their heading, in the order of the text.
fn sections_about_past(document: &Document) -> Vec<Span> {
    let mut sections: Vec<Span> = Vec::new();
    let mut open_level = None;
    for heading in &document.outline.headings {
        if open_level.is_some_and(|level| heading.level > level) {
            continue;
        }
        if let (Some(_), Some(section)) = (open_level.take(), sections.last_mut()) {
            section.end = heading.line.start;
        }
        let title = document.slice(heading.title);
        // A date in the file's title is that of its last change.
        if says_gone(title) || (heading.level > 1 && has_date(title)) {
            sections.push(Span::new(heading.line.start, document.text.len()));
            open_level = Some(heading.level);
        }
    }
    sections
}

fn has_date(title: &str) -> bool {
    let mut words = title.split(|c: char| !c.is_ascii_digit() && c != '-');
    words.any(|word| word.len() == DATE_BYTES && word.parse::<Date>().is_ok())
}

/// Whether its own line says that it is gone, or may be missing.
pub fn may_be_absent(document: &Document, reference: &Reference) -> bool {
    let (before, after) = nearby(document, reference);
    let sentence = after.split(". ").next().unwrap_or_default();
    // That starts in the reference's own code span. The other paths of a list do not count.
    let prose = sentence.split('`').skip(1).step_by(2).flat_map(words);
    let mut next_words = prose
        .filter(|it| !matches!(*it, "and" | "or"))
        .take(NEXT_WORDS);
    next_words.any(|it| matches!(it, "exist" | "exists"))
        || OPTIONAL.iter().any(|it| sentence.contains(it))
        || says_gone(&format!("{before}{after}"))
}

fn says_gone(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut said = words(&text)
        .filter(|it| it.len() >= SHORTEST_WORD_FOR_GONE && is_one_of(WORDS_FOR_GONE, it))
        .peekable();
    if said.peek().is_none() {
        return false;
    }
    let code = code_spans(&text);
    said.any(|word| !code.iter().any(|it| it.covers(Span::of(&text, word))))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|it| !it.is_empty())
}

/// The text of its line before and after it, in lower case.
pub fn nearby(document: &Document, Reference { span, line, .. }: &Reference) -> (String, String) {
    let text = &document.text;
    let from = text.floor_char_boundary(span.start.saturating_sub(NEARBY_BYTES));
    let to = text.floor_char_boundary(span.end + NEARBY_BYTES);
    let before = Span::new(from.max(line.start), span.start).slice(text);
    let after = Span::new(span.end, to.min(line.end)).slice(text);
    (before.to_lowercase(), after.to_lowercase())
}
