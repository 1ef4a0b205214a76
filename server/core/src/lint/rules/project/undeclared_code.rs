use std::collections::BTreeMap;
use std::iter;
use std::sync::Arc;

use crate::dialect::facts::{Occurrence, Usage};
use crate::document::Document;
use crate::lint::finding::{Finding, Findings, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::lint::rules::wrong_code::{Adviser, problem, wrong_codes};
use crate::schema::settings::Severity;
use crate::schema::{Kind, Origin};
use crate::workspace::Index;

pub const RULE: Rule = Rule {
    name: "undeclared-code",
    severity: Severity::Warning,
    scope: RuleScope::Project,
    tags: &[Tag::BlocksConversion, Tag::Declarable],
    summary: "A role, domain, pointer prefix, file code or status that nobody has declared.",
    explanation: "Teams are expected to bring their own, so this is only a warning: declare the code in TEAM_PROTOCOL.md, or \
        mend its spelling. An editor offers both. File codes are checked once the team has declared one. \
        If a file that this one does not see declares the code, the warning names it.",
    example: Example {
        given: &[("TEAM_PROTOCOL.md", "## Files\n\nRT = src/router.ts")],
        file: "a.agentspeak",
        bad: "deltaT2 RX +redirects",
        good: "deltaT2 RT +redirects",
    },
    check: Check::InOrder(check),
};

/// Where each code is first declared, by its kind and its spelling in capitals.
#[derive(Default)]
struct Declarations(BTreeMap<(Kind, String), Origin>);

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let mut codes = wrong_codes(document, Usage::Open).peekable();
    if codes.peek().is_none() {
        return Box::new(iter::empty());
    }
    let declarations = match input
        .workspace
        .index_for(document, document.context.root.as_slice())
    {
        Ok(index) => index.memo(|| Declarations::of(&index)),
        Err(_) => Arc::default(),
    };

    let mut adviser = Adviser::new(document);
    Box::new(codes.filter_map(
        move |code| match declarations.in_another_file(code, document) {
            Some(origin) => Some(declared_out_of_sight(code, origin, document)),
            None => adviser.finding("undeclared", code),
        },
    ))
}

fn declared_out_of_sight(code: &Occurrence, origin: &Origin, document: &Document) -> Finding {
    let advice = format!(
        "{} declares it, but not for this file; add that path to `protocol` in liacl.toml",
        document.name_of(&origin.path)
    );
    let finding = Finding::new(code.span, problem("undeclared", code, document), advice);
    finding.linked_to(&origin.path, origin.span, "declared here")
}

impl Declarations {
    fn of(index: &Index) -> Self {
        let mut first = BTreeMap::new();
        for (entry, _) in index.summaries().flat_map(|summary| &summary.definitions) {
            if let Some(origin) = &entry.origin {
                first
                    .entry((entry.kind, entry.code.to_uppercase()))
                    .or_insert_with(|| origin.clone());
            }
        }
        Self(first)
    }

    fn in_another_file(&self, code: &Occurrence, document: &Document) -> Option<&Origin> {
        let origin = self
            .0
            .get(&(code.kind, document.slice(code.span).to_uppercase()))?;
        (origin.identity != document.identity).then_some(origin)
    }
}
