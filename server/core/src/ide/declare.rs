//! Declares an unknown code in the team's protocol file, in the style that the file already uses.

use std::path::PathBuf;

use crate::base::markdown::BlockKind;
use crate::base::text::{Edit, Span, line_break_at};
use crate::dialect::facts::Occurrence;
use crate::document::Document;
use crate::document::definitions::{cells, is_code};
use crate::document::kind::PROTOCOL_FILE;
use crate::schema::{Entry, Kind, Origin};
use crate::workspace::Workspace;

const MEANING: &str = "TODO";

pub struct Declaration {
    pub title: String,
    pub path: PathBuf,
    /// The text that `edit` fits. `None` if the file is still to be created.
    pub old_text: Option<String>,
    pub edit: Edit,
    /// Where the meaning is still to be written, in the text after the edit.
    pub placeholder: Span,
}

/// `None` if a team cannot declare such a code.
pub fn declare(
    document: &Document,
    unknown: &Occurrence,
    workspace: &Workspace,
) -> Option<Declaration> {
    let (code, kind) = (document.slice(unknown.span), unknown.kind);
    let heading = kind
        .heading()
        .filter(|_| unknown.entry.is_none() && is_code(code, kind))?;
    let nearest = document
        .context
        .protocols
        .iter()
        .find(|protocol| crate::document::kind::is_markdown(&protocol.path));
    let path = match nearest {
        Some(protocol) if protocol.identity == document.identity => document.path.to_path_buf(),
        Some(protocol) => protocol.path.to_path_buf(),
        None => document
            .context
            .root
            .as_deref()
            .or(document.path.parent())?
            .join(PROTOCOL_FILE),
    };
    let title = format!(
        "Declare {} `{code}` in {}",
        kind.noun(unknown.dialect),
        path.file_name()?.to_string_lossy()
    );
    // The editor may hold another text of the same file, under another name.
    let own = (*document.path == path).then(|| document.with_text(document.text.clone()));
    let Some(protocol) = own.or_else(|| workspace.read_document(&path)) else {
        let edit = Edit::insert(
            0,
            format!("# Team protocol\n\n## {heading}\n\n- {code} = {MEANING}\n"),
        );
        let placeholder = Span::of(&edit.text, edit.text.rmatches(MEANING).next()?);
        let declaration = Declaration {
            title,
            path,
            old_text: None,
            edit,
            placeholder,
        };
        return workspace
            .files
            .node(&declaration.path)
            .is_none()
            .then_some(declaration);
    };
    // Reading the result back shows whether the file's own style gives the code the right kind.
    let with_placeholder = |edit: Edit| {
        let result = protocol.with_text(crate::base::text::apply(&protocol.text, [&edit]));
        let meaning = result
            .definitions
            .exact(kind, code)?
            .origin
            .as_ref()?
            .meaning;
        Some((edit, meaning))
    };
    let last_of_kind = protocol
        .definitions
        .of_kind(kind)
        .filter(|entry| entry.origin.is_some())
        .last();
    let beside = last_of_kind.and_then(|entry| below(&protocol, entry, code));
    let mut edits = beside
        .into_iter()
        .chain([new_section(&protocol, heading, kind, code)]);
    let (edit, placeholder) = edits.find_map(with_placeholder)?;
    Some(Declaration {
        title,
        path,
        old_text: Some(protocol.text),
        edit,
        placeholder,
    })
}

/// The content of the line that holds a definition.
fn line_of(protocol: &Document, origin: &Origin) -> Span {
    let lines = &protocol.outline.lines;
    lines[lines.partition_point(|line| line.end < origin.span.start)].trim(&protocol.text)
}

fn is_row(protocol: &Document, origin: &Origin) -> bool {
    let (first, last) = (
        origin.span.min(origin.meaning),
        origin.span.max(origin.meaning),
    );
    protocol
        .slice(Span::new(first.end, last.start))
        .contains('|')
}

/// A line like that of `model`, directly below it.
fn below(protocol: &Document, model: &Entry, code: &str) -> Option<Edit> {
    let (origin, text) = (model.origin.as_ref()?, protocol.text.as_str());
    let line = line_of(protocol, origin);
    let line_start = text[..line.start]
        .rfind(['\n', '\r'])
        .map_or(0, |at| at + 1);
    let line_break = line_break_at(text, line_start);
    let prefix = text[line_start..line.start].trim_start_matches('\u{feff}');
    let content = if is_row(protocol, origin) {
        let cell = |cell: &str| match Span::of(text, cell) {
            span if span.covers(origin.span) => cell.replacen(&model.code, code, 1),
            span if span.covers(origin.meaning) => MEANING.into(),
            _ => String::new(),
        };
        format!(
            "| {} |",
            cells(line.slice(text))
                .into_iter()
                .map(cell)
                .collect::<Vec<_>>()
                .join(" | ")
        )
    } else {
        let before = &text[line.start..origin.span.start];
        let opening = &before[before.trim_end_matches(['`', '*']).len()..];
        let marker = crate::base::markdown::strip_list_marker(line.slice(text))
            .map_or("", |item| &text[line.start..Span::of(text, item).start]);
        let between = Span::new(origin.span.end, origin.meaning.start).slice(text);
        let closing = if (opening.matches('`').count() + between.matches('`').count()) % 2 == 1 {
            "`"
        } else {
            ""
        };
        format!("{marker}{opening}{code}{between}{MEANING}{closing}")
    };
    let line_end = text[line.end..]
        .find(['\n', '\r'])
        .map_or(text.len(), |at| line.end + at);
    Some(Edit::insert(
        line_end,
        format!("{line_break}{prefix}{content}"),
    ))
}

/// A section at the end of the file, as a table, a fence or a list, like the file's first definition.
fn new_section(protocol: &Document, heading: &str, kind: Kind, code: &str) -> Edit {
    let model = protocol
        .definitions
        .entries()
        .first()
        .and_then(|entry| entry.origin.as_ref());
    let in_fence = |origin: &Origin| {
        matches!(
            protocol
                .outline
                .block_at(origin.span.start)
                .map(|block| block.kind),
            Some(BlockKind::Fence { .. })
        )
    };
    let tick = if model.is_some_and(|origin| protocol.text[..origin.span.start].ends_with('`')) {
        "`"
    } else {
        ""
    };
    let code = format!(
        "{tick}{code}{}{tick}",
        if kind == Kind::Prefix { ":" } else { "" }
    );
    let body = match model {
        Some(origin) if is_row(protocol, origin) => {
            format!("| Code | Meaning |\n|---|---|\n| {code} | {MEANING} |")
        }
        Some(origin) if in_fence(origin) => format!("```\n{code} = {MEANING}\n```"),
        Some(origin)
            if protocol
                .outline
                .block_at(origin.span.start)
                .is_some_and(|block| !block.nested) =>
        {
            format!("{code} = {MEANING}")
        }
        _ => format!("- {code} = {MEANING}"),
    };
    let text = &protocol.text;
    let line_ends = crate::base::text::lines(&text[text.trim_end().len()..]).count() - 1;
    let gap = if text.trim().is_empty() {
        String::new()
    } else {
        "\n".repeat(2_usize.saturating_sub(line_ends))
    };
    Edit::insert(
        text.len(),
        format!("{gap}## {heading}\n\n{body}\n").replace('\n', &line_break_at(text, 0)),
    )
}
