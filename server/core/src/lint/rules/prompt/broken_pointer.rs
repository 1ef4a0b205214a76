use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::base::text::{Span, distance, quoted};
use crate::dialect::facts::Target;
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

fn check(input: &Input) -> Vec<Finding> {
    let (missing_imports, mut findings) = imports(input);
    let missing = missing_pointers(input).into_iter().chain(missing_imports);
    for (index, (span, file)) in missing.enumerate() {
        findings.push(leads_nowhere(input, span, &file, index < MAX_GUESSES));
    }
    findings
}

fn missing_pointers(input: &Input) -> Vec<(Span, PathBuf)> {
    let (document, workspace) = (input.document, input.workspace);
    let is_there =
        |path: &Path| matches!(workspace.files.node(path), Some(Node::File | Node::Folder));
    let mut is_left_out = FxHashMap::default();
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
        if is_there(&file) || is_there(&file.with_added_extension("md")) {
            continue;
        }
        if !*is_left_out
            .entry(prefix)
            .or_insert_with(|| lacks_folder_on_purpose(input, prefix))
        {
            missing.push((link.span, file));
        }
    }
    missing
}

/// An ignored folder of memories is checked where it has files, but a fresh clone has none.
fn lacks_folder_on_purpose(input: &Input, prefix: &str) -> bool {
    let files = &input.workspace.files;
    let folder = input.workspace.pointer_folder(input.document, prefix);
    folder.is_some_and(|folder| {
        files.list(&folder).is_empty() && files.are_optional(&[&folder.join("_")]) == [true]
    })
}

/// The imports that lead to no file, and a finding for each that leads to one which cannot be read.
fn imports(input: &Input) -> (Vec<(Span, PathBuf)>, Vec<Finding>) {
    let (document, workspace) = (input.document, input.workspace);
    let mut files = Vec::new();
    for import in document.imports() {
        let Some(path) = workspace.import_path(document, *import) else {
            continue;
        };
        let is_there = workspace.files.node(&path) == Some(Node::File);
        if is_there || import.must_exist(&document.text) {
            files.push((import.span, path, is_there));
        }
    }
    let (mut missing, mut unread) = (Vec::new(), Vec::new());
    if files.is_empty() || !workspace.follows_imports(document) {
        return (missing, unread);
    }
    for (span, path, is_there) in files {
        match workspace.why_unread(&path) {
            Some(cause) => {
                let problem = format!("{} cannot be read", quoted(document.slice(span)));
                unread.push(Finding::new(span, problem, cause.to_string()));
            }
            None if !is_there => missing.push((span, path)),
            None => {}
        }
    }
    let paths: Vec<&Path> = missing.iter().map(|(_, path)| path.as_path()).collect();
    let mut are_optional = workspace.files.are_optional(&paths).into_iter();
    missing.retain(|_| are_optional.next() != Some(true));
    (missing, unread)
}

fn leads_nowhere(input: &Input, span: Span, file: &Path, guesses: bool) -> Finding {
    let written = input.document.slice(span);
    let problem = format!("{} leads to no file", quoted(written));
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let siblings = file
        .parent()
        .filter(|_| guesses)
        .map(|folder| input.workspace.files.list(folder))
        .unwrap_or_default();
    let is_near = |other: &&String| name.len() > 6 && distance(other, &name) == 1;
    let near = siblings.iter().map(|(other, _)| other).find(is_near);
    match near.zip(written.strip_suffix(name.as_ref())) {
        Some((near, folder)) => {
            Finding::new(span, problem, format!("did you mean {}?", quoted(near)))
                .guess(&format!("{folder}{near}"))
        }
        None => Finding::new(
            span,
            problem,
            format!(
                "create {} or correct the path",
                quoted(&input.document.name_of(file))
            ),
        ),
    }
}
