use std::path::Path;

use super::finding::{Finding, Findings, Tag};
use super::merge::{Merged, merge};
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

impl<'a> Checker<'a> {
    /// The findings, in the order of the text.
    pub fn check(&self, document: &Document) -> Vec<Finding> {
        self.findings(document).collect()
    }

    /// The same one by one, so that those of a large log are never all in memory.
    pub fn findings(self, document: &'a Document) -> impl Iterator<Item = Finding> + 'a {
        self.check_rules(document, |_| true)
    }

    /// Those of the rules that may run on a keystroke.
    pub fn check_quickly(&self, document: &Document) -> Vec<Finding> {
        let is_quick = |rule: &Rule| !rule.tags.contains(&Tag::Slow);
        self.check_rules(document, is_quick).collect()
    }

    /// Those of the other rules.
    pub fn check_slowly(&self, document: &Document) -> Vec<Finding> {
        let is_slow = |rule: &Rule| rule.tags.contains(&Tag::Slow);
        self.check_rules(document, is_slow).collect()
    }

    /// Those of the rules that gave the `others`.
    pub fn check_like(&self, document: &Document, others: &[Finding]) -> Vec<Finding> {
        let is_wanted = |rule: &Rule| others.iter().any(|finding| finding.rule == rule.name);
        self.check_rules(document, is_wanted).collect()
    }

    /// Only the errors, without the work that the other rules would take.
    pub fn errors(&self, document: &Document) -> Vec<Finding> {
        self.each_error(document).collect()
    }

    /// The same one by one.
    pub fn each_error(self, document: &'a Document) -> impl Iterator<Item = Finding> + 'a {
        gather(document, |rule| self.run(rule, document, Severity::Error))
    }

    /// `earlier` findings of the same document, with those of the quick project rules made anew.
    pub fn recheck_project(&self, document: &Document, earlier: &[Finding]) -> Vec<Finding> {
        let findings = gather(document, |rule| match rule.scope {
            _ if rule.tags.contains(&Tag::Slow) => None,
            RuleScope::Project => self.run(rule, document, self.least_severity()),
            RuleScope::Message | RuleScope::Prompt => {
                let kept = earlier.iter().filter(|finding| finding.rule == rule.name);
                Some(Box::new(kept.cloned()))
            }
        });
        findings.collect()
    }

    /// The one finding of a file whose bytes are no text, unless its settings turn that off.
    pub fn undecodable(&self, path: &Path, cause: DecodeError) -> Option<Finding> {
        let is_long_log =
            cause == DecodeError::TooLarge && path.extension() == Some("jsonl".as_ref());
        let mut finding = rules::unreadable(cause);
        if is_long_log {
            finding.advice = "`liacl audit` reads a transcript of any length".into();
        }
        self.of_whole_file(path, finding)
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

    /// Only the findings about text that is no message.
    pub fn unread_text(self, document: &'a Document) -> impl Iterator<Item = Finding> + 'a {
        self.check_rules(document, |rule| rule.name == rules::UNREAD_TEXT.name)
    }

    /// Only the findings about what agents load.
    pub fn loading(&self, document: &Document) -> Vec<Finding> {
        let findings = self.check_rules(document, |rule| rule.tags.contains(&Tag::Loading));
        // Pointers in messages have nothing to do with it.
        let concerns_loading = |finding: &Finding| {
            document.message_at(finding.span.start).is_none() || finding.agent.is_some()
        };
        findings.filter(concerns_loading).collect()
    }

    fn of_whole_file(&self, path: &Path, mut finding: Finding) -> Option<Finding> {
        let settings = &self.workspace.context(path).settings;
        finding.severity = settings.severity(finding.rule, finding.severity, path)?;
        (finding.severity >= self.least_severity()).then_some(finding)
    }

    pub(super) fn check_rules(
        self,
        document: &'a Document,
        is_wanted: impl Fn(&Rule) -> bool,
    ) -> Merged<'a> {
        gather(document, |rule| {
            if !is_wanted(rule) {
                return None;
            }
            self.run(rule, document, self.least_severity())
        })
    }

    fn least_severity(&self) -> Severity {
        if self.hints {
            Severity::Hint
        } else {
            Severity::Note
        }
    }

    /// The findings of one rule, with the settings and the suppression comments applied. `None` if
    /// the rule is off.
    fn run(
        self,
        rule: &'static Rule,
        document: &'a Document,
        least: Severity,
    ) -> Option<Findings<'a>> {
        let severity = document
            .settings()
            .severity(rule.name, rule.severity, &document.path)
            .filter(|severity| *severity >= least)?;

        let input = Input {
            document,
            workspace: self.workspace,
            counter: self.counter,
        };
        let suppressed = Suppressed::new(&document.suppressions, rule.name);
        let findings = rule.check.run(&input).filter_map(move |mut finding| {
            finding.rule = rule.name;
            finding.tags = rule.tags;
            finding.severity = finding.severity.min(severity);
            let is_shown = finding.severity >= least && !suppressed.covers(finding.span);
            is_shown.then_some(finding)
        });
        Some(Box::new(findings))
    }
}

fn gather<'a>(
    document: &Document,
    findings_of: impl Fn(&'static Rule) -> Option<Findings<'a>>,
) -> Merged<'a> {
    if document.settings().excludes(&document.path) {
        return merge([]);
    }
    merge(rules::ALL.iter().filter_map(findings_of))
}
