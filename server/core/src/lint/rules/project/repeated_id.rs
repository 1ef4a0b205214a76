use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::base::text::{Span, quoted};
use crate::dialect::facts::Target;
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::workspace::Index;

pub const RULE: Rule = Rule {
    name: "repeated-id",
    severity: Severity::Note,
    scope: RuleScope::Project,
    tags: &[Tag::NeedsOtherFiles],
    summary: "A message has the id of one in another file.",
    explanation: "A reply to that id could mean either message.",
    example: Example {
        given: &[("a.talc", "T1|T:scan|ID:m1")],
        file: "b.talc",
        bad: "T1|T:build|ID:m1",
        good: "T1|T:build|ID:m2",
    },
    check,
};

/// Where each id stands first, with the identity of that file.
struct FirstUses(BTreeMap<Box<str>, (Arc<Path>, Span)>);

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let links = document.facts.links.iter();
    let ids: Vec<_> = links.filter(|link| link.target == Target::Id).collect();
    // Most files have no id, and must not start a search.
    if ids.is_empty() {
        return Vec::new();
    }
    let Ok(index) = input.workspace.index(document.context.root.as_slice()) else {
        return Vec::new();
    };
    let first_uses = index.memo(|| first_uses(&index));

    let mut findings = Vec::new();
    for link in ids {
        let id = document.slice(link.span);
        if let Some((file, span)) = first_uses.0.get(id)
            && *file != document.identity
        {
            let problem = format!("another message has the id {}", quoted(id));
            let finding = Finding::new(link.span, problem, "choose a new one");
            findings.push(finding.related_in(file, *span, "first used here"));
        }
    }
    findings
}

fn first_uses(index: &Index) -> FirstUses {
    let mut first = BTreeMap::new();
    for summary in index.summaries() {
        for (id, span) in &summary.message_ids {
            let place = (Arc::clone(&summary.identity), *span);
            first.entry(id.clone()).or_insert(place);
        }
    }
    FirstUses(first)
}
