//! From a document to its findings, and from findings to fixed text.

mod fix;
mod survey;

pub use fix::{Fixed, format};
pub use survey::Survey;

use crate::config::Severity;
use crate::document::Document;
use crate::project::Project;
use crate::rules::{self, Finding, Input, Rule};
use crate::text::Span;
use crate::tokens::Counter;

/// Runs the rules. The editor and the command line both check through this.
#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub project: &'a Project,
    pub counter: &'a Counter,
    /// Whether findings of hint severity are wanted.
    pub hints: bool,
    /// What is known of the other files. With `None` they are searched if a rule needs them.
    pub survey: Option<&'a Survey>,
}

impl Checker<'_> {
    /// The findings, in the order of the text.
    pub fn check(&self, document: &Document) -> Vec<Finding> {
        self.at_least(if self.hints { Severity::Hint } else { Severity::Note }, document)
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
        let (project, survey) = (self.project, self.survey);
        let input = Input {
            document,
            project,
            counter: self.counter,
            // Only a protocol file's uses take a search, and the others must not lag behind typing.
            unused: &|| {
                survey
                    .filter(|_| document.is_protocol)
                    .map_or_else(|| project.unused_codes(document), |it| it.unused.clone())
            },
            cards: &|| survey.map_or_else(|| survey::cards(project, document), |it| it.cards.clone()),
            elsewhere: &|| survey.map_or_else(|| project.declared_elsewhere(document), |it| it.elsewhere.clone()),
            unmatched: &|| survey.map_or_else(|| project.unmatched_globs(document), |it| it.unmatched.clone()),
        };
        for rule in rules::ALL {
            let severity = document.settings().severity(rule.name, rule.severity, &document.path);
            let Some(severity) = severity.filter(|severity| *severity >= least) else { continue };
            let silenced = Silenced::of(document, rule);
            for finding in (rule.check)(&input) {
                let severity = severity.min(finding.severity);
                if severity >= least && !silenced.covers(finding.span) {
                    findings.push(Finding { rule: rule.name, severity, ..finding });
                }
            }
        }
        findings.sort_by_key(|finding| (finding.span.start, std::cmp::Reverse(finding.severity)));
        findings
    }
}

/// Where suppression comments turn one rule off: sorted spans that do not overlap.
pub(crate) struct Silenced(Vec<Span>);

impl Silenced {
    pub(crate) fn of(document: &Document, rule: &Rule) -> Self {
        let applies = |names: &[String]| names.is_empty() || names.iter().any(|name| name == rule.name);
        let mut spans: Vec<Span> =
            document.suppressions.iter().filter(|it| applies(&it.rules)).map(|it| it.span).collect();
        spans.sort();
        spans.dedup_by(|next, kept| {
            let joins = next.start <= kept.end;
            kept.end = if joins { kept.end.max(next.end) } else { kept.end };
            joins
        });
        Self(spans)
    }

    pub(crate) fn covers(&self, span: Span) -> bool {
        self.0.get(self.0.partition_point(|it| it.end < span.start)).is_some_and(|it| it.touches(span.start))
    }
}
