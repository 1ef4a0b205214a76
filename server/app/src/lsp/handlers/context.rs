//! What agents load: the answer to `liacl/context`, and what the session keeps of it for hints.
//! Both read many files, so they are for a worker.

use std::path::Path;

use liacl_core::base::Cancelled;
use liacl_core::base::text::relative;
use liacl_core::base::tokens::Tokenizer;
use liacl_core::ide::start::{Row, Start, StartMap};
use liacl_core::workspace::Workspace;
use liacl_core::workspace::agents::{Extent, Launch, Loading};
use liacl_core::workspace::cost::{Budget, Meter};
use tower_lsp_server::jsonrpc::Result;

use crate::lsp::ext::{AgentContext, Context, ContextNode, ContextProblem, Params};
use crate::lsp::scheduler::outdated;
use crate::lsp::session::{DocumentView, Snapshot, Starts};

/// A folder that agents are started in.
struct Place<'a> {
    snapshot: &'a Snapshot,
    workspace: &'a Workspace,
    folder: &'a Path,
}

pub fn of_agents(view: DocumentView, _: &Params) -> Result<Context> {
    let Some(folder) = view.launch_folder() else {
        return Ok(Context { agents: Vec::new() });
    };
    let place = Place {
        snapshot: view.snapshot,
        workspace: &view.snapshot.searcher(),
        folder,
    };
    let loadings = place.loadings().map_err(outdated)?;
    let agents = loadings.iter().map(|it| place.agent(it)).collect();
    Ok(Context { agents })
}

/// For the folders of all open files.
pub fn starts_for_hints(snapshot: &Snapshot) -> Starts {
    let workspace = &snapshot.searcher();
    let mut starts = Starts::new();
    for buffer in snapshot.buffers.values().filter(|buffer| buffer.is_file) {
        let context = workspace.context(&buffer.path);
        if let Some(folder) = snapshot.launch_folder(&buffer.path, &context)
            && !starts.contains_key(folder)
            && has_to_do_with_agents(&buffer.path, folder, workspace)
        {
            let place = Place {
                snapshot,
                workspace,
                folder,
            };
            starts.insert(folder.into(), place.starts());
        }
    }
    starts
}

/// Ordinary Markdown in a project without agents is no reason to walk that project.
fn has_to_do_with_agents(file: &Path, folder: &Path, workspace: &Workspace) -> bool {
    workspace.is_for_agents(file) || !workspace.agents_in_use(folder).is_empty()
}

/// `Budget` does not know that an exact tokenizer may only stand in for the agent's own.
fn verdict(budget: Budget, shown: Meter) -> String {
    let verdict = budget.verdict(shown.costs.tokenizer);
    let is_stand_in = !shown.is_exact && shown.costs.tokenizer.is_exact();
    if is_stand_in && !budget.is_unchecked() {
        return format!("≈{verdict}");
    }
    verdict
}

impl Place<'_> {
    fn loadings(&self) -> std::result::Result<Vec<Loading>, Cancelled> {
        let launch = Launch {
            extent: Extent::Everything,
            ..Launch::at(self.folder)
        };
        let agents = self.workspace.agents_to_report(&launch)?;
        agents
            .into_iter()
            .map(|agent| self.workspace.loading(agent, &launch))
            .collect()
    }

    fn starts(&self) -> Vec<Start> {
        let loadings = self.loadings().unwrap_or_default();
        let start = |loading| Start::new(loading, self.shown_meter(loading));
        loadings.iter().map(start).collect()
    }

    fn meter(&self, loading: &Loading, chosen: Option<Tokenizer>) -> Meter<'_> {
        let settings = &self.workspace.context_in(self.folder).settings;
        let counter = &self.snapshot.counter;
        Meter::new(self.workspace, counter, loading.agent, chosen, settings)
    }

    fn shown_meter(&self, loading: &Loading) -> Meter<'_> {
        self.meter(loading, self.snapshot.preferences.tokenizer)
    }

    fn agent(&self, loading: &Loading) -> AgentContext {
        let meter = self.shown_meter(loading);
        let map = StartMap::new(loading, meter, self.folder);
        let budget = self.budget(loading);
        AgentContext {
            agent: loading.agent.id(),
            title: loading.agent.title(),
            proven: loading.agent.proven_version(),
            tokenizer: meter.costs.tokenizer,
            exact: meter.is_exact,
            start: map.parts.iter().map(|part| part.tokens).sum(),
            whole: loading.is_whole(),
            budget: budget.map(|budget| budget.limit),
            budget_used: budget.map(|budget| budget.used),
            over_budget: budget.is_some_and(|budget| budget.is_exceeded()),
            verdict: budget.map(|budget| verdict(budget, meter)),
            parts: self.nodes(map.parts),
            later: self.nodes(map.later),
            never: self.nodes(map.never),
            problems: self.problems(loading),
        }
    }

    /// The editor's tokenizer has no say in it, so that the verdict is that of the findings.
    fn budget(&self, loading: &Loading) -> Option<Budget> {
        let limit = self
            .workspace
            .context_in(self.folder)
            .settings
            .context
            .budget?;
        let meter = self.meter(loading, None);
        Some(Budget {
            limit,
            used: meter.start(&loading.items),
            tokenizer: meter.costs.tokenizer,
            is_whole: loading.is_whole(),
        })
    }

    fn nodes(&self, rows: Vec<Row>) -> Vec<ContextNode> {
        let node = |row: Row| ContextNode {
            kind: row.kind,
            name: row.name,
            uri: row.path.and_then(|path| self.snapshot.uri_of(&path)),
            line: row.line,
            tokens: row.tokens,
            reason: row.reason,
            children: self.nodes(row.children),
        };
        rows.into_iter().map(node).collect()
    }

    fn problems(&self, loading: &Loading) -> Vec<ContextProblem> {
        let mut problems = Vec::new();
        for problem in &loading.problems {
            problems.push(ContextProblem {
                name: relative(&problem.path, self.folder),
                uri: self.snapshot.uri_of(&problem.path),
                cause: problem.kind.to_string(),
            });
        }
        problems
    }
}
