//! The figures that every format shows.

use std::cmp::Reverse;

use liacl_core::base::text::grouped;
use liacl_core::schema::Agent;
use liacl_core::workspace::agents::{Item, Loading, Problem, ProblemKind, When};
use liacl_core::workspace::cost::Meter;

use super::notes::Note;
use crate::cli::{Session, parallel};

pub const NOT_COUNTED: &str =
    "Not counted: an agent's own system prompt and tools, and what hooks print.";
pub const NO_AGENT: &str =
    "No agent's files are here: no CLAUDE.md, AGENTS.md, GEMINI.md, rules or skills.";

const MAX_REMARKS: usize = 10;

pub struct Report<'a> {
    pub agents: Vec<AgentReport<'a>>,
    pub notes: Vec<Note>,
    /// Why some references were not checked.
    pub unchecked: Vec<String>,
    /// Agents that are not in use, and would load some of the files.
    pub other_readers: Vec<Agent>,
    pub shows_all: bool,
}

pub struct AgentReport<'a> {
    pub agent: Agent,
    pub meter: Meter<'a>,
    pub budget: Option<usize>,
    /// False if a file cannot be read.
    pub is_whole: bool,
    pub files: Files<'a>,
    /// By name.
    pub plugins: Vec<(&'a str, Files<'a>)>,
    /// Each with the name of its file.
    pub problems: Vec<(String, &'a Problem)>,
}

pub struct Files<'a> {
    pub all: Vec<File<'a>>,
    /// The tokens of those that are sent with every request.
    pub start: usize,
}

pub struct File<'a> {
    pub item: &'a Item,
    /// As the user would write it.
    pub name: String,
    /// The link by which the agent reaches it.
    pub link: Option<String>,
    pub tokens: usize,
    pub body: Option<usize>,
}

impl Report<'_> {
    /// The notes and the problems of all agents, one line each. The harmless ones come last.
    pub fn remarks(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.notes.iter().map(Note::to_string).collect();
        let mut problems: Vec<_> = self
            .agents
            .iter()
            .flat_map(|agent| &agent.problems)
            .collect();
        // Those are failures, and are printed as such.
        problems.retain(|(_, problem)| !matches!(problem.kind, ProblemKind::Unreadable(_)));
        problems.sort_by_key(|(name, problem)| (is_harmless(problem), name));
        problems.dedup_by_key(|(name, _)| name);
        for (name, problem) in problems {
            lines.push(format!("note: {name}: {}", problem.kind));
        }

        if !self.shows_all && lines.len() > MAX_REMARKS {
            let rest = lines.split_off(MAX_REMARKS - 1);
            lines.push(format!("and {} more notes; --all shows them", rest.len()));
        }
        lines.extend_from_slice(&self.unchecked);
        lines
    }
}

fn is_harmless(problem: &Problem) -> bool {
    matches!(
        problem.kind,
        ProblemKind::FrontMatter {
            is_mended: true,
            ..
        }
    )
}

impl<'a> AgentReport<'a> {
    pub fn new(
        loading: &'a Loading,
        meter: Meter<'a>,
        budget: Option<usize>,
        session: &Session,
    ) -> Self {
        let plugins = loading.plugins.iter();
        let problems = loading.problems.iter();
        Self {
            agent: loading.agent,
            meter,
            budget,
            is_whole: loading.is_whole(),
            files: Files::new(&loading.items, meter, session),
            plugins: plugins
                .map(|it| (it.name.as_str(), Files::new(&it.items, meter, session)))
                .collect(),
            problems: problems.map(|it| (session.name_of(&it.path), it)).collect(),
        }
    }

    pub fn is_over_budget(&self) -> bool {
        self.overrun() > 0
    }

    pub fn overrun(&self) -> usize {
        self.budget
            .map_or(0, |budget| self.files.start.saturating_sub(budget))
    }

    /// Those of its plugins too.
    pub fn every_file(&self) -> impl Iterator<Item = &File<'a>> {
        let of_plugins = self.plugins.iter().flat_map(|(_, files)| &files.all);
        self.files.all.iter().chain(of_plugins)
    }

    /// "Codex starts with 1,200 tokens"
    pub fn headline(&self) -> String {
        let at_least = if self.is_whole { "" } else { "at least " };
        if self.files.start == 0 && self.is_whole {
            return format!("{} starts with no file from here", self.agent);
        }
        let tokens = self.meter.show(self.files.start);
        let noun = if self.files.start == 1 {
            "token"
        } else {
            "tokens"
        };
        format!("{} starts with {at_least}{tokens} {noun}", self.agent)
    }

    /// "200 over the budget of 1,000"
    pub fn verdict(&self) -> Option<String> {
        let budget = self.budget?;
        let difference = self.meter.show(self.files.start.abs_diff(budget));
        let side = if self.is_over_budget() {
            "over"
        } else {
            "under"
        };
        Some(format!(
            "{difference} {side} the budget of {}",
            grouped(budget)
        ))
    }

    /// How it was counted, and how far our rules for this agent can be trusted.
    pub fn method(&self) -> String {
        let tokenizer = self.meter.costs.tokenizer;
        let count = match (self.meter.is_exact, tokenizer.is_exact()) {
            (true, _) => tokenizer.to_string(),
            (false, true) => format!("estimated with {tokenizer}"),
            (false, false) => "estimated".into(),
        };
        match self.agent.proven_version() {
            Some(version) => format!("{count}; proven against {version}"),
            None => format!("{count}; from its documentation, not proven"),
        }
    }
}

impl<'a> Files<'a> {
    fn new(items: &'a [Item], meter: Meter, session: &Session) -> Self {
        let counts = parallel::map(items, |item| (meter.tokens(item), meter.body(item)));
        let mut all = Vec::new();
        for (item, (tokens, body)) in items.iter().zip(counts) {
            let reached_by = &item.document.path;
            all.push(File {
                item,
                name: session.name_of(&item.path),
                link: (*reached_by != item.path).then(|| session.name_of(reached_by)),
                tokens,
                body,
            });
        }
        let paid = all.iter().filter(|file| file.item.when.is_in_start());
        let start = paid.map(|file| file.tokens).sum();
        Self { all, start }
    }

    /// Largest first.
    pub fn of(&self, when: When) -> Vec<&File<'a>> {
        let mut files: Vec<&File> = self
            .all
            .iter()
            .filter(|file| file.item.when == when)
            .collect();
        files.sort_by_key(|file| Reverse(file.tokens));
        files
    }
}
