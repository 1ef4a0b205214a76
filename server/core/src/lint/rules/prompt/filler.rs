use crate::base::text::{plural, quoted, relative};
use crate::document::Document;
use crate::lint::finding::{Applicability, Finding, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::prose::filler::{self, Class, Cut, Level, Options};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: filler::FILLER_RULE,
    severity: Severity::Hint,
    scope: RuleScope::Prompt,
    tags: &[Tag::Unnecessary],
    summary: "Words or markup cost tokens and add nothing.",
    explanation: "In a prompt's prose: pleasantries, small talk, wordy phrases, empty transitions, hedges, intensifiers, table padding, long \
        rules, and a paragraph that an imported file has too. In a message also articles and narration. The saving is counted \
        in place. A fix is safe if `liacl compress` makes it at the `safe` level, which it does only where the words \
        can have no other sense. Small talk fails no build, whatever the level of this rule. `add` and `allow` under `[filler]` change \
        the list of phrases.",
    example: Example {
        given: &[],
        file: "CLAUDE.md",
        bad: "Pin versions due to the fact that builds drift.",
        good: "Pin versions because builds drift.",
    },
    check: Check::AtOnce(check),
};

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let options = Options::new(document, input.counter, Level::Terse);
    let mut findings = Vec::new();

    for cut in filler::hints(document, options) {
        let noun = cut.class.noun();
        let problem = if cut.class.is_markup() {
            format!("this is {noun}")
        } else {
            format!("{} is {noun}", quoted(document.slice(cut.span)))
        };
        findings.push(finding(document, cut, problem));
    }

    let imports = input.workspace.imported(document);
    let imported: Vec<&Document> = imports.iter().map(|import| &*import.document).collect();
    let folder = document.path.parent().unwrap_or(&document.path);
    for (cut, other) in filler::repeats(document, &imported, options) {
        let name = quoted(&relative(&other.path, folder));
        let problem = format!("the imported {name} has this paragraph too");
        findings.push(finding(document, cut, problem));
    }
    findings
}

fn finding(document: &Document, cut: Cut, problem: String) -> Finding {
    let (action, title) = action_and_title(document, &cut);
    let tokens = plural(cut.saving, "token");
    let tokenizer = document.settings().tokenizer.exact();
    let advice = format!("{action} to save {tokens} ({tokenizer})");

    let mut finding = Finding::new(cut.span, problem, advice);
    // Small talk is known by patterns, which grow from release to release, so it fails no build.
    if document.is_presumed_prompt || cut.class == Class::SmallTalk {
        finding = finding.into_note();
    }
    // A figure after every "the" would make a message hard to read.
    if cut.class != Class::Article {
        finding.saving = Some(cut.saving);
    }
    let applicability = if cut.is_safe() {
        Applicability::Safe
    } else {
        Applicability::Unsafe
    };
    finding.fix(applicability, title, cut.edit.into_iter().collect())
}

/// What to do, as the start of the advice and as the title of the fix.
fn action_and_title(document: &Document, cut: &Cut) -> (String, String) {
    if let Some(replacement) = replacement(cut) {
        let text = quoted(replacement);
        return (format!("write {text}"), format!("Change to {text}"));
    }
    let removed = match cut.class {
        Class::Rule => return ("cut it".into(), "Cut the rule".into()),
        Class::Repeat => "the paragraph".into(),
        class if class.is_markup() => format!("the {}", class.noun()),
        _ => quoted(document.slice(cut.span)),
    };
    ("remove it".into(), format!("Remove {removed}"))
}

/// The shorter words that take the place of a phrase, unless it is simply removed.
fn replacement(cut: &Cut) -> Option<&str> {
    let edit = cut.edit.as_ref()?;
    if cut.class.is_markup() || edit.span != cut.span || edit.text.is_empty() {
        return None;
    }
    Some(&edit.text)
}
