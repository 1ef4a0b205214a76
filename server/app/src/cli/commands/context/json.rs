//! The report as JSON, with every file.

use liacl_core::base::tokens::Tokenizer;
use liacl_core::schema::Agent;
use liacl_core::workspace::agents::{Group, When};
use serde::Serialize;

use super::notes::Note;
use super::report::{AgentReport, Files, Report};
use super::since::Comparison;

#[derive(Serialize)]
pub struct ReportJson<'a> {
    agents: Vec<AgentJson<'a>>,
    notes: &'a [Note],
    unchecked: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    since: Option<&'a Comparison<'a>>,
}

#[derive(Serialize)]
struct AgentJson<'a> {
    agent: Agent,
    proven: Option<&'static str>,
    tokenizer: Tokenizer,
    exact: bool,
    start: usize,
    budget: Option<usize>,
    items: Vec<ItemJson<'a>>,
    plugins: Vec<PluginJson<'a>>,
    problems: Vec<ProblemJson<'a>>,
}

#[derive(Serialize)]
struct ItemJson<'a> {
    path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<&'a str>,
    kind: Group,
    when: When,
    tokens: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<usize>,
    reason: &'a str,
}

#[derive(Serialize)]
struct PluginJson<'a> {
    name: &'a str,
    start: usize,
    items: Vec<ItemJson<'a>>,
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    path: &'a str,
    message: String,
}

pub fn report<'a>(report: &'a Report, since: Option<&'a Comparison>) -> ReportJson<'a> {
    ReportJson {
        agents: report.agents.iter().map(agent).collect(),
        notes: &report.notes,
        unchecked: &report.unchecked,
        since,
    }
}

fn agent<'a>(report: &'a AgentReport) -> AgentJson<'a> {
    let mut plugins = Vec::new();
    for (name, files) in &report.plugins {
        plugins.push(PluginJson {
            name,
            start: files.start,
            items: items(files),
        });
    }
    let mut problems = Vec::new();
    for (path, problem) in &report.problems {
        problems.push(ProblemJson {
            path,
            message: problem.kind.to_string(),
        });
    }
    AgentJson {
        agent: report.agent,
        proven: report.agent.proven_version(),
        tokenizer: report.meter.costs.tokenizer,
        exact: report.meter.is_exact,
        start: report.files.start,
        budget: report.budget,
        items: items(&report.files),
        plugins,
        problems,
    }
}

fn items<'a>(files: &'a Files) -> Vec<ItemJson<'a>> {
    let mut items = Vec::new();
    for file in &files.all {
        items.push(ItemJson {
            path: &file.name,
            link: file.link.as_deref(),
            kind: file.item.group,
            when: file.item.when,
            tokens: file.tokens,
            body: file.body,
            reason: &file.item.reason,
        });
    }
    items
}
