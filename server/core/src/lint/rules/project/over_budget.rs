use super::start_budget;
use crate::base::text::{list, quoted};
use crate::base::tokens::Tokenizer;
use crate::document::{Document, FileKind};
use crate::lint::finding::Finding;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::workspace::cost::Costs;

pub const RULE: Rule = Rule {
    name: "over-budget",
    severity: Severity::Error,
    scope: RuleScope::Project,
    tags: &[],
    summary: "A file, a message or all that an agent starts with has more tokens than its budget allows.",
    explanation: "`[budgets]` limits files and messages. An instruction file is measured as loaded: with the imports that its \
        agent follows, and without what that agent strips. The finding names the largest parts, and \
        `liacl tokens --sections --loaded` shows them all. The `budget` in `[context]` limits the start of each agent in \
        use, and is reported on the first file that the agent loads. A budget that cannot be checked, because a file \
        cannot be read, is reported too.",
    example: Example {
        given: &[("liacl.toml", "[budgets]\n\"CLAUDE.md\" = 12")],
        file: "CLAUDE.md",
        bad: "# Style\n\nKeep each function short enough to read without scrolling, and name it for what it returns.",
        good: "# Style\n\nKeep functions short.",
    },
    check: Check::AtOnce(check),
};

/// How many of a file's largest parts the advice names.
const MAX_NAMED_PARTS: usize = 3;

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let costs = Costs {
        workspace: input.workspace,
        counter: input.counter,
        tokenizer: document.settings().tokenizer,
    };
    let mut findings = check_messages(document, costs);
    if let Some(finding) = check_file(document, costs) {
        findings.insert(0, finding.for_whole_file());
    }
    findings.extend(start_budget::check(input));
    findings
}

fn check_file(document: &Document, costs: Costs) -> Option<Finding> {
    // A folder's budget is for what agents read in it.
    if document.kind == FileKind::Settings {
        return None;
    }
    let budget = document.settings().budget(&document.path)?;
    let tokens = costs.loaded(document);
    let unread = costs.workspace.unread_imports(document);
    let first_line = document.outline.lines.first().copied().unwrap_or_default();

    if tokens > budget {
        let at_least = if unread.is_empty() { "" } else { "at least " };
        let excess = excess(tokens, budget, costs.tokenizer);
        let problem = format!("this file loads {at_least}{excess}");
        let advice = largest_parts(document, costs);
        return Some(Finding::new(first_line, problem, advice).sized(tokens - budget));
    }
    let import = unread.first()?;
    let name = document.name_of(&import.path);
    let problem = format!("its budget cannot be checked, because {name} cannot be read");
    Some(Finding::new(first_line, problem, import.cause.to_string()))
}

fn check_messages(document: &Document, costs: Costs) -> Vec<Finding> {
    let Some(budget) = document.settings().message_budget else {
        return Vec::new();
    };
    let mut findings = Vec::new();
    for message in &document.facts.messages {
        let tokens = costs.message(document, message);
        if tokens > budget {
            let excess = excess(tokens, budget, costs.tokenizer);
            let problem = format!("this message has {excess}");
            let advice = "shorten it, or point to a file";
            let finding = Finding::new(message.first_line(), problem, advice);
            findings.push(finding.sized(tokens - budget));
        }
    }
    findings
}

/// "520 tokens (cl100k), 20 over its budget of 500"
fn excess(tokens: usize, budget: usize, tokenizer: Tokenizer) -> String {
    let over = tokenizer.show(tokens - budget);
    let tokens = tokenizer.show(tokens);
    let budget = tokenizer.exact().show(budget);
    format!("{tokens} tokens ({tokenizer}), {over} over its budget of {budget}")
}

fn largest_parts(document: &Document, costs: Costs) -> String {
    let map = costs.map(document);
    let mut parts = Vec::new();
    for part in map.largest_parts(MAX_NAMED_PARTS) {
        let tokens = costs.tokenizer.show(part.tokens);
        parts.push(format!("{} ({tokens})", quoted(&part.name)));
    }
    match parts.as_slice() {
        [] => "shorten it, or raise the budget".into(),
        [part] => format!("the largest part is {part}"),
        _ => format!("the largest parts are {}", list(parts, "and")),
    }
}
