use std::path::Path;

use super::import_repairs::repair;
use crate::base::Cancelled;
use crate::base::text::{Edit, Span, quoted};
use crate::document::Document;
use crate::document::places::is_instruction_file;
use crate::lint::finding::{Applicability, Finding, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::Agent;
use crate::schema::settings::Severity;
use crate::workspace::agents::{ImportReference, When, linked_as_text, owner_of};
use crate::workspace::{Node, Refusal};

pub const RULE: Rule = Rule {
    name: "not-loaded",
    severity: Severity::Note,
    scope: RuleScope::Project,
    tags: &[Tag::NeedsOtherFiles, Tag::Loading],
    summary: "A file or an import looks loaded, and no agent loads it.",
    explanation: "Claude Code skips an import that has a space in its path, a bracket before it, a tag around it or \
        an extension that it refuses, and one that is nested too deeply. An agent skips a file whose name is slightly \
        wrong, a symbolic link that leads nowhere, and one that git has checked out as text. An import is not reported \
        inside an `<example>`, or if its file is hidden, ignored by git, or loaded at the start anyway. The fixes are \
        unsafe, since they make an agent load more. To name a file without importing it, put its path in backticks. \
        [Context](context.md) has each agent's rules.",
    example: Example {
        given: &[("docs/review.md", "Read the tests first.")],
        file: "CLAUDE.md",
        bad: "Follow the checklist (@docs/review.md).",
        good: "Follow the checklist in @docs/review.md.",
    },
    check: Check::AtOnce(check),
};

/// Each repair parses a paragraph several times.
const MAX_REPAIRS: usize = 100;
const PROSE_EXTENSIONS: [&str; 7] = ["md", "markdown", "mdc", "mdx", "txt", "rst", "adoc"];

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let mut findings = Vec::new();
    let is_near_miss = || {
        document
            .path
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("CLAUDE.md"))
    };
    if document.is_prompt || is_near_miss() {
        findings.extend(link_as_text(input).or_else(|| misplaced(input)));
    }

    let mut references = input.workspace.import_references(document);
    references.retain(|reference| reference.refusal.is_some());
    if references.is_empty() {
        return findings;
    }
    let samples = samples(document);
    for reference in references {
        let span = reference.mention.span;
        let next_sample = samples.get(samples.partition_point(|sample| sample.end <= span.start));
        if next_sample.is_some_and(|sample| sample.covers(span)) {
            continue;
        }
        if is_our_matter(input, &reference) && is_loaded_anyway(input, &reference) == Ok(false) {
            let may_repair = findings.len() < MAX_REPAIRS;
            findings.push(overlooked(input, &reference, may_repair).about(reference.agent));
        }
    }
    findings
}

/// The one finding of a link that leads to no file.
pub fn dangling_link(target: &str) -> Finding {
    let problem = format!(
        "no agent loads this link, since it leads to {}, which is no file",
        quoted(target)
    );
    Finding {
        rule: RULE.name,
        tags: RULE.tags,
        severity: RULE.severity,
        ..Finding::new(Span::default(), problem, "")
    }
}

fn link_as_text(input: &Input) -> Option<Finding> {
    let document = input.document;
    let target = linked_as_text(document)?;
    if input.workspace.files.node(&target) != Some(Node::File) {
        return None;
    }
    let span = Span::of(
        &document.text,
        document.text.trim_start_matches('\u{feff}').trim(),
    );
    let problem = format!(
        "an agent gets only this path, and not the text of {}",
        quoted(&document.name_of(&target))
    );
    let finding = Finding::new(
        span,
        problem,
        "git writes a link like this where `core.symlinks` is off",
    );
    let has_imports =
        is_instruction_file(&document.path) && input.workspace.follows_imports_of(document);
    if !has_imports {
        return Some(finding);
    }
    let import = format!("@{}", document.slice(span).replace(' ', "\\ "));
    Some(finding.fix(
        Applicability::Unsafe,
        "Import the file instead",
        vec![Edit::replace(span, &import)],
    ))
}

