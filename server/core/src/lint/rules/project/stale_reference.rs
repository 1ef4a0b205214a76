use crate::base::text::{Edit, quoted};
use crate::document::{Document, Reference, ReferenceKind};
use crate::lint::finding::{Applicability, Finding, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::Agent;
use crate::schema::settings::Severity;
use crate::workspace::{Fate, Stale};

pub const RULE: Rule = Rule {
    name: "stale-reference",
    severity: Severity::Note,
    scope: RuleScope::Project,
    tags: &[Tag::NeedsOtherFiles, Tag::Loading, Tag::Slow],
    summary: "A path, script, target, agent, skill or command was there when this line was written, and is gone now.",
    explanation: "Git says whether the line was true in the commit that wrote it. So a path that never existed is not \
        reported, and neither is a sentence about something that had been removed already, or a path that git ignores. \
        After a rename, the fix offers the new name. Without history, as in a shallow clone, only Markdown links that \
        lead nowhere are reported, and one line says so. The hook never runs this rule.",
    example: Example {
        given: &[("docs/releasing.md", "Tag the commit, then push the tag.")],
        file: "CLAUDE.md",
        bad: "Follow [the release steps](docs/release.md).",
        good: "Follow [the release steps](docs/releasing.md).",
    },
    check: Check::AtOnce(check),
};

/// The cost of a longer line is counted only for its first so many bytes, since it may have thousands of findings.
const MAX_COUNTED_BYTES: usize = 1000;

fn check(input: &Input) -> Vec<Finding> {
    let Input {
        document,
        workspace,
        ..
    } = *input;
    if !workspace.is_read_by_agents(document) {
        return Vec::new();
    }
    let severity = document
        .settings()
        .severity(RULE.name, RULE.severity, &document.path);
    let found = workspace.stale_references(document, severity.unwrap_or(RULE.severity));
    let mut findings = Vec::new();
    for stale in found.unwrap_or_default() {
        let line = document.slice(stale.reference.line);
        let counted = &line[..line.floor_char_boundary(MAX_COUNTED_BYTES)];
        let tokens = input.meter(Agent::ClaudeCode).costs.text(counted);
        findings.push(Finding {
            gain: tokens,
            ..finding(document, &stale)
        });
    }
    findings
}

fn finding(document: &Document, Stale { reference, fate }: &Stale) -> Finding {
    let name = quoted(document.slice(reference.span));
    let problem = match (reference.kind, fate) {
        (ReferenceKind::Name(named), _) => format!("the {} {name} is gone", named.noun()),
        (_, Fate::Unknown | Fate::LeftBehind { .. }) => format!("{name} leads to no file"),
        _ => format!("{name} is gone"),
    };
    let (advice, written) = match fate {
        Fate::Removed(moment) => (format!("it was removed {moment}"), &None),
        Fate::Moved {
            moment,
            to,
            written,
        } => (format!("it was moved to `{to}` {moment}"), written),
        Fate::Renamed {
            moment,
            to,
            written,
        } => (
            format!("it was renamed to {} {moment}", quoted(to)),
            written,
        ),
        Fate::LeftBehind { moment, written } => (
            format!("this line came from another folder {moment}"),
            written,
        ),
        Fate::Unknown => ("correct the link, or remove it".into(), &None),
    };
    let finding = Finding::new(reference.span, problem, advice);
    match written {
        Some(new) => finding.fix(
            Applicability::Unsafe,
            format!("Change to `{new}`"),
            edits(document, reference, new),
        ),
        None => finding,
    }
}

fn edits(document: &Document, reference: &Reference, new: &str) -> Vec<Edit> {
    let mut edits = vec![Edit::replace(reference.span, new)];
    if let Some(label) = reference.label {
        let is_whole = document.slice(label) == document.slice(reference.span);
        let name = new.rsplit('/').next().filter(|_| !is_whole);
        edits.insert(0, Edit::replace(label, name.unwrap_or(new)));
    }
    edits
}
