//! What a rule is made of.

use super::finding::{Finding, Findings, Tag};
use crate::base::tokens::Counter;
use crate::document::Document;
use crate::schema::Agent;
use crate::schema::settings::Severity;
use crate::workspace::Workspace;
use crate::workspace::cost::Meter;

pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    pub scope: RuleScope,
    pub tags: &'static [Tag],
    /// One sentence.
    pub summary: &'static str,
    /// Markdown: why it matters, and where its limits are.
    pub explanation: &'static str,
    pub example: Example,
    pub check: Check,
}

/// How a rule gives its findings.
#[derive(Clone, Copy)]
pub enum Check {
    /// All together, in any order.
    AtOnce(fn(&Input) -> Vec<Finding>),
    /// One by one, sorted by their start. A rule about messages needs this, since a log can have
    /// millions of findings.
    InOrder(for<'a> fn(&Input<'a>) -> Findings<'a>),
}

impl Check {
    pub(super) fn run<'a>(self, input: &Input<'a>) -> Findings<'a> {
        match self {
            Self::InOrder(check) => check(input),
            Self::AtOnce(check) => {
                let mut findings = check(input);
                findings.sort_by_key(|finding| finding.span.start);
                Box::new(findings.into_iter())
            }
        }
    }
}

/// What a rule looks at. It is also the name of the rule's folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleScope {
    /// The messages in one file.
    Message,
    /// The rest of one file, and the files that it names.
    Prompt,
    /// All the files of the project. Only these rules may search the workspace.
    Project,
}

/// `bad` gives a finding of the rule, and `good` gives none of any rule above a hint.
pub struct Example {
    /// Other files of the project, by name.
    pub given: &'static [(&'static str, &'static str)],
    pub file: &'static str,
    pub bad: &'static str,
    pub good: &'static str,
}

/// What a rule may read.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub document: &'a Document,
    /// A search of it fails if it is cancelled, or while an editor cannot wait for it. The rule then
    /// reports what it knows without the search, and an editor runs it again.
    pub workspace: &'a Workspace,
    pub counter: &'a Counter,
}

impl<'a> Input<'a> {
    pub fn meter(&self, agent: Agent) -> Meter<'a> {
        let chosen = self
            .workspace
            .viewpoint
            .as_ref()
            .and_then(|it| it.tokenizer);
        let settings = self.document.settings();
        Meter::new(self.workspace, self.counter, agent, chosen, settings)
    }
}

impl Rule {
    /// The page in the manual and in `liacl explain`, without a heading.
    pub fn page(&self) -> String {
        let Example {
            given,
            file,
            bad,
            good,
        } = self.example;
        let mut page = format!(
            "{} Default: {}.\n\n{}\n",
            self.summary,
            self.severity.name(),
            self.explanation
        );
        for (other_file, text) in given {
            page += &fenced("With", other_file, text);
        }
        page + &fenced("Reported, in", file, bad) + &fenced("Clean, in", file, good)
    }
}

fn fenced(title: &str, file: &str, text: &str) -> String {
    let label = file.rsplit('.').next().unwrap_or_default();
    let marks = if text.contains("```") { "````" } else { "```" };
    format!("\n{title} `{file}`:\n\n{marks}{label}\n{text}\n{marks}\n")
}
