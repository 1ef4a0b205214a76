//! What ties a section to its file.

use std::path::Path;

use super::links;
use crate::base::markdown::BlockKind;
use crate::base::text::{Span, resolve};
use crate::document::front_matter::{Closing, FrontMatter};
use crate::document::kind::is_markdown;
use crate::document::places::{is_agent_folder, is_instruction_file};
use crate::document::{Document, Section, SectionKind};
use crate::schema::Kind;
use crate::workspace::Workspace;

/// An agent fills these in when it loads a command or a skill, but not when it reads a file.
const SUBSTITUTIONS: [&str; 15] = [
    "$ARGUMENTS",
    "$0",
    "$1",
    "$2",
    "$3",
    "!`",
    "```!",
    "{{",
    "${CLAUDE_",
    "${input:",
    "${selection",
    "${file",
    "${workspace",
    "#file:",
    "#tool:",
];
/// HTML that often holds headings.
const CONTAINERS: [&str; 2] = ["details", "div"];

/// Whether the document is one that sections can be moved out of.
pub fn may_give_sections(document: &Document) -> bool {
    let path = &document.path;
    // The prompt of an application goes to a model that may have no files at all.
    let is_for_coding_agent = document.is_presumed_prompt
        || is_instruction_file(path)
        || path.ends_with("SKILL.md")
        || (document.context.names_prompt(path) && path.ancestors().any(is_agent_folder));
    let is_plain_text = is_markdown(path) || is_instruction_file(path);
    is_for_coding_agent && is_plain_text && !document.is_protocol && can_read_files(document)
}

/// A subagent has only the `tools` that it lists, if it lists any.
fn can_read_files(document: &Document) -> bool {
    let front_matter = FrontMatter::read(&document.text, Closing::AtLineStart);
    let reads = |key| {
        front_matter
            .list(key)
            .iter()
            .any(|tool| *tool == "*" || tool.to_ascii_lowercase().contains("read"))
    };
    (front_matter.list("tools").is_empty() || reads("tools")) && !reads("disallowedTools")
}

pub fn has_to_stay(
    document: &Document,
    section: &Section,
    to: &Path,
    workspace: &Workspace,
) -> bool {
    let span = section.span;
    is_whole_file(document, section)
        || is_embedded(document, section)
        || has_directives(document, span)
        || has_comments(document, span)
        || has_substitutions(document, span)
        || has_imports(document, span, workspace)
        || links::would_break(document, span, to.parent() != document.path.parent())
}

/// Whether `rest` and `moved`, each read by itself, hold the messages and codes of `whole`.
pub fn codes_keep_their_meaning(whole: &Document, rest: &Document, moved: &Document) -> bool {
    let messages = |document: &Document| document.facts.messages.len();
    moved.definitions.entries().is_empty()
        && messages(whole) == messages(rest) + messages(moved)
        && meanings(&[whole]) == meanings(&[rest, moved])
}

fn meanings<'a>(documents: &[&'a Document]) -> Vec<(Kind, &'a str, &'a str)> {
    let mut meanings = Vec::new();
    for code in documents.iter().flat_map(|document| document.all_codes()) {
        if let Some(entry) = &code.entry {
            meanings.push((entry.kind, entry.code.as_str(), entry.meaning.as_str()));
        }
    }
    meanings.sort();
    meanings
}

/// It is the title, or would leave no prose behind.
fn is_whole_file(document: &Document, section: &Section) -> bool {
    let is_top = |section: &Section| section.kind == SectionKind::Heading { level: 1 };
    let sections = document.sections().iter();
    let tops = sections.filter(|it| it.depth == 0 && is_top(it));
    if is_top(section) && section.depth == 0 && tops.count() == 1 {
        return true;
    }
    let mut blocks = document.outline.blocks.iter();
    blocks.all(|block| !block.kind.is_prose() || section.span.covers(block.span))
}

/// It is a part of a list, a quote, a sample or an HTML element.
fn is_embedded(document: &Document, section: &Section) -> bool {
    let line = document.slice(section.line);
    let block = document.outline.block_at(section.line.start);
    let is_in_list_or_quote = !section.is_tag() && block.is_some_and(|block| block.nested);
    if is_in_list_or_quote || line.starts_with(char::is_whitespace) {
        return true;
    }
    let is_sample_around = |outer: &Section| {
        outer.depth < section.depth
            && outer.span.covers(section.span)
            && outer.is_sample(&document.text)
    };
    let text = document.slice(section.span);
    let is_cut = |name: &&str| {
        text.matches(&format!("<{name}")).count() != text.matches(&format!("</{name}")).count()
    };
    document.sections().iter().any(is_sample_around) || CONTAINERS.iter().any(is_cut)
}

/// A card or a suppression comment stands in it, or reaches into it.
fn has_directives(document: &Document, span: Span) -> bool {
    document.slice(span).contains("liacl:")
        || document.cards.iter().any(|it| it.inside.overlaps(span))
        || document
            .suppressions
            .iter()
            .any(|it| it.span.overlaps(span))
}

/// Programs mark the parts that they rewrite with comments. And an agent that reads a file sees its comments.
fn has_comments(document: &Document, span: Span) -> bool {
    let mut blocks = document.outline.blocks.iter();
    blocks.any(|block| block.kind == BlockKind::Comment && span.overlaps(block.span))
}

fn has_substitutions(document: &Document, span: Span) -> bool {
    let text = document.slice(span);
    !is_instruction_file(&document.path) && SUBSTITUTIONS.iter().any(|mark| text.contains(mark))
}

/// An agent follows no import in a file that it reads on demand.
fn has_imports(document: &Document, span: Span, workspace: &Workspace) -> bool {
    let folder = document.path.parent().unwrap_or(&document.path);
    let mut imports = document.mentions().iter().filter(|it| span.covers(it.span));
    imports.any(|import| {
        let written = import.path(&document.text);
        // Anything else is a handle or a package.
        written.contains(['.', '~'])
            || resolve(folder, &written).is_some_and(|path| workspace.files.node(&path).is_some())
    })
}
