//! The audit for programs.

use liacl_core::base::tokens::Tokenizer;
use liacl_core::report::audit::{Costly, Lines, Sender, Usage};
use serde::Serialize;

use super::report::{Report, kind_of};

#[derive(Serialize)]
pub struct AuditJson<'a> {
    tokenizer: Tokenizer,
    exact: bool,
    #[serde(flatten)]
    total: Counts,
    agents: Vec<AgentJson<'a>>,
    costliest: Vec<MessageJson<'a>>,
    files: usize,
    lines: Lines,
}

#[derive(Serialize)]
struct AgentJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    counts: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<Usage>,
}

#[derive(Serialize)]
struct Counts {
    messages: usize,
    tokens: usize,
    valid: usize,
    faulty: usize,
    prose: usize,
    ignored_format: usize,
    unchecked: usize,
    filler: usize,
    findings: Vec<FindingJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
}

#[derive(Serialize)]
struct FindingJson {
    rule: &'static str,
    messages: usize,
}

#[derive(Serialize)]
struct MessageJson<'a> {
    tokens: usize,
    kind: &'static str,
    from: &'a str,
    to: Option<&'a str>,
    path: &'a str,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
}

pub fn report(report: &Report) -> AuditJson<'_> {
    let mut agents = Vec::new();
    for (name, sender) in report.tally.ranked() {
        agents.push(AgentJson {
            name,
            counts: counts(sender, report),
            usage: report.collector.usage.get(name).copied(),
        });
    }
    let costliest = report.tally.costliest.iter();
    AuditJson {
        tokenizer: report.tokenizer,
        exact: report.tokenizer.is_exact(),
        total: counts(&report.tally.total(), report),
        agents,
        costliest: costliest.map(|it| message(it, report)).collect(),
        files: report.files,
        lines: report.collector.lines,
    }
}

fn counts(sender: &Sender, report: &Report) -> Counts {
    let findings = sender.ranked_findings().into_iter();
    Counts {
        messages: sender.messages,
        tokens: sender.tokens,
        valid: sender.valid,
        faulty: sender.faulty,
        prose: sender.prose,
        ignored_format: sender.ignored_format,
        unchecked: sender.unchecked,
        filler: sender.filler,
        findings: findings
            .map(|(rule, messages)| FindingJson { rule, messages })
            .collect(),
        cost: report.dollars(sender.tokens),
    }
}

fn message<'a>(Costly { tokens, sent }: &'a Costly, report: &Report) -> MessageJson<'a> {
    MessageJson {
        tokens: *tokens,
        kind: kind_of(sent.role),
        from: &sent.from,
        to: sent.to.as_deref(),
        path: &sent.place.file,
        line: sent.place.line,
        text: report.shows_text.then_some(&sent.text),
    }
}
