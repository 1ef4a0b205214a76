use crate::base::text::{list, quoted};
use crate::dialect::facts::FormatFault;
use crate::lint::finding::{Finding, Findings, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "wrong-sender",
    severity: Severity::Error,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "A role sends a type of LIACL message that the team has given to other roles.",
    explanation: "`from=` in the comment that declares a type names the roles that may send it. The receiver acts on such a \
        message because of who sent it, as when only a reviewer may approve.",
    example: Example {
        given: &[(
            "TEAM_PROTOCOL.md",
            "<!-- liacl:format SHIP from=INF -->\n```liacl\n@MSG SHIP {priority} {timestamp}\nFROM:{sender} TO:{receiver}\n---\n\
             STAGE: CANARY | FULL\n---\n@END\n```",
        )],
        file: "a.liacl",
        bad: "@MSG SHIP P3 20270112-0840\nFROM:BD TO:PRI\n---\nSTAGE: FULL\n---\n@END",
        good: "@MSG SHIP P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTAGE: FULL\n---\n@END",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let faults = document.facts.format_faults.iter();
    Box::new(faults.filter_map(|(span, fault)| {
        let FormatFault::WrongSender(format) = fault else {
            return None;
        };
        let sender = quoted(document.slice(*span));
        let problem = format!("{sender} may not send a `{}`", format.name);
        let allowed = list(format.from.iter().map(|it| quoted(it.name())), "or");
        let finding = Finding::new(*span, problem, format!("only {allowed} may"));
        Some(finding.linked_to(&format.origin.path, format.origin.span, "declared here"))
    }))
}
