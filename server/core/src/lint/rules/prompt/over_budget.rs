use crate::base::text::{list, quoted};
use crate::base::tokens::Tokenizer;
use crate::document::{Document, FileKind};
use crate::lint::finding::Finding;
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::workspace::cost::{Costs, Part};

pub const RULE: Rule = Rule {
    name: "over-budget",
    severity: Severity::Error,
    scope: RuleScope::Prompt,
    tags: &[],
    summary: "A file or a message has more tokens than `[budgets]` allows.",
    explanation: "A CLAUDE.md is measured as loaded: with its imports, and without its HTML comments. The finding names the \
        largest parts, and `liacl tokens --sections --loaded` shows them all. A budget that cannot be checked, because \
        an import cannot be read, is reported too.",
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
    let costs = Costs {
        workspace: input.workspace,
        counter: input.counter,
        tokenizer: settings.tokenizer,
    };
    // A folder's budget is for what agents read in it.
    let budget = settings
        .budget(&document.path)
        .filter(|_| document.kind != FileKind::Settings);
    let mut findings = Vec::from_iter(budget.and_then(|budget| of_file(document, budget, costs)));
    let Some(budget) = settings.message_budget else {
        return findings;
    };
    for message in &document.facts.messages {
        let tokens = costs.message(document, message);
        if tokens > budget {
            let problem = format!(
                "this message has {}",
                excess(tokens, budget, costs.tokenizer)
            );
            findings.push(Finding::new(
                message.first_line(),
                problem,
                "shorten it, or point to a file",
            ));
        }
    }
    findings
}

fn of_file(document: &Document, budget: usize, costs: Costs) -> Option<Finding> {
    let first_line = document.outline.lines.first().copied().unwrap_or_default();
    let (tokens, unread) = (
        costs.loaded(document),
        costs.workspace.unread_imports(document),
    );
    if tokens > budget {
        let at_least = if unread.is_empty() { "" } else { "at least " };
        let problem = format!(
            "this file loads {at_least}{}",
            excess(tokens, budget, costs.tokenizer)
        );
        return Some(Finding::new(
            first_line,
            problem,
            largest_parts(document, costs),
        ));
    }
    let import = unread.first()?;
    let problem = format!(
        "its budget cannot be checked, because {} cannot be read",
        document.name_of(&import.path)
    );
    Some(Finding::new(first_line, problem, import.cause.to_string()))
}

fn excess(tokens: usize, budget: usize, tokenizer: Tokenizer) -> String {
    let (shown, over) = (tokenizer.show(tokens), tokenizer.show(tokens - budget));
    format!(
        "{shown} tokens ({tokenizer}), {over} over its budget of {}",
        tokenizer.exact().show(budget)
    )
}

fn largest_parts(document: &Document, costs: Costs) -> String {
    let named = |part: &Part| {
        format!(
            "{} ({})",
            quoted(&part.name),
            costs.tokenizer.show(part.tokens)
        )
    };
    let parts: Vec<String> = costs
        .map(document)
        .largest_parts(3)
        .into_iter()
        .map(named)
        .collect();
    match parts.len() {
        0 => "shorten it, or raise the budget".into(),
        1 => format!("the largest part is {}", list(parts, "and")),
        _ => format!("the largest parts are {}", list(parts, "and")),
    }
}
