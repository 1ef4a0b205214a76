use std::path::Path;

use super::import_repairs::repair;
use crate::base::text::{Edit, Span, quoted};
use crate::document::places::is_instruction_file;
use crate::lint::finding::{Applicability, Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::Agent;
use crate::schema::settings::Severity;
use crate::workspace::agents::{Item, Reference, When, linked_as_text, owner_of};
use crate::workspace::{Node, Refusal};

pub const RULE: Rule = Rule {
    name: "not-loaded",
    severity: Severity::Note,
    scope: RuleScope::Project,
    tags: &[Tag::NeedsOtherFiles, Tag::Loading],
    summary: "A file or an import looks loaded, and no agent loads it.",
    explanation: "An import may have an extension that Claude Code refuses, a space in its path, a bracket before it or a tag \
        around it, or be one hop too deep. A file may have nearly the name that an agent looks for, or be a link that \
        leads nowhere or that git has checked out as text. An import is not reported if the agent loads that file at \
        the start in any case. The fixes are guesses, since they make an agent load more. To name a file without \
        importing it, put its path in backticks. [Context](context.md) has each agent's rules.",
    example: Example {
        given: &[("docs/review.md", "Read the tests first.")],
        file: "CLAUDE.md",
        bad: "Follow the checklist (@docs/review.md).",
        good: "Follow the checklist in @docs/review.md.",
    },
    check,
};

/// Each repair parses the file again.
const MAX_REPAIRS: usize = 20;

fn check(input: &Input) -> Vec<Finding> {
    let mut findings = Vec::new();
    if input.document.is_prompt || is_near_miss(&input.document.path) {
        findings.extend(link_as_text(input).or_else(|| misplaced(input)));
    }
    for reference in input.workspace.references(input.document) {
        if is_overlooked(input, &reference) {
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

fn is_near_miss(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("CLAUDE.md"))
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
    let is_loaded = |_, item: &Item| item.when != When::Never;
    if !is_wanted(input, agent)
        || is_loaded_anyway(input, &document.path, &document.identity, is_loaded)
    {
        return None;
    }
    let first_line = document.outline.lines.first().copied().unwrap_or_default();
    let problem = format!("this file is not loaded: {agent} {}", misplaced.rule);
    Some(Finding::new(first_line, problem, misplaced.advice).about(agent))
}

fn is_overlooked(input: &Input, reference: &Reference) -> bool {
    let files = &input.workspace.files;
    let is_our_matter = match reference.refusal {
        Some(Refusal::Syntax | Refusal::Space | Refusal::TooDeep(_) | Refusal::NoImports) => true,
        // Nobody expects the text of an image.
        Some(Refusal::Extension) => files.read(&reference.file).is_ok(),
        _ => false,
    };
    let root = input
        .document
        .context
        .root
        .as_deref()
        .unwrap_or(owner_of(&reference.top));
    if !is_our_matter || !reference.file.starts_with(root) || !is_wanted(input, reference.agent) {
        return false;
    }
    let has_no_imports = reference.refusal == Some(Refusal::NoImports);
    let is_at_start = |agent, item: &Item| {
        item.when == When::Start && (agent == reference.agent || has_no_imports)
    };
    let identity = files.identity(&reference.file);
    !is_loaded_anyway(input, &reference.top, &identity, is_at_start)
        && !is_imported_anyway(input, reference, &identity)
}

/// Started in the folder of a nested file, an agent would first ask about an import from outside it.
fn is_imported_anyway(input: &Input, reference: &Reference, identity: &Path) -> bool {
    let Ok(top) = input.workspace.cached_document(&reference.top) else {
        return false;
    };
    input
        .workspace
        .imported(&top)
        .iter()
        .any(|import| *import.document.identity == *identity)
}

/// Whether an agent that is started where `top` gives instructions has the file with this identity.
/// While that cannot be found out, it may have.
fn is_loaded_anyway(
    input: &Input,
    top: &Path,
    identity: &Path,
    counts: impl Fn(Agent, &Item) -> bool,
) -> bool {
    let Ok(starts) = input.workspace.starts(owner_of(top)) else {
        return true;
    };
    starts.iter().any(|loading| {
        let mut items = loading.items.iter();
        items.any(|item| item.identity() == identity && counts(loading.agent, item))
    })
}

fn is_wanted(input: &Input, agent: Agent) -> bool {
    input.document.settings().context.admits(agent)
}

fn overlooked(input: &Input, reference: &Reference, may_repair: bool) -> Finding {
    let Reference { mention, agent, .. } = *reference;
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
                "it imports no {} files; keep the text in a `.md` file",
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
