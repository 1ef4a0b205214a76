use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "cut-off",
    severity: Severity::Note,
    scope: RuleScope::Prompt,
    tags: &[Tag::NeedsOtherFiles, Tag::Loading],
    summary: "An agent stops reading here.",
    explanation: "Codex reads 32,768 bytes of the `AGENTS.md` files from the repository's root down to its working folder, \
        unless `project_doc_max_bytes` says otherwise, and drops the rest without a word. Claude Code reads 1,536 \
        characters of a skill's or command's description and `when_to_use`. If `[context]` names the agents in use, \
        only their limits are reported.",
    example: Example {
        given: &[(".codex/config.toml", "project_doc_max_bytes = 24")],
        file: "AGENTS.md",
        bad: "Run the tests first.\n\nNever push to main.",
        good: "Never push to main.",
    },
    check: Check::AtOnce(check),
};

fn check(input: &Input) -> Vec<Finding> {
    if !input.document.is_prompt {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for cut in input.workspace.cuts(input.document) {
        let finding = Finding::new(cut.span, cut.problem, cut.advice);
        findings.push(finding.about(cut.agent).sized(cut.lost).for_whole_file());
    }
    findings
}
