use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::base::text::{Span, code_spans, is_capitals, quoted, words};
use crate::dialect::facts::Occurrence;
use crate::document::{Document, is_in_path};
use crate::lint::finding::Finding;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "misspelt-value",
    severity: Severity::Warning,
    scope: RuleScope::Prompt,
    tags: &[],
    summary: "A prompt's prose just misses a value or marker of one of the team's formats.",
    explanation: "If a lead agent waits for a value that its worker never sends, it takes the wrong branch, and nobody \
        notices. To keep ordinary words out, the rule checks only values and markers that have several words and at \
        least eight characters. It reports one typo, or two in a value of 14 characters or more, if the initials and \
        digits are right.",
    example: Example {
        given: &[(
            ".claude/agents/tester.md",
            "<!-- liacl:format outcome -->\nOutcome: ALL_GREEN | NEEDS_RERUN",
        )],
        file: "CLAUDE.md",
        bad: "If the tester answers NEED_RERUN, start it again.",
        good: "If the tester answers NEEDS_RERUN, start it again.",
    },
    check: Check::AtOnce(check),
};

/// No marker has more words.
const MAX_WORDS: usize = 8;

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    if !document.may_name_format_words() || !document.scope.formats.words().has_distinctive() {
        return Vec::new();
    }
    let mut meant = FxHashMap::default();
    let mut findings: Vec<Finding> = Vec::new();
    for span in prose_lines(document).flat_map(|line| suspects(document, line)) {
        let written = document.slice(span);
        let nearly = || document.scope.formats.words().nearly(written);
        let Some(entry) = *meant.entry(written).or_insert_with(nearly) else {
            continue;
        };
        let is_reported = findings.last().is_some_and(|it| it.span.overlaps(span));
        if is_reported || is_something_else(document, span) {
            continue;
        }
        let noun = entry.kind.noun(None);
        let problem = format!("no format has the {noun} {}", quoted(written));
        let advice = format!("did you mean `{}`?", entry.code);
        let mut finding = Finding::new(span, problem, advice).guess(&entry.code);
        if let Some(origin) = &entry.origin {
            finding = finding.related_in(&origin.path, origin.span, "declared here");
        }
        findings.push(finding);
    }
    findings
}

fn prose_lines(document: &Document) -> impl Iterator<Item = Span> {
    let outline = &document.outline;
    let prose = outline.blocks.iter().filter(|block| block.kind.is_prose());
    let lines = prose.flat_map(|block| outline.lines_of(block).iter().copied());
    lines.filter(|line| !document.in_card(*line) && !document.in_template(*line))
}

/// What could be meant as a value or marker, in the order of the text and the longest first: joined
/// words, runs of words in capitals, and a heading in a code span.
fn suspects(document: &Document, line: Span) -> Vec<Span> {
    let (text, written) = (document.text.as_str(), document.slice(line));
    let all = words(written).map(|word| word.trim_matches('_'));
    let all: Vec<Span> = all.map(|word| Span::of(text, word)).collect();
    let is_loud = |word: &Span| is_capitals(word.slice(text));
    let mut suspects = Vec::new();
    for (index, first) in all.iter().enumerate() {
        if first.slice(text).contains('_') || (is_loud(first) && first.slice(text).contains('-')) {
            suspects.push(*first);
        }
        let pairs = all[index..].windows(2).take(MAX_WORDS - 1);
        let is_run = |pair: &&[Span]| {
            pair.iter().all(is_loud) && text[pair[0].end..pair[1].start].trim().is_empty()
        };
        suspects.extend(pairs.take_while(is_run).map(|pair| first.to(pair[1])));
    }
    for code in code_spans(written) {
        let inside = code.slice(written).trim_matches('`');
        if inside.starts_with('#') {
            suspects.push(Span::of(text, inside.trim_matches('#').trim()));
        }
    }
    suspects.sort_by_key(|span| (span.start, Reverse(span.end)));
    suspects
}

/// A path, a function or variable, a team's code, part of a message or of a word that is spelled
/// right, or a value in plain words.
fn is_something_else(document: &Document, span: Span) -> bool {
    let text = &document.text;
    let written = document.slice(span);
    let as_one_word = written.replace(char::is_whitespace, "_");
    let mut spelled_out = document.scope.formats.words().find_in(&as_one_word);
    is_in_path(&text[..span.start], &text[span.end..])
        || text[span.end..].starts_with(['(', '='])
        || Occurrence::any_overlaps(document.prose_codes(), span)
        || document.message_at(span.start).is_some()
        || spelled_out.any(|(found, _)| found.len() == as_one_word.len())
}
