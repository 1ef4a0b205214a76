use rustc_hash::FxHashSet;

use crate::base::text::{Edit, line_break_at};
use crate::document::{Card, Document};
use crate::lint::finding::{Applicability, Finding, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::workspace::card::{Variants, cards_around};

pub const RULE: Rule = Rule {
    name: "stale-card",
    severity: Severity::Warning,
    scope: RuleScope::Project,
    tags: &[Tag::FixOnSave, Tag::NeedsOtherFiles],
    summary: "A pasted reference card no longer matches the team's codes.",
    explanation: "The text between the two markers must be what `liacl card` prints for the project, with or without `--all` \
        and `--dialect`. Line breaks and spaces do not count. The fix rewrites it. A card that only lacks the \
        fields of `[required]` gets a note.",
    example: Example {
        given: &[("TEAM_PROTOCOL.md", "## Files\n\nRT = src/router.ts")],
        file: "CLAUDE.md",
        bad: "<!-- liacl:card -->\nFiles: RT=src/routes.ts\n<!-- /liacl:card -->",
        good: "<!-- liacl:card -->\nFiles: RT=src/router.ts\n<!-- /liacl:card -->",
    },
    check: Check::AtOnce(check),
};

fn check(input: &Input) -> Vec<Finding> {
    if input.document.cards.is_empty() {
        return Vec::new();
    }
    match cards_around(input.document, input.workspace).as_deref() {
        Ok(Ok(variants)) => stale_cards(input.document, variants),
        // A card that was made without some file would lose that file's codes.
        Ok(Err(_)) | Err(_) => Vec::new(),
    }
}

pub fn stale_cards(document: &Document, variants: &Variants) -> Vec<Finding> {
    document
        .cards
        .iter()
        .filter_map(|card| finding(document, card, variants))
        .collect()
}

fn finding(document: &Document, card: &Card, variants: &Variants) -> Option<Finding> {
    let pasted = words(document.slice(card.inside));
    let position_in = |cards: &[String]| cards.iter().position(|card| words(card) == pasted);
    if position_in(&variants.current).is_some() {
        return None;
    }
    let advice = "update it with `liacl check --fix`";
    let (finding, current) = match position_in(&variants.without_required) {
        Some(variant) => {
            let problem = "this card lacks what `[required]` in liacl.toml says";
            (
                Finding::new(card.marker, problem, advice).into_note(),
                variants.current.get(variant)?,
            )
        }
        None => {
            let problem = "this card no longer matches the team's codes";
            (
                Finding::new(card.marker, problem, advice),
                nearest(&pasted, &variants.current)?,
            )
        }
    };
    let text =
        format!("\n{current}\n").replace('\n', &line_break_at(&document.text, card.marker.start));
    Some(finding.fix(
        Applicability::Safe,
        "Update the card",
        vec![Edit::replace(card.inside, text)],
    ))
}

/// The variant that was pasted: the one with the most words in common, or else the default one.
fn nearest<'a>(pasted: &[&str], current: &'a [String]) -> Option<&'a String> {
    let pasted: FxHashSet<&str> = pasted.iter().copied().collect();
    let different_words = |card: &&String| {
        let own: FxHashSet<&str> = words(card).into_iter().collect();
        own.symmetric_difference(&pasted).count()
    };
    let nearest = current.iter().min_by_key(different_words)?;
    if 2 * different_words(&nearest) < pasted.len() {
        Some(nearest)
    } else {
        current.first()
    }
}

/// Without the marks of a quote or a fence that the card was pasted into.
fn words(card: &str) -> Vec<&str> {
    card.split_whitespace()
        .filter(|word| *word != ">" && !word.starts_with("```"))
        .collect()
}
