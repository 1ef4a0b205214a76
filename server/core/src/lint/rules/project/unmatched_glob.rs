use crate::base::text::quoted;
use crate::document::FileKind;
use crate::lint::finding::Finding;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::{Glob, Severity, globs_in};

pub const RULE: Rule = Rule {
    name: "unmatched-glob",
    severity: Severity::Note,
    scope: RuleScope::Project,
    tags: &[],
    summary: "A glob in `liacl.toml` matches no file.",
    explanation: "A budget or an exception with such a glob does nothing. A glob for files that git ignores, or that are \
        in a submodule, is left alone, since a fresh clone lacks them. The note is given where `liacl.toml` itself is \
        checked: by name, in a folder, or open in an editor.",
    example: Example {
        given: &[("CLAUDE.md", "Keep functions short.")],
        file: "liacl.toml",
        bad: "[budgets]\n\"CLAUDE.txt\" = 2000",
        good: "[budgets]\n\"CLAUDE.md\" = 2000",
    },
    check: Check::AtOnce(check),
};

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let (FileKind::Settings, Some(root)) = (document.kind, document.path.parent()) else {
        return Vec::new();
    };
    let unmatched = input
        .workspace
        .unmatched_globs(root, globs_in(&document.text));
    unmatched.unwrap_or_default().iter().map(finding).collect()
}

fn finding(glob: &Glob) -> Finding {
    let problem = format!("{} matches no file", quoted(&glob.written));
    Finding::new(
        glob.span,
        problem,
        "correct it or remove it; globs start at the folder of this file",
    )
}
