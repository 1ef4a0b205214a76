use super::{Applicability, Example, Finding, Input, Rule};
use crate::config::Severity;
use crate::document::Card;
use crate::text::{Edit, line_break_at};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "stale-card",
    severity: Severity::Warning,
    summary: "A pasted reference card no longer matches the team's codes.",
    explanation: "The text between the two markers must be what `liacl card` prints for the project, with or without `--all` \
        and `--dialect`. Line breaks and spaces do not count. The fix rewrites it.",
    example: Example {
        given: &[("TEAM_PROTOCOL.md", "## Files\n\nRT = src/router.ts")],
        file: "CLAUDE.md",
        bad: "<!-- liacl:card -->\nFiles: RT=src/routes.ts\n<!-- /liacl:card -->",
        good: "<!-- liacl:card -->\nFiles: RT=src/router.ts\n<!-- /liacl:card -->",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let current = if document.cards.is_empty() { Vec::new() } else { (input.cards)() };
    let finding = |card: &Card| {
        let pasted = words(document.slice(card.inside));
        if current.iter().any(|card| words(card) == pasted) {
            return None;
        }
        // Keep to the variant that was pasted: the one with the most words in common.
        let pasted: FxHashSet<&str> = pasted.into_iter().collect();
        let difference =
            |card: &&String| words(card).into_iter().collect::<FxHashSet<_>>().symmetric_difference(&pasted).count();
        let nearest = current
            .iter()
            .min_by_key(difference)
            .filter(|card| 2 * difference(card) < pasted.len())
            .or(current.first())?;
        let text = format!("\n{nearest}\n").replace('\n', &line_break_at(&document.text, card.marker.start));
        let finding = Finding::new(
            card.marker,
            "this card no longer matches the team's codes",
            "update it with `liacl check --fix`",
        );
        Some(finding.fix(Applicability::Safe, "Update the card", vec![Edit::replace(card.inside, text)]))
    };
    document.cards.iter().filter_map(finding).collect()
}

/// Without the marks of a quote or a fence that the card was pasted into.
fn words(card: &str) -> Vec<&str> {
    card.split_whitespace().filter(|word| *word != ">" && !word.starts_with("```")).collect()
}
