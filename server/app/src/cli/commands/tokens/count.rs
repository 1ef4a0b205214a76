//! The counts that `tokens` prints.

use liacl_core::base::text::Unit;
use liacl_core::base::tokens::Tokenizer;
use liacl_core::document::{Document, FileKind};
use liacl_core::workspace::agents::Form;
use liacl_core::workspace::cost::{Budget, Costs, Part, each_file_once};
use serde::Serialize;

use crate::cli::source::{Origin, Source};
use crate::cli::{Failure, Session};

const MAX_OPENING_CHARS: usize = 48;

/// What is listed under each file.
#[derive(Clone, Copy)]
pub struct Detail {
    pub sections: bool,
    /// With these, a file is counted as an agent loads it.
    pub imports: bool,
    pub messages: bool,
}

pub struct Counts {
    /// Largest first.
    pub files: Vec<CountedFile>,
    /// These two take each file once, though several may import it.
    pub total: usize,
    pub distinct_files: usize,
    pub tokenizer: Tokenizer,
    pub detail: Detail,
}

pub struct CountedFile {
    /// The whole file, named as the user would write it.
    pub part: Part,
    /// Its other names.
    pub links: Vec<String>,
    /// The command line asks for it.
    pub is_named: bool,
    pub budget: Option<Budget>,
    pub messages: Vec<CountedMessage>,
}

#[derive(Serialize)]
pub struct CountedMessage {
    /// From 1.
    pub line: usize,
    /// Its first words.
    #[serde(skip)]
    pub opening: String,
    pub tokens: usize,
}

impl Counts {
    pub fn new(files: Vec<CountedFile>, tokenizer: Tokenizer, detail: Detail) -> Self {
        let distinct = each_file_once(files.iter().map(|file| &file.part));
        Self {
            files,
            total: distinct.iter().sum(),
            distinct_files: distinct.len(),
            tokenizer,
            detail,
        }
    }
}

impl CountedFile {
    /// Of two names for one file, the greater tells more.
    fn weight(&self) -> (bool, usize, bool) {
        let is_over_budget = self.budget.is_some_and(Budget::is_exceeded);
        (is_over_budget, self.part.tokens, self.budget.is_some())
    }
}

pub struct FileCounter<'a> {
    pub session: &'a Session,
    pub costs: Costs<'a>,
    pub detail: Detail,
}

impl FileCounter<'_> {
    /// A file with several names is listed under the one that tells most, as a link can bring
    /// imports or a budget.
    pub fn count(&self, source: &Source) -> Result<Option<CountedFile>, Failure> {
        let loaded = self.session.load(source);
        let Some(loaded) = loaded.map_err(|cause| source.cannot_read(cause))? else {
            return Ok(None);
        };
        let mut best = self.count_as(source, source, &loaded.document);
        for link in &source.links {
            let linked = self.session.parse_as(link, &loaded.document);
            let Some(counted) = self.count_as(source, link, &linked) else {
                continue;
            };
            if best
                .as_ref()
                .is_none_or(|best| counted.weight() > best.weight())
            {
                best = Some(counted);
            }
        }
        Ok(best)
    }

    /// Counts `file` under one of its names. `None` if under that name it costs an agent nothing.
    fn count_as(&self, file: &Source, name: &Source, document: &Document) -> Option<CountedFile> {
        // In a folder, a README is no cost to an agent.
        let is_for_people = document.kind == FileKind::Markdown && !document.is_prompt;
        if is_for_people && name.origin == Origin::Walked {
            return None;
        }
        let mut part = if self.detail.imports {
            self.costs.map(document)
        } else {
            self.costs.map_alone(document, Form::AsSaved)
        };
        part.name.clone_from(&name.name);

        let budget = self.budget(document);
        let may_fail = name.origin != Origin::Extra && !document.is_presumed_prompt;
        if may_fail && (self.detail.imports || budget.is_some()) {
            self.fail_on_unread_imports(document);
        }
        let other_names = file.with_links().filter(|other| other.path != name.path);
        Some(CountedFile {
            part,
            links: other_names.map(|other| other.name.clone()).collect(),
            is_named: file.is_named(),
            budget,
            messages: self.messages(document),
        })
    }

    fn budget(&self, document: &Document) -> Option<Budget> {
        // The total takes a second count, which a file without a budget does not need.
        document.settings().budget(&document.path)?;
        self.costs.total(document).budget
    }

    fn fail_on_unread_imports(&self, document: &Document) {
        for import in self.session.workspace.unread_imports(document) {
            self.session.add_failure(&self.session.cannot_read(&import));
        }
    }

    fn messages(&self, document: &Document) -> Vec<CountedMessage> {
        if !self.detail.messages {
            return Vec::new();
        }
        let lines = document.line_index(Unit::Byte);
        let mut messages = Vec::new();
        for message in &document.facts.messages {
            let first_line = document.slice(message.first_line());
            messages.push(CountedMessage {
                line: lines.line_of(message.span.start) + 1,
                opening: first_line.chars().take(MAX_OPENING_CHARS).collect(),
                tokens: self.costs.message(document, message),
            });
        }
        messages
    }
}
