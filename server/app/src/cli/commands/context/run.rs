//! One run, from each agent's loading to the exit code.

use std::sync::Arc;

use liacl_core::base::text::{UnreadFile, normalize};
use liacl_core::lint::Checker;
use liacl_core::schema::Agent;
use liacl_core::workspace::Viewpoint;
use liacl_core::workspace::agents::{Extent, Launch, Loading, ProblemKind};
use liacl_core::workspace::cost::Meter;

use super::arguments::{Arguments, Format};
use super::notes::Notes;
use super::report::{AgentReport, Report};
use super::since::{self, Comparison};
use super::{json, markdown, text};
use crate::cli::past::{self, Past};
use crate::cli::{Exit, Failure, Outcome, Session, parallel, terminal};

struct Run<'a> {
    arguments: &'a Arguments,
    session: &'a Session,
    launch: Launch,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let folder = normalize(&session.folder.join(&arguments.folder));
    if !folder.is_dir() {
        let name = arguments.folder.to_string_lossy().into();
        return Err(Failure::NoFolder { name });
    }
    session.verify_settings(&folder.join("_"))?;
    let since = arguments.since.as_deref();
    let mut past = since
        .map(|name| Past::new(name, &folder, session))
        .transpose()?;
    let launch = Launch {
        folder,
        includes_user: arguments.user,
        extent: Extent::Everything,
    };

    let mut sessions = vec![session];
    sessions.extend(past.as_ref().map(|past| &past.session));
    let viewpoint = Arc::new(Viewpoint {
        folder: launch.folder.clone(),
        agents: agents(&arguments.agent, &launch, &sessions),
        tokenizer: arguments.tokenizer,
    });
    if let Some(past) = &mut past {
        past.session.workspace.viewpoint = Some(Arc::clone(&viewpoint));
    }

    let loadings = loadings(&viewpoint.agents, &launch, session);
    let run = Run {
        arguments,
        session,
        launch,
    };
    let report = run.report(&loadings, &viewpoint, past.as_ref());
    match &past {
        Some(past) => run.print_changes(&report, &viewpoint.agents, past),
        None => run.print(report, &loadings),
    }
}

impl<'a> Run<'a> {
    fn report(
        &self,
        loadings: &'a [Loading],
        viewpoint: &Arc<Viewpoint>,
        past: Option<&Past>,
    ) -> Report<'a> {
        let Self {
            arguments, session, ..
        } = *self;
        for loading in loadings {
            fail_on_unreadable_files(loading, session);
        }
        let mut workspace = session.workspace.clone();
        workspace.viewpoint = Some(Arc::clone(viewpoint));
        let notes = Notes {
            session,
            checker: Checker {
                workspace: &workspace,
                ..session.checker()
            },
            chosen: &arguments.agent,
            past,
        };
        Report {
            agents: self.agent_reports(loadings, session),
            notes: notes.of(loadings),
            unchecked: past::unchecked(session, past),
            other_readers: Vec::new(),
            shows_all: arguments.all,
        }
    }

    /// The budget is that of `session`, which may be an earlier one.
    fn agent_reports(&self, loadings: &'a [Loading], session: &Session) -> Vec<AgentReport<'a>> {
        let context = session.workspace.context_in(&self.launch.folder);
        let budget = self.arguments.budget.or(context.settings.context.budget);
        let report = |loading: &'a Loading| {
            AgentReport::new(loading, self.meter(loading.agent), budget, session)
        };
        loadings.iter().map(report).collect()
    }

    fn meter(&self, agent: Agent) -> Meter<'a> {
        let Session {
            workspace, counter, ..
        } = self.session;
        let settings = &workspace.context_in(&self.launch.folder).settings;
        Meter::new(
            workspace,
            counter,
            agent,
            self.arguments.tokenizer,
            settings,
        )
    }

    fn print(&self, mut report: Report, loadings: &[Loading]) -> Outcome {
        if self.arguments.agent.is_empty() && self.arguments.format == Format::Text {
            report.other_readers = other_readers(loadings, &self.launch, self.session);
        }
        match self.arguments.format {
            Format::Text => terminal::print(&text::report(&report))?,
            Format::Json => terminal::print_json(&json::report(&report, None))?,
            Format::Markdown => terminal::write_bytes(markdown::report(&report).as_bytes())?,
        }
        Ok(Exit::findings_if(
            report.agents.iter().any(AgentReport::is_over_budget),
        ))
    }

    fn print_changes(&self, report: &Report, agents: &[Agent], past: &Past) -> Outcome {
        let old_loadings = loadings(agents, &self.launch, &past.session);
        let then = self.agent_reports(&old_loadings, &past.session);
        // So a file has much the same figure in both tables.
        let meter = self.meter(agents.first().copied().unwrap_or(Agent::Codex));
        let reports = [then.as_slice(), &report.agents];
        let since = Comparison::new(past, self.session, &self.launch.folder, reports, meter);
        past.verify()?;

        match self.arguments.format {
            Format::Text => terminal::print(&since::text::report(report, &since))?,
            Format::Json => terminal::print_json(&json::report(report, Some(&since)))?,
            Format::Markdown => {
                terminal::write_bytes(since::markdown::report(report, &since).as_bytes())?
            }
        }
        Ok(Exit::findings_if(
            since.agents.iter().any(|it| it.is_further_over_budget),
        ))
    }
}

/// The `chosen` ones, or else those that any of the `sessions` uses. Nothing cancels a command's
/// searches, so none fails.
fn agents(chosen: &[Agent], launch: &Launch, sessions: &[&Session]) -> Vec<Agent> {
    let mut agents = chosen.to_vec();
    for Session { workspace, .. } in sessions {
        // An agent's rules read one file after the other, which would leave all threads but one idle.
        let likely = workspace.likely_loaded(&launch.folder).unwrap_or_default();
        parallel::map(&likely, |path| workspace.cached_document(path).is_ok());
        if chosen.is_empty() {
            agents.extend(workspace.agents_to_report(launch).unwrap_or_default());
        }
    }
    agents.sort();
    agents.dedup();
    agents
}

fn loadings(agents: &[Agent], launch: &Launch, session: &Session) -> Vec<Loading> {
    parallel::filter_map(agents, |agent| {
        session.workspace.loading(*agent, launch).ok()
    })
}

/// The agents that are not in the report, and would start with some of these files too.
fn other_readers(reported: &[Loading], launch: &Launch, session: &Session) -> Vec<Agent> {
    let workspace = &session.workspace;
    let context = workspace.context_in(&launch.folder);
    let start = Launch::at(&launch.folder);
    let has_start = |agent: Agent| {
        let loading = workspace.loading(agent, &start);
        loading.is_ok_and(|loading| loading.items.iter().any(|item| item.when.is_in_start()))
    };
    let mut agents = Agent::ALL.to_vec();
    agents.retain(|agent| reported.iter().all(|loading| loading.agent != *agent));
    agents.retain(|agent| context.settings.context.admits(*agent) && has_start(*agent));
    agents
}

fn fail_on_unreadable_files(loading: &Loading, session: &Session) {
    for problem in &loading.problems {
        if let ProblemKind::Unreadable(cause) = &problem.kind {
            let (path, cause) = (problem.path.clone(), cause.clone());
            session.add_failure(&session.cannot_read(&UnreadFile { path, cause }));
        }
    }
}
