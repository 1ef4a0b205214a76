use std::path::Path;

use rustc_hash::FxHashMap;

use crate::base::Cancelled;
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::Kind;
use crate::schema::settings::Severity;
use crate::workspace::Summary;

pub const RULE: Rule = Rule {
    name: "unused-definition",
    severity: Severity::Hint,
    scope: RuleScope::Project,
    tags: &[Tag::Unnecessary, Tag::NeedsOtherFiles],
    summary: "No file uses a code that the team declares.",
    explanation: "Every agent that reads the definition pays for it. Uses are looked for in every file that sees the \
        definition, in messages and in the prose of prompts. Agents may still use the code in messages that are not \
        kept, so nothing is removed for you.",
    example: Example {
        given: &[("a.agentspeak", "deltaT2 RT +redirects")],
        file: "TEAM_PROTOCOL.md",
        bad: "## Files\n\nRT = src/router.ts\nDB = db/schema.sql",
        good: "## Files\n\nRT = src/router.ts",
    },
    check: Check::AtOnce(check),
};

/// The kinds under which each spelling is declared.
type Codes<'a> = FxHashMap<&'a str, Vec<Kind>>;

fn check(input: &Input) -> Vec<Finding> {
    let unused = unused_codes(input).unwrap_or_default();
    let mut findings = Vec::new();
    for entry in input.document.definitions.entries() {
        if let Some(origin) = &entry.origin
            && unused
                .get(entry.code.as_str())
                .is_some_and(|kinds| kinds.contains(&entry.kind))
        {
            let problem = format!("no file uses `{}`", entry.code);
            findings.push(Finding::new(
                origin.span,
                problem,
                "remove it if agents do not use it either",
            ));
        }
    }
    findings
}

fn unused_codes<'a>(input: &Input<'a>) -> Result<Codes<'a>, Cancelled> {
    let Input {
        document,
        workspace,
        ..
    } = *input;
    let mut unused = Codes::default();
    for entry in document
        .definitions
        .entries()
        .iter()
        .filter(|entry| !entry.restates())
    {
        unused.entry(&entry.code).or_default().push(entry.kind);
    }
    if !unused.is_empty() {
        remove_used(
            &mut unused,
            &document.identity,
            &workspace.summary(document),
        );
    }
    if unused.is_empty() {
        return Ok(unused);
    }

    let index = workspace.index_for(
        document,
        &workspace.governed_folders(document, &document.identity)?,
    )?;
    if index.unread_for_agents.is_some() {
        return Ok(Codes::default());
    }
    for summary in index.summaries() {
        if !summary.codes.is_empty() && summary.identity != document.identity {
            remove_used(&mut unused, &document.identity, summary);
        }
    }
    Ok(unused)
}

/// `declaring` is the identity of the file that the codes are from.
fn remove_used(unused: &mut Codes, declaring: &Path, user: &Summary) {
    for entry in user.uses().map(|code| &code.entry) {
        if let Some(origin) = &entry.origin
            && let Some(kinds) = unused.get_mut(entry.code.as_str())
            && *origin.identity == *declaring
        {
            kinds.retain(|kind| *kind != entry.kind);
            if kinds.is_empty() {
                unused.remove(entry.code.as_str());
            }
        }
    }
}
