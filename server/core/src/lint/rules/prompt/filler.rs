use crate::base::text::relative;
use crate::base::text::{plural, quoted};
use crate::document::Document;
use crate::lint::finding::{Applicability, Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::prose::filler::{self, Class, Cut, Level, Options};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: filler::FILLER_RULE,
    severity: Severity::Hint,
    scope: RuleScope::Prompt,
    tags: &[Tag::Unnecessary],
    summary: "Words or markup cost tokens and add nothing.",
    explanation: "In a prompt's prose: pleasantries, wordy phrases, empty transitions, hedges, intensifiers, table padding, long \
        rules, and a paragraph that an imported file has too. In a message also articles and narration. The saving is counted \
        in place. A fix is safe if `liacl compress` makes it at the `safe` level, which it does only where the words \
        can have no other sense. `add` and `allow` under `[filler]` change \
        the list of phrases.",
    example: Example {
        given: &[],
        file: "CLAUDE.md",
        bad: "Pin versions due to the fact that builds drift.",
        good: "Pin versions because builds drift.",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let options = Options::new(document, input.counter, Level::Terse);
    let hints = filler::hints(document, options).into_iter().map(|cut| {
        let subject = if cut.class.is_markup() {
            "this".into()
        } else {
            quoted(document.slice(cut.span))
        };
        let problem = format!("{subject} is {}", cut.class.noun());
        finding(document, cut, problem)
    });
    let imported = input.workspace.imported(document);
    let imported: Vec<&Document> = imported.iter().map(|import| &*import.document).collect();
    let repeats = filler::repeats(document, &imported, options)
        .into_iter()
        .map(|(cut, other)| {
            let name = relative(
                &other.path,
                document.path.parent().unwrap_or(&document.path),
            );
            finding(
                document,
                cut,
                format!("the imported {} has this paragraph too", quoted(&name)),
            )
        });
    hints.chain(repeats).collect()
}

fn finding(document: &Document, cut: Cut, problem: String) -> Finding {
    let is_phrase = !cut.class.is_markup();
    let twin = cut
        .edit
        .as_ref()
        .filter(|edit| is_phrase && edit.span == cut.span && !edit.text.is_empty());
    let (action, title) = match (twin, cut.class) {
        (Some(twin), _) => (
            format!("write {}", quoted(&twin.text)),
            format!("Change to {}", quoted(&twin.text)),
        ),
        (_, Class::Rule) => ("cut it".into(), "Cut the rule".into()),
        (_, Class::Repeat) => ("remove it".into(), "Remove the paragraph".into()),
        _ if is_phrase => (
            "remove it".into(),
            format!("Remove {}", quoted(document.slice(cut.span))),
        ),
        _ => (
            "remove it".into(),
            format!("Remove the {}", cut.class.noun()),
        ),
    };
    let advice = format!(
        "{action} to save {} ({})",
        plural(cut.saving, "token"),
        document.settings().tokenizer.exact()
    );
    let applicability = if cut.is_safe() {
        Applicability::Safe
    } else {
        Applicability::Unsafe
    };
    // A figure after every "the" would make a message hard to read.
    let saving = (cut.class != Class::Article).then_some(cut.saving);
    let finding = Finding {
        saving,
        ..Finding::new(cut.span, problem, advice)
    };
    finding.fix(applicability, title, cut.edit.into_iter().collect())
}
