use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::base::text::{Span, distance, quoted};
use crate::dialect::facts::Target;
use crate::document::Document;
use crate::document::kind::has_imports;
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::workspace::Node;

pub const RULE: Rule = Rule {
    name: "broken-pointer",
    severity: Severity::Warning,
    scope: RuleScope::Prompt,
    tags: &[Tag::NeedsOtherFiles],
    summary: "A pointer or an `@import` leads to no file, or an import cannot be read.",
    explanation: "Only prefixes that `[pointers]` maps to a folder are checked, and never `cred:` or a destination that a task \
        is still to write. An import is checked if it ends in `.md` or starts with `./` or `../`; absolute paths and \
        `~` differ by machine and are left alone. So is an import that git ignores, or that is in a submodule which is \
        not checked out.",
    example: Example {
        given: &[("docs/review.md", "Read the tests first.")],
        file: "CLAUDE.md",
        bad: "Follow @docs/reveiw.md.",
        good: "Follow @docs/review.md.",
    },
    check,
};

/// Looking for a near name lists a folder, which is not worth doing for thousands of pointers.
const MAX_GUESSES: usize = 20;
/// Shorter names are often one edit apart by chance.
const MIN_GUESSED_NAME_LENGTH: usize = 7;

/// A pointer or an import, and the file that it names.
struct Reference {
    span: Span,
    file: PathBuf,
}

fn check(input: &Input) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut missing_imports = Vec::new();
    for import in checked_imports(input) {
        if let Some(cause) = input.workspace.why_unread(&import.file) {
            let written = quoted(input.document.slice(import.span));
            let problem = format!("{written} cannot be read");
            findings.push(Finding::new(import.span, problem, cause.to_string()));
        } else if !is_file(input, &import.file) {
            missing_imports.push(import);
        }
    }

    let mut missing = missing_pointers(input);
    missing.extend(without_optional_files(input, missing_imports));
    for (index, reference) in missing.iter().enumerate() {
        let near_name = if index < MAX_GUESSES {
            near_name(input, &reference.file)
        } else {
            None
        };
        findings.push(leads_nowhere(input.document, reference, near_name));
    }
    findings
}

/// The imports that must name a file, or name one that may be unreadable.
fn checked_imports(input: &Input) -> Vec<Reference> {
    let Input {
        document,
        workspace,
        ..
    } = *input;
    let mut imports = Vec::new();
    for &import in document.imports() {
        let Some(file) = workspace.import_path(document, import) else {
            continue;
        };
        // The imports of a `CLAUDE.md` are read anyway, so this spares a look at the disk.
        let may_be_unread =
            || !has_imports(&document.path) || workspace.why_unread(&file).is_some();
        if import.must_exist(&document.text) || (may_be_unread() && is_file(input, &file)) {
            let span = import.span;
            imports.push(Reference { span, file });
        }
    }
    // This may read other files, so it is asked last.
    if !imports.is_empty() && !workspace.follows_imports(document) {
        return Vec::new();
    }
    imports
}

/// Leaves out the files that git ignores, or that are in a submodule which is not checked out.
fn without_optional_files(input: &Input, references: Vec<Reference>) -> Vec<Reference> {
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

fn missing_pointers(input: &Input) -> Vec<Reference> {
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
            let span = link.span;
            missing.push(Reference { span, file });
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

fn is_file(input: &Input, path: &Path) -> bool {
    input.workspace.files.node(path) == Some(Node::File)
}

fn exists(input: &Input, path: &Path) -> bool {
    let node = input.workspace.files.node(path);
    matches!(node, Some(Node::File | Node::Folder))
}

/// A name in the same folder that is one edit away.
fn near_name(input: &Input, file: &Path) -> Option<String> {
    let name = file.file_name()?.to_string_lossy();
    if name.len() < MIN_GUESSED_NAME_LENGTH {
        return None;
    }
    let siblings = input.workspace.files.list(file.parent()?);
    let mut names = siblings.into_iter().map(|(sibling, _)| sibling);
    names.find(|sibling| distance(sibling, &name) == 1)
}

fn leads_nowhere(document: &Document, reference: &Reference, near_name: Option<String>) -> Finding {
    let written = document.slice(reference.span);
    let problem = format!("{} leads to no file", quoted(written));
    let name = reference.file.file_name().unwrap_or_default();
    if let Some(near_name) = near_name
        && let Some(folder) = written.strip_suffix(name.to_string_lossy().as_ref())
    {
        let advice = format!("did you mean {}?", quoted(&near_name));
        let corrected = format!("{folder}{near_name}");
        return Finding::new(reference.span, problem, advice).guess(&corrected);
    }
    let file = quoted(&document.name_of(&reference.file));
    let advice = format!("create {file} or correct the path");
    Finding::new(reference.span, problem, advice)
}
