//! The part of `over-budget` that concerns all that an agent starts with.

use std::cmp::Reverse;

use crate::base::text::{grouped, list, quoted};
use crate::document::{Document, FileKind};
use crate::lint::finding::Finding;
use crate::lint::rule::Input;
use crate::workspace::agents::{Item, Loading};
use crate::workspace::cost::Meter;

const MAX_NAMED_FILES: usize = 3;

pub fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let settings = document.settings();
    let Some(budget) = settings.context.budget else {
        return Vec::new();
    };
    if !matches!(document.kind, FileKind::Markdown | FileKind::Settings) {
        return Vec::new();
    }
    let Ok(starts) = input.workspace.starts(&settings.root) else {
        return Vec::new();
    };

    let mut findings = Vec::new();
    for loading in &starts.loadings {
        let holder = holder(input, loading);
        let is_here = holder.map_or(document.kind == FileKind::Settings, |it| {
            *it.identity() == *document.identity
        });
        if !is_here || !input.workspace.is_in_use(loading.agent, &settings.root) {
            continue;
        }
        if holder.is_none_or(|saved| saved.document.text == document.text) {
            findings.extend(judge(input, loading, budget));
        } else if let Ok(starts) = input
            .workspace
            .with_text_of(document)
            .starts(&settings.root)
        {
            let anew = starts
                .loadings
                .iter()
                .filter(|it| it.agent == loading.agent);
            findings.extend(anew.filter_map(|loading| judge(input, loading, budget)));
        }
    }
    findings
}

/// The first file of the start that is checked with these settings. With none, the finding stands on the settings.
fn holder<'a>(input: &Input, loading: &'a Loading) -> Option<&'a Item> {
    loading.items.iter().find(|item| {
        let path = &item.document.path;
        item.when.is_in_start()
            && item.document.settings().root == input.document.settings().root
            && !path.ends_with("CLAUDE.local.md")
            && input.workspace.walked_kind(path).is_some()
    })
}

fn judge(input: &Input, loading: &Loading, budget: usize) -> Option<Finding> {
    let (document, agent) = (input.document, loading.agent);
    let meter = input.meter(agent);
    let tokens = meter.start(&loading.items);
    let first_line = document.outline.lines.first().copied().unwrap_or_default();
    let unread = loading
        .problems
        .iter()
        .find(|problem| problem.hides_files());
    if tokens <= budget {
        let unread = unread?;
        let problem = format!("the budget of {agent} cannot be checked");
        let advice = format!("{}: {}", document.name_of(&unread.path), unread.kind);
        return Some(Finding::new(first_line, problem, advice).for_whole_file());
    }
    let problem = format!(
        "{agent} starts with {}{} tokens ({}), {} over the budget of {}",
        if unread.is_some() { "at least " } else { "" },
        meter.show(tokens),
        meter.costs.tokenizer,
        meter.show(tokens - budget),
        grouped(budget)
    );
    let finding = Finding::new(first_line, problem, largest_files(document, loading, meter));
    Some(finding.sized(tokens - budget).for_whole_file())
}

fn largest_files(document: &Document, loading: &Loading, meter: Meter) -> String {
    let paid = loading.items.iter().filter(|item| item.when.is_in_start());
    let mut files: Vec<_> = paid.map(|item| (meter.tokens(item), &item.path)).collect();
    files.sort_by_key(|(tokens, _)| Reverse(*tokens));
    let mut names = Vec::new();
    for (tokens, path) in files.into_iter().take(MAX_NAMED_FILES) {
        names.push(format!(
            "{} ({})",
            quoted(&document.name_of(path)),
            meter.show(tokens)
        ));
    }
    format!(
        "most come from {}; `liacl context` shows all",
        list(names, "and")
    )
}
