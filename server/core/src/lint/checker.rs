use super::finding::Finding;
use super::rule::Input;
use super::{
    rules,
    survey::{self, Survey},
};
use crate::base::tokens::Counter;
use crate::document::{Document, Suppressed};
use crate::schema::settings::Severity;
use crate::workspace::Workspace;

/// Runs the rules. The editor and the command line both check through this.
#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub workspace: &'a Workspace,
    pub counter: &'a Counter,
    /// Whether findings of hint severity are wanted.
    pub hints: bool,
    /// What is known of the other files. With `None` they are searched if a rule needs them.
    pub survey: Option<&'a Survey>,
}

impl Checker<'_> {
    /// The findings, in the order of the text.
    pub fn check(&self, document: &Document) -> Vec<Finding> {
        self.at_least(
            if self.hints {
                Severity::Hint
            } else {
                Severity::Note
            },
            document,
        )
    }

    /// Only the errors, without the work that the other rules would take.
    pub fn errors(&self, document: &Document) -> Vec<Finding> {
        self.at_least(Severity::Error, document)
    }

    fn at_least(&self, least: Severity, document: &Document) -> Vec<Finding> {
        let mut findings = Vec::new();
        if document.settings().excludes(&document.path) {
            return findings;
        }
        let (workspace, survey) = (self.workspace, self.survey);
        let input = Input {
            document,
            workspace,
            counter: self.counter,
            // Only a protocol file's uses take a search, and the others must not lag behind typing.
            unused: &|| {
                survey
                    .filter(|_| document.is_protocol)
                    .map_or_else(|| workspace.unused_codes(document), |it| it.unused.clone())
            },
            cards: &|| {
                survey.map_or_else(|| survey::cards(workspace, document), |it| it.cards.clone())
            },
            elsewhere: &|| {
                survey.map_or_else(
                    || workspace.declared_elsewhere(document),
                    |it| it.elsewhere.clone(),
                )
            },
            unmatched: &|| {
                survey.map_or_else(
                    || workspace.unmatched_globs(document),
                    |it| it.unmatched.clone(),
                )
            },
        };
        for rule in rules::ALL {
            let severity = document
                .settings()
                .severity(rule.name, rule.severity, &document.path);
            let Some(severity) = severity.filter(|severity| *severity >= least) else {
                continue;
            };
            let silenced = Suppressed::new(&document.suppressions, rule.name);
            for finding in (rule.check)(&input) {
                let severity = severity.min(finding.severity);
                if severity >= least && !silenced.covers(finding.span) {
                    findings.push(Finding {
                        rule: rule.name,
                        tags: rule.tags,
                        severity,
                        ..finding
                    });
                }
            }
        }
        findings.sort_by_key(|finding| (finding.span.start, std::cmp::Reverse(finding.severity)));
        findings
    }
}
