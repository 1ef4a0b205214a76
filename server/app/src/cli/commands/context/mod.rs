//! `liacl context`: what each agent starts with, and what it loads later.

mod json;
mod markdown;
mod notes;
mod report;
mod row;
mod table;
mod text;

use std::path::PathBuf;

use liacl_core::base::text::{UnreadFile, normalize};
use liacl_core::base::tokens::Tokenizer;
use liacl_core::schema::Agent;
use liacl_core::workspace::agents::{Extent, Launch, Loading, ProblemKind};
use liacl_core::workspace::cost::Meter;

use self::report::{AgentReport, Report};
use crate::cli::{Exit, Failure, Outcome, Session, parallel, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that the agent is started in
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// claude-code, codex, gemini, cursor or copilot [default: those in use]
    #[arg(long, value_delimiter = ',')]
    agent: Vec<Agent>,
    /// Add the files in your home folder and above the repository
    #[arg(long)]
    user: bool,
    /// Exit with 1 if an agent starts with more tokens
    #[arg(long, value_name = "TOKENS")]
    budget: Option<usize>,
    /// List every file and note, and not only the largest and the first
    #[arg(long)]
    all: bool,
    /// cl100k, o200k, or the estimates claude and claude-legacy [default: each agent's own]
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let folder = normalize(&session.folder.join(&arguments.folder));
    if !folder.is_dir() {
        let name = arguments.folder.to_string_lossy().into();
        return Err(Failure::NoFolder { name });
    }
    session.verify_settings(&folder.join("_"))?;
    let context = session.workspace.context_in(&folder);
    let budget = arguments.budget.or(context.settings.context.budget);
    let launch = Launch {
        folder,
        includes_user: arguments.user,
        extent: Extent::Everything,
    };

    let loadings = loadings(&arguments.agent, &launch, session);
    let mut agents = Vec::new();
    for loading in &loadings {
        fail_on_unreadable_files(loading, session);
        let meter = Meter::new(
            &session.workspace,
            &session.counter,
            loading.agent,
            arguments.tokenizer,
            &context.settings,
        );
        agents.push(AgentReport::new(loading, meter, budget, session));
    }
    let mut report = Report {
        agents,
        notes: notes::notes(&loadings, &arguments.agent, session),
        other_readers: Vec::new(),
        shows_all: arguments.all,
    };
    if arguments.agent.is_empty() && arguments.format == Format::Text {
        report.other_readers = other_readers(&loadings, &launch, session);
    }
    match arguments.format {
        Format::Text => terminal::print(&text::report(&report))?,
        Format::Json => terminal::print_json(&json::report(&report))?,
        Format::Markdown => terminal::write_bytes(markdown::report(&report).as_bytes())?,
    }
    Ok(Exit::findings_if(
        report.agents.iter().any(AgentReport::is_over_budget),
    ))
}

/// Nothing cancels a command's searches, so none fails.
fn loadings(chosen: &[Agent], launch: &Launch, session: &Session) -> Vec<Loading> {
    let workspace = &session.workspace;
    // An agent's rules read one file after the other, which would leave all threads but one idle.
    let likely = workspace.likely_loaded(&launch.folder).unwrap_or_default();
    parallel::map(&likely, |path| workspace.cached_document(path).is_ok());

    let agents = if chosen.is_empty() {
        workspace.agents_to_report(launch).unwrap_or_default()
    } else {
        Agent::ALL
            .into_iter()
            .filter(|agent| chosen.contains(agent))
            .collect()
    };
    parallel::filter_map(&agents, |agent| workspace.loading(*agent, launch).ok())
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
