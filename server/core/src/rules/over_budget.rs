use super::{Example, Finding, Input, Rule};
use crate::config::Severity;
use crate::cost::Costs;
use crate::text::{Span, list, quoted};

pub const RULE: Rule = Rule {
    name: "over-budget",
    severity: Severity::Error,
    summary: "A file or a message has more tokens than `[budgets]` allows.",
    explanation: "A CLAUDE.md is measured as loaded: with its imports, and without its HTML comments. The finding names the \
        largest parts, and `liacl tokens --sections --loaded` shows them all.",
    example: Example {
        given: &[("liacl.toml", "[budgets]\n\"CLAUDE.md\" = 12")],
        file: "CLAUDE.md",
        bad: "# Style\n\nKeep each function short enough to read without scrolling, and name it for what it returns.",
        good: "# Style\n\nKeep functions short.",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let (document, settings) = (input.document, input.document.settings());
    let costs = Costs { project: input.project, counter: input.counter, tokenizer: settings.tokenizer };
    let excess = |what: &str, tokens: usize, budget: usize| {
        let (shown, over) = (costs.tokenizer.show(tokens), costs.tokenizer.show(tokens - budget));
        format!(
            "{what} {shown} tokens ({}), {over} over its budget of {}",
            costs.tokenizer,
            costs.tokenizer.exact().show(budget)
        )
    };
    let mut findings = Vec::new();
    if let Some(budget) = settings.budget(&document.path)
        && let Some(tokens) = Some(costs.loaded(document)).filter(|tokens| *tokens > budget)
    {
        let map = costs.map(document);
        let parts = map
            .largest_parts(3)
            .into_iter()
            .map(|part| format!("{} ({})", quoted(&part.name), costs.tokenizer.show(part.tokens)));
        let advice = match parts.collect::<Vec<_>>() {
            parts if parts.is_empty() => "shorten it, or raise the budget".into(),
            parts => {
                format!("the largest {} {}", if parts.len() == 1 { "part is" } else { "parts are" }, list(parts, "and"))
            }
        };
        let first_line = document.outline.lines.first().copied().unwrap_or(Span::default());
        findings.push(Finding::new(first_line, excess("this file loads", tokens, budget), advice));
    }
    if let Some(budget) = settings.message_budget {
        let counted = document.facts.messages.iter().map(|message| (message, costs.message(document, message)));
        findings.extend(counted.filter(|(_, tokens)| *tokens > budget).map(|(message, tokens)| {
            Finding::new(
                message.first_line(),
                excess("this message has", tokens, budget),
                "shorten it, or point to a file",
            )
        }));
    }
    findings
}
