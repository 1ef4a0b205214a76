use crate::base::text::quoted;
use crate::document::Document;
use crate::lint::finding::{Applicability, Finding, Findings};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::prose::filler::{self, Cut, Level, Options};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: filler::PLEASANTRY_RULE,
    severity: Severity::Warning,
    scope: RuleScope::Message,
    tags: &[],
    summary: "A message holds a greeting, thanks or a sign-off.",
    explanation: "Every agent that receives it pays for it, and tends to answer in kind. Only a whole sentence, or the opening \
        of one, counts: \"thanks to the cache\" and anything in quotation marks do not. There is no fix where it would leave \
        a field empty. `allow` under `[filler]` keeps a phrase.",
    example: Example {
        given: &[],
        file: "log.talc",
        bad: "T1|T:note|NL:Hello everyone! Index rebuilt.",
        good: "T1|T:note|NL:Index rebuilt.",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let options = Options::new(document, input.counter, Level::Safe);
    let cuts = filler::pleasantries(document, options);
    Box::new(cuts.map(|cut| finding(document, cut)))
}

fn finding(document: &Document, cut: Cut) -> Finding {
    let written = quoted(document.slice(cut.span));
    let noun = cut.class.noun();
    let problem = format!("{written} is {noun}, which tells an agent nothing");
    let Some(edit) = cut.edit else {
        return Finding::new(cut.span, problem, "leave it out");
    };
    let mut finding = Finding::new(cut.span, problem, "remove it");
    finding.saving = Some(cut.saving);
    finding.fix(Applicability::Safe, format!("Remove {written}"), vec![edit])
}
