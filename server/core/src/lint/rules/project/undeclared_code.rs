use crate::dialect::facts::Usage;
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::lint::rules::wrong_code;
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "undeclared-code",
    severity: Severity::Warning,
    scope: RuleScope::Project,
    tags: &[Tag::BlocksConversion, Tag::Declarable],
    summary: "A role, domain, pointer prefix, file code or status that nobody has declared.",
    explanation: "Teams are expected to bring their own, so this is only a warning: declare the code in TEAM_PROTOCOL.md, or \
        mend its spelling. An editor offers both. File codes are checked once the team has declared one. \
        If a file that this one does not see declares the code, the warning names it.",
    example: Example {
        given: &[("TEAM_PROTOCOL.md", "## Files\n\nRT = src/router.ts")],
        file: "a.agentspeak",
        bad: "deltaT2 RX +redirects",
        good: "deltaT2 RT +redirects",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    wrong_code::findings(
        input.document,
        Usage::Open,
        "undeclared",
        &(input.elsewhere)(),
    )
}
