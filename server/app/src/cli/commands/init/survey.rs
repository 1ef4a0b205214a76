//! A look at the repository: its agents, its messages and its templates.

use std::collections::BTreeSet;
use std::path::PathBuf;

use liacl_core::base::text::Unit;
use liacl_core::document::Document;
use liacl_core::schema::{Agent, Dialect};

use crate::cli::options::Inputs;
use crate::cli::{Session, discover};

#[derive(Default)]
pub struct Survey {
    pub coding_agents: Vec<Agent>,
    pub subagents: BTreeSet<String>,
    /// The built-in ones that its files hold messages in.
    pub dialects: BTreeSet<Dialect>,
    pub formats: BTreeSet<String>,
    /// Those in an agent's own file first.
    pub templates: Vec<Template>,
}

/// One that could be declared.
pub struct Template {
    pub file: String,
    pub line: usize,
    pub sample: String,
    pub is_an_agents: bool,
    /// A format in its file would hold for no other, unless the settings name the file.
    pub is_out_of_sight: bool,
}

impl Survey {
    pub fn of(session: &Session) -> Self {
        let inputs = Inputs {
            paths: vec![PathBuf::from(".")],
            stdin_name: None,
        };
        let files = session.each(&discover::texts(&inputs, session), |source| {
            let loaded = session.load(source).unwrap_or_default();
            Ok(loaded.map(|loaded| Self::of_file(&loaded.document, &source.name)))
        });
        let mut survey = Self {
            coding_agents: session.workspace.agents_in_use(&session.folder),
            ..Self::default()
        };
        for file in files {
            survey.subagents.extend(file.subagents);
            survey.dialects.extend(file.dialects);
            survey.formats.extend(file.formats);
            survey.templates.extend(file.templates);
        }
        survey
            .templates
            .sort_by_key(|it| (!it.is_an_agents, it.is_out_of_sight));
        survey
    }

    fn of_file(document: &Document, name: &str) -> Self {
        let context = &document.context;
        let agent = context.agent_of(&document.path, &document.text);
        let agent = agent.filter(|_| document.is_for_agents());
        let dialects = document.facts.messages.iter().map(|it| it.dialect);
        let mut survey = Self {
            dialects: dialects.filter(|it| *it != Dialect::Team).collect(),
            formats: document.formats().map(|it| it.name.clone()).collect(),
            ..Self::default()
        };
        if document.is_for_agents() {
            let lines = document.line_index(Unit::Byte);
            let found = document.undeclared_templates().into_iter();
            // A prompt often shows one template several times.
            let mut seen = BTreeSet::new();
            for template in found.filter(|it| it.is_likely && seen.insert(it.sample.clone())) {
                survey.templates.push(Template {
                    file: name.into(),
                    line: lines.line_of(template.block.start) + 1,
                    sample: template.sample,
                    is_an_agents: agent.is_some(),
                    is_out_of_sight: !document.shares_formats(),
                });
            }
        }
        survey.subagents.extend(agent);
        survey
    }
}
