use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::text::quoted;
use crate::document::{Document, FileKind};
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::workspace::agents::Item;
use crate::workspace::{Repeat, Repeats};

pub const RULE: Rule = Rule {
    name: "repeated-text",
    severity: Severity::Note,
    scope: RuleScope::Project,
    tags: &[Tag::NeedsOtherFiles, Tag::Loading, Tag::Slow],
    summary: "An agent loads this passage twice when it starts.",
    explanation: "Every request pays for both copies. A passage is made of whole sentences, list items, table rows and \
        fences, however its lines are wrapped, and has about 30 tokens or more. It is reported once, on the later copy, for \
        the agents in use when they start at the project's root. Many passages from one file get one note. \
        There is no fix, because another agent may load only the later copy.",
    example: Example {
        given: &[(
            "CLAUDE.md",
            "Run the migrations on a copy of the database first. Write down how long each one took, and which tables it locked, before you ask for a review.",
        )],
        file: ".claude/rules/database.md",
        bad: "Run the migrations on a copy of the database first. Write down how long each one took, and which tables it locked, before you ask for a review.",
        good: "Give every migration a way back.",
    },
    check: Check::AtOnce(check),
};

/// For the passages that one file has from another.
const MAX_NOTES: usize = 3;

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let Some(all) = repeats_with_own_text(input) else {
        return Vec::new();
    };
    let Some((item, repeats)) = all.0.get(&document.identity) else {
        return Vec::new();
    };

    let mut by_source: BTreeMap<_, Vec<&Repeat>> = BTreeMap::new();
    for repeat in repeats {
        let source = (repeat.agent, repeat.first.0.identity());
        by_source.entry(source).or_default().push(repeat);
    }
    let mut findings = Vec::new();
    for repeats in by_source.values() {
        if let Some(subject) = as_one(document, repeats) {
            findings.extend(finding(input, item, repeats, &subject).map(Finding::for_whole_file));
        } else {
            let each = repeats.chunks(1);
            findings.extend(each.filter_map(|one| finding(input, item, one, "this passage")));
        }
    }
    findings
}

/// `None` unless the document is in some agent's start. Its text may not be the saved one.
fn repeats_with_own_text(input: &Input) -> Option<Arc<Repeats>> {
    let Input {
        document,
        workspace,
        ..
    } = *input;
    if document.kind != FileKind::Markdown {
        return None;
    }
    let root = document.context.root.as_deref()?;
    let saved = workspace.repeats(root).ok()?;
    let (item, _) = saved.0.get(&document.identity)?;
    if item.document.text == document.text {
        return Some(saved);
    }
    workspace.with_text_of(document).repeats(root).ok()
}

/// What to call the `repeats` together, if they are better reported in one note.
fn as_one(document: &Document, repeats: &[&Repeat]) -> Option<String> {
    let bytes: usize = repeats.iter().map(|repeat| repeat.span.len()).sum();
    if repeats.len() > 1 && bytes * 2 > document.text.len() {
        return Some("most of this file".into());
    }
    (repeats.len() > MAX_NOTES).then(|| format!("this and {} more passages", repeats.len() - 1))
}

fn finding(input: &Input, item: &Item, repeats: &[&Repeat], subject: &str) -> Option<Finding> {
    let document = input.document;
    let Repeat { agent, span, first } = repeats.first()?;
    let (source, place) = first;
    let meter = input.meter(*agent);
    let count = |repeat: &&Repeat| meter.costs.text(&item.form.part(document, repeat.span));
    let tokens = repeats.iter().map(count).sum();

    let cost = meter.show(tokens);
    let problem =
        format!("{agent} loads {subject} twice, which adds {cost} tokens to every request");
    let finding = if *source.identity() != *document.identity {
        let name = quoted(&document.name_of(&source.path));
        Finding::new(
            *span,
            problem,
            format!("{name} has it too, so keep one copy"),
        )
        .related_in(&source.path, *place, "the first copy")
    } else if span.covers(*place) {
        Finding::new(*span, problem, "the file is imported more than once")
    } else {
        Finding::new(*span, problem, "keep one copy").related(*place, "the first copy")
    };
    Some(finding.about(*agent).costing(tokens))
}
