//! The figures of two reports, side by side.

use std::collections::BTreeMap;
use std::path::Path;

use liacl_core::base::tokens::Tokenizer;
use liacl_core::schema::Agent;
use liacl_core::workspace::agents::When;
use liacl_core::workspace::cost::{Meter, Part};
use serde::Serialize;

use super::change::{self, Change, Counts};
use super::prompts::Prompts;
use crate::cli::Session;
use crate::cli::commands::context::report::{AgentReport, File};
use crate::cli::past::Past;

#[derive(Serialize)]
pub struct Comparison<'a> {
    #[serde(rename = "ref")]
    pub name: &'a str,
    commit: &'a str,
    /// In the order of the report.
    pub agents: Vec<StartChange>,
    /// These two are those of the prompts.
    pub tokenizer: Tokenizer,
    exact: bool,
    pub prompts: Vec<Change>,
    #[serde(skip)]
    pub meter: Meter<'a>,
}

#[derive(Serialize)]
pub struct StartChange {
    agent: Agent,
    pub start: Change,
    pub items: Vec<Change>,
    /// What each adds to the start, once it is enabled.
    pub plugins: Vec<Change>,
    #[serde(skip)]
    pub is_further_over_budget: bool,
}

impl<'a> Comparison<'a> {
    /// `then` and `now` are about the same agents. `meter` counts the prompts.
    pub fn new(
        past: &'a Past,
        session: &'a Session,
        folder: &Path,
        [then, now]: [&[AgentReport]; 2],
        meter: Meter<'a>,
    ) -> Self {
        let files = then.iter().chain(now).flat_map(AgentReport::every_file);
        let prompts = Prompts {
            now: session,
            then: &past.session,
            loaded: files.map(|file| file.item.path.to_path_buf()).collect(),
            meter,
        };
        let pairs = then.iter().zip(now);
        Self {
            name: &past.name,
            commit: &past.commit,
            agents: pairs
                .map(|(then, now)| StartChange::new(then, now))
                .collect(),
            tokenizer: meter.costs.tokenizer,
            exact: meter.is_exact,
            prompts: prompts.changed_under(folder),
            meter,
        }
    }
}

impl StartChange {
    fn new(then: &AgentReport, now: &AgentReport) -> Self {
        let [old_files, new_files] = [then, now].map(paid_files);
        let tokens = |files: &BTreeMap<&str, &File>| -> Counts {
            let files = files.values();
            files.map(|file| (file.name.clone(), file.tokens)).collect()
        };
        let mut items = change::between(&tokens(&old_files), &tokens(&new_files));
        for item in &mut items {
            let name = item.name.as_str();
            if let (Some(old), Some(new)) = (old_files.get(name), new_files.get(name)) {
                item.sections = change::between(&sections(old, then), &sections(new, now));
            }
        }
        Self {
            agent: now.agent,
            start: Change::new(
                now.agent.title(),
                Some(then.files.start),
                Some(now.files.start),
            ),
            items,
            plugins: change::between(&plugins(then), &plugins(now)),
            is_further_over_budget: now.overrun() > then.overrun(),
        }
    }

    /// Those of its files, and then those of its plugins.
    pub fn rows(&self, shows_all: bool) -> Vec<(Change, usize)> {
        let mut plugins = self.plugins.clone();
        for plugin in &mut plugins {
            plugin.name = format!("plugin {}, once enabled", plugin.name);
        }
        [
            change::rows(&self.items, shows_all),
            change::rows(&plugins, shows_all),
        ]
        .concat()
    }
}

fn paid_files<'a>(agent: &'a AgentReport) -> BTreeMap<&'a str, &'a File<'a>> {
    let paid = agent
        .files
        .all
        .iter()
        .filter(|it| it.item.when.is_in_start());
    paid.map(|file| (file.name.as_str(), file)).collect()
}

fn plugins(agent: &AgentReport) -> Counts {
    let plugins = agent.plugins.iter();
    plugins
        .map(|(name, files)| ((*name).into(), files.start))
        .collect()
}

/// Sections of one title count together.
fn sections(file: &File, agent: &AgentReport) -> Counts {
    let mut counts = Counts::new();
    if file.item.when == When::Start {
        for Part { name, tokens, .. } in agent.meter.parts(file.item).main_sections() {
            *counts.entry(name.clone()).or_default() += tokens;
        }
    }
    counts
}
