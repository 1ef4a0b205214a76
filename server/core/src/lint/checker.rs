use std::cmp::Reverse;
use std::path::Path;

use super::finding::{Finding, Tag};
use super::rule::{Input, Rule, RuleScope};
use super::rules;
use crate::base::text::{DecodeError, relative};
use crate::base::tokens::Counter;
use crate::document::{Document, Suppressed};
use crate::schema::settings::Severity;
use crate::workspace::Workspace;

/// Runs the rules. The editor, the hook and the command line all check through this.
#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub workspace: &'a Workspace,
    pub counter: &'a Counter,
    /// Whether findings of hint severity are wanted.
    pub hints: bool,
}

impl Checker<'_> {
    /// The findings, in the order of the text.
    pub fn check(&self, document: &Document) -> Vec<Finding> {
        self.check_rules(document, |_| true)
    }

    /// Only the errors, without the work that the other rules would take.
    pub fn errors(&self, document: &Document) -> Vec<Finding> {
        gather(document, |rule| self.run(rule, document, Severity::Error))
    }

    /// `earlier` findings of the same document, with those of the project rules made anew.
    pub fn recheck_project(&self, document: &Document, earlier: &[Finding]) -> Vec<Finding> {
        gather(document, |rule| match rule.scope {
            RuleScope::Project => self.run(rule, document, self.least_severity()),
            RuleScope::Message | RuleScope::Prompt => earlier
                .iter()
                .filter(|finding| finding.rule == rule.name)
                .cloned()
                .collect(),
        })
    }

    /// The one finding of a file whose bytes are no text, unless its settings turn that off.
    pub fn undecodable(&self, path: &Path, cause: DecodeError) -> Option<Finding> {
        self.of_whole_file(path, rules::unreadable(cause))
    }

    /// The same for a link that leads to no file, unless a clone may well lack that file.
    pub fn dangling_link(&self, link: &Path) -> Option<Finding> {
        let files = &self.workspace.files;
        if files.are_optional(&[link]) == [true] {
            return None;
        }
        let folder = files.identity(link.parent()?);
        let target = relative(&files.identity(link), &folder);
        self.of_whole_file(link, rules::dangling_link(&target))
    }

    /// Only the findings about what agents load.
    pub fn loading(&self, document: &Document) -> Vec<Finding> {
        let mut findings = self.check_rules(document, |rule| rule.tags.contains(&Tag::Loading));
        // Pointers in messages have nothing to do with it.
        findings.retain(|finding| {
            document.message_at(finding.span.start).is_none() || finding.agent.is_some()
        });
        findings
    }

    fn of_whole_file(&self, path: &Path, mut finding: Finding) -> Option<Finding> {
        let settings = &self.workspace.context(path).settings;
        finding.severity = settings.severity(finding.rule, finding.severity, path)?;
        (finding.severity >= self.least_severity()).then_some(finding)
    }

    pub(super) fn check_rules(
        &self,
        document: &Document,
        is_wanted: fn(&Rule) -> bool,
    ) -> Vec<Finding> {
        gather(document, |rule| {
            if is_wanted(rule) {
                self.run(rule, document, self.least_severity())
            } else {
                Vec::new()
            }
        })
    }

    fn least_severity(&self) -> Severity {
        if self.hints {
            Severity::Hint
        } else {
            Severity::Note
        }
    }

    /// The findings of one rule, with the settings and the suppression comments applied.
    fn run(&self, rule: &Rule, document: &Document, least: Severity) -> Vec<Finding> {
        let severity = document
            .settings()
            .severity(rule.name, rule.severity, &document.path);
        let Some(severity) = severity.filter(|severity| *severity >= least) else {
            return Vec::new();
        };

        let input = Input {
            document,
            workspace: self.workspace,
            counter: self.counter,
        };
        let mut findings = (rule.check)(&input);
        for finding in &mut findings {
            finding.rule = rule.name;
            finding.tags = rule.tags;
            finding.severity = finding.severity.min(severity);
        }
        let suppressed = Suppressed::new(&document.suppressions, rule.name);
        findings.retain(|finding| finding.severity >= least && !suppressed.covers(finding.span));
        findings
    }
}

fn gather(document: &Document, findings_of: impl Fn(&Rule) -> Vec<Finding>) -> Vec<Finding> {
    if document.settings().excludes(&document.path) {
        return Vec::new();
    }
    let mut findings: Vec<Finding> = rules::ALL.iter().flat_map(findings_of).collect();
    findings.sort_by_key(|finding| (finding.span.start, Reverse(finding.severity)));
    findings
}