fn misplaced(input: &Input) -> Option<Finding> {
    let document = input.document;
    let (agent, misplaced) = input.workspace.misplaced(document)?;
    if !document.settings().context.admits(agent) {
        return None;
    }
    // A link or an import may lead to it.
    let starts = input.workspace.starts(owner_of(&document.path)).ok()?;
    if starts
        .uses_of(&document.identity)
        .iter()
        .any(|(_, when)| *when != When::Never)
    {
        return None;
    }
    let first_line = document.outline.lines.first().copied().unwrap_or_default();
    let problem = format!("this file is not loaded: {agent} {}", misplaced.rule);
    Some(Finding::new(first_line, problem, misplaced.advice).about(agent))
}

/// A missing file is the matter of `broken-pointer`, and one outside the project differs by machine.
fn is_our_matter(input: &Input, reference: &ImportReference) -> bool {
    let document = input.document;
    let is_overlooked = match reference.refusal {
        // In brackets or quotes, a source file is just being named.
        Some(Refusal::Syntax) => is_prose(&reference.file) || reference.is_misread,
        Some(Refusal::NoImports) => is_prose(&reference.file),
        Some(Refusal::Space | Refusal::TooDeep(_)) => true,
        // Nobody expects the text of an image.
        Some(Refusal::Extension) => input.workspace.cached_document(&reference.file).is_ok(),
        _ => false,
    };
    let root = document
        .context
        .root
        .as_deref()
        .unwrap_or(owner_of(&reference.top));
    is_overlooked
        && reference.file.starts_with(root)
        && document.settings().context.admits(reference.agent)
        && !is_private(input, &reference.file)
}

fn is_prose(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    PROSE_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// No note may invite sending such a file as `.env`.
fn is_private(input: &Input, file: &Path) -> bool {
    let is_hidden = file
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    is_hidden || input.workspace.files.are_optional(&[file]) == [true]
}

/// The outermost `<example>` tags and their like, in order. What they hold is no instruction.
fn samples(document: &Document) -> Vec<Span> {
    let mut samples: Vec<Span> = Vec::new();
    for section in document
        .sections()
        .iter()
        .filter(|it| it.is_sample(&document.text))
    {
        if samples
            .last()
            .is_none_or(|outer| !outer.covers(section.span))
        {
            samples.push(section.span);
        }
    }
    samples
}

/// Whether the agent of `reference` has that file in any case. If it has no imports or is not in
/// use, whether any agent has.
fn is_loaded_anyway(input: &Input, reference: &ImportReference) -> Result<bool, Cancelled> {
    let workspace = input.workspace;
    let folder = owner_of(&reference.top);
    let identity = workspace.files.identity(&reference.file);
    let is_for_any = reference.syntax.is_none() || !workspace.is_in_use(reference.agent, folder);
    let counts = |agent: Agent| is_for_any || agent == reference.agent;
    let starts = workspace.starts(folder)?;
    let is_in_start = starts
        .uses_of(&identity)
        .iter()
        .any(|&(agent, when)| when == When::Start && counts(agent));
    // A nested file may import from outside its folder, when the agent is started further up.
    Ok(is_in_start || workspace.is_imported_in(folder, &identity, reference.agent))
}

fn overlooked(input: &Input, reference: &ImportReference, may_repair: bool) -> Finding {
    let ImportReference { mention, agent, .. } = *reference;
    let written = quoted(input.document.slice(mention.span));
    let finding = |advice: String| {
        Finding::new(
            mention.span,
            format!("{agent} does not load {written}"),
            advice,
        )
    };
    match &reference.refusal {
        Some(Refusal::Extension) => {
            let extension = reference
                .file
                .extension()
                .unwrap_or_default()
                .to_string_lossy();
            finding(format!(
                "it imports no {} files; copy the text, or put the path in backticks",
                quoted(&format!(".{extension}"))
            ))
        }
        Some(Refusal::TooDeep(most)) => {
            let top = quoted(&input.document.name_of(&reference.top));
            finding(format!(
                "imports are followed {most} files deep; import it from {top}"
            ))
        }
        Some(Refusal::NoImports) => {
            finding("it has no imports, and no CLAUDE.md imports this file".into())
        }
        refusal => {
            let syntax = reference.syntax.filter(|_| may_repair);
            match syntax.and_then(|syntax| repair(input.document, mention, syntax)) {
                Some(repair) => finding(repair.cause.into()).fix(
                    Applicability::Unsafe,
                    repair.title,
                    repair.edits,
                ),
                None => finding(refusal.as_ref().map(Refusal::to_string).unwrap_or_default()),
            }
        }
    }
}
