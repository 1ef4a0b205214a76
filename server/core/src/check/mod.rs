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
        let mut findings = Vec::new();
        if document.settings().excludes(&document.path) {
            return findings;
        }
        let unused = || match self.survey {
            Some(survey) => survey.unused.clone(),
            None => self.project.unused_codes(document),
        };
        let cards = || match self.survey {
            Some(survey) => survey.cards.clone(),
            None => survey::cards(self.project, document),
        };
        let input = Input { document, project: self.project, counter: self.counter, unused: &unused, cards: &cards };
        for rule in rules::ALL {
            let severity = document.settings().severity(rule.name, rule.severity, &document.path);
            let Some(severity) = severity.filter(|severity| self.hints || *severity > Severity::Hint) else { continue };
            let silenced = Silenced::of(document, rule);
            let found = (rule.check)(&input).into_iter().filter(|finding| !silenced.covers(finding.span));
            findings.extend(found.map(|finding| Finding { rule: rule.name, severity, ..finding }));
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
