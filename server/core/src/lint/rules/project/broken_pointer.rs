use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::meant_file;
use crate::base::text::{Span, quoted, relative};
use crate::dialect::facts::Target;
use crate::document::kind::is_claude_name;
use crate::document::{Document, ImportSyntax};
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::workspace::agents::ImportReference;
use crate::workspace::{Node, Refusal};

pub const RULE: Rule = Rule {
    name: "broken-pointer",
    severity: Severity::Warning,
    scope: RuleScope::Project,
    tags: &[Tag::NeedsOtherFiles, Tag::Loading],
    summary: "A pointer or an `@import` leads to no file, or an import cannot be read.",
    explanation: "A pointer is checked if `[pointers]` maps its prefix to a folder, unless it starts with `cred:` or \
        names a file that a task has yet to write. An import is checked if it ends in `.md` or starts with `./` or \
        `../`. Paths that differ by machine are left alone: absolute ones, `~`, files that git ignores, and submodules \
        that are not checked out. A broken import is a warning in a `CLAUDE.md` and in the files that it loads. It is \
        only a note inside a link or tag, and in a rule file, an `AGENTS.md`, a `GEMINI.md` or what those load. The fix \
        offers a similar name, the same path from a folder above, or the only file of that name.",
    example: Example {
        given: &[("docs/review.md", "Read the tests first.")],
        file: "CLAUDE.md",
        bad: "Follow @docs/reveiw.md.",
        good: "Follow @docs/review.md.",
    },
    check: Check::AtOnce(check),
};

/// Looking for a near name lists a folder, which is not worth doing for thousands of pointers.
const MAX_GUESSES: usize = 20;

fn check(input: &Input) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut missing_imports = Vec::new();
    for import in input.workspace.import_references(input.document) {
        match &import.refusal {
            Some(Refusal::Unreadable(cause)) => {
                let span = import.mention.span;
                let problem = format!("{} cannot be read", quoted(input.document.slice(span)));
                findings.push(rated(
                    Finding::new(span, problem, cause.to_string()),
                    &import,
                    input.document,
                ));
            }
            Some(Refusal::Missing) if import.mention.must_exist(&input.document.text) => {
                missing_imports.push(import)
            }
            _ => {}
        }
    }

    for (index, (span, file)) in missing_pointers(input).into_iter().enumerate() {
        let near = (index < MAX_GUESSES)
            .then(|| meant_file::beside(input, &file))
            .flatten();
        findings.push(broken_pointer(input.document, span, &file, near));
    }
    for (index, import) in without_optional_files(input, missing_imports)
        .iter()
        .enumerate()
    {
        let written = import.mention.path(&input.document.text);
        let meant = (index < MAX_GUESSES)
            .then(|| meant_file::of_import(input, &written, &import.file))
            .flatten();
        findings.push(rated(
            broken_import(input, import, meant),
            import,
            input.document,
        ));
    }
    findings
}

/// Only a plain import under a `CLAUDE.md` may fail a build. Elsewhere, `@` often just marks a path.
fn rated(finding: Finding, import: &ImportReference, document: &Document) -> Finding {
    let finding = finding.about(import.agent);
    if is_claude_name(&import.top) && import.mention.stands_alone(&document.text) {
        finding
    } else {
        finding.into_note()
    }
}

/// Leaves out the files that git ignores, or that are in a submodule which is not checked out.
fn without_optional_files(input: &Input, references: Vec<ImportReference>) -> Vec<ImportReference> {
    if references.is_empty() {
        return references;
    }
    let files: Vec<&Path> = references.iter().map(|it| it.file.as_path()).collect();
    let are_optional = input.workspace.files.are_optional(&files);
    let mut kept = Vec::new();
    for (index, reference) in references.into_iter().enumerate() {
        if are_optional.get(index) != Some(&true) {
            kept.push(reference);
        }
    }
    kept
}

/// Each with the file that it names.
fn missing_pointers(input: &Input) -> Vec<(Span, PathBuf)> {
    let Input {
        document,
        workspace,
        ..
    } = *input;
    let mut excused_prefixes = FxHashMap::default();
    let mut missing = Vec::new();
    for link in &document.facts.links {
        let Target::Pointer {
            prefix,
            path,
            planned: false,
        } = &link.target
        else {
            continue;
        };
        let prefix = prefix.code.as_str();
        let Some(file) = workspace.pointer_path(document, prefix, document.slice(*path)) else {
            continue;
        };
        // A pointer may name a folder, or a note without its extension.
        if exists(input, &file) || exists(input, &file.with_added_extension("md")) {
            continue;
        }
        let is_excused = *excused_prefixes
            .entry(prefix)
            .or_insert_with(|| lacks_folder_on_purpose(input, prefix));
        if !is_excused {
            missing.push((link.span, file));
        }
    }
    missing
}

/// An ignored folder of memories is checked where it has files, but a fresh clone has none.
fn lacks_folder_on_purpose(input: &Input, prefix: &str) -> bool {
    let Some(folder) = input.workspace.pointer_folder(input.document, prefix) else {
        return false;
    };
    let files = &input.workspace.files;
    let any_file = folder.join("_");
    files.list(&folder).is_empty() && files.are_optional(&[&any_file]) == [true]
}

fn exists(input: &Input, path: &Path) -> bool {
    let node = input.workspace.files.node(path);
    matches!(node, Some(Node::File | Node::Folder))
}

fn broken_pointer(
    document: &Document,
    span: Span,
    missing: &Path,
    near: Option<PathBuf>,
) -> Finding {
    let name = missing.file_name().unwrap_or_default().to_string_lossy();
    if let Some(near) = near.as_deref().and_then(Path::file_name)
        && let Some(folder) = document.slice(span).strip_suffix(name.as_ref())
    {
        let near = near.to_string_lossy();
        return did_you_mean(document, span, &near).guess(&format!("{folder}{near}"));
    }
    leads_nowhere(document, span, missing)
}

fn broken_import(input: &Input, import: &ImportReference, mut meant: Option<PathBuf>) -> Finding {
    let (document, span) = (input.document, import.mention.span);
    let because = |cause| Finding::new(span, problem(document, span), cause);
    match input.workspace.files.node(&import.file) {
        Some(Node::Folder) => {
            return because("it is a folder; import a file in it, or put the path in backticks");
        }
        Some(Node::BrokenLink) => return because("it is a link that dangles or loops"),
        _ => {}
    }
    // Only Claude Code has a way to write a space.
    let has_space = |file: &mut PathBuf| document.name_of(file).contains(' ');
    meant.take_if(|file| import.syntax != Some(ImportSyntax::ClaudeCode) && has_space(file));
    match (meant, &import.base) {
        (Some(meant), Some(base)) if meant.parent() != import.file.parent() => {
            let path = relative(&meant, base).replace(' ', "\\ ");
            did_you_mean(document, span, &path).guess(&format!("@{path}"))
        }
        (near, _) => broken_pointer(document, span, &import.file, near),
    }
}

fn did_you_mean(document: &Document, span: Span, name: &str) -> Finding {
    Finding::new(
        span,
        problem(document, span),
        format!("did you mean {}?", quoted(name)),
    )
}

fn leads_nowhere(document: &Document, span: Span, missing: &Path) -> Finding {
    let advice = format!(
        "create {} or correct the path",
        quoted(&document.name_of(missing))
    );
    Finding::new(span, problem(document, span), advice)
}

fn problem(document: &Document, span: Span) -> String {
    format!("{} leads to no file", quoted(document.slice(span)))
}
