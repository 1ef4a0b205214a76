//! The counts as JSON.

use liacl_core::base::tokens::Tokenizer;
use liacl_core::workspace::cost::{Part, PartKind};
use serde::Serialize;

use super::count::{CountedMessage, Counts, Detail};
use crate::cli::Session;

#[derive(Serialize)]
pub struct TokensJson<'a> {
    tokenizer: Tokenizer,
    exact: bool,
    total: usize,
    files: Vec<ListedFileJson<'a>>,
}

/// A file at the top of the list, which has more keys than an import.
#[derive(Serialize)]
struct ListedFileJson<'a> {
    #[serde(flatten)]
    file: FileJson<'a>,
    budget: Option<usize>,
    links: &'a [String],
    messages: &'a [CountedMessage],
}

#[derive(Serialize)]
struct FileJson<'a> {
    path: String,
    tokens: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    sections: Option<Vec<SectionJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    imports: Option<Vec<FileJson<'a>>>,
}

#[derive(Serialize)]
struct SectionJson<'a> {
    title: &'a str,
    line: usize,
    tokens: usize,
    sections: Vec<SectionJson<'a>>,
}

pub fn report<'a>(counts: &'a Counts, session: &Session) -> TokensJson<'a> {
    let mut files = Vec::new();
    for counted in &counts.files {
        let name = counted.part.name.clone();
        files.push(ListedFileJson {
            file: file(name, &counted.part, counts.detail, session),
            budget: counted.budget.map(|budget| budget.limit),
            links: &counted.links,
            messages: &counted.messages,
        });
    }
    TokensJson {
        tokenizer: counts.tokenizer,
        exact: counts.tokenizer.is_exact(),
        total: counts.total,
        files,
    }
}

fn file<'a>(path: String, part: &'a Part, detail: Detail, session: &Session) -> FileJson<'a> {
    FileJson {
        path,
        tokens: part.tokens,
        sections: detail.sections.then(|| sections(part)),
        imports: detail.imports.then(|| imports(part, detail, session)),
    }
}

fn imports<'a>(parent: &'a Part, detail: Detail, session: &Session) -> Vec<FileJson<'a>> {
    let mut imports = Vec::new();
    for part in &parent.children {
        if part.kind == PartKind::File {
            imports.push(file(session.name_of(&part.path), part, detail, session));
        }
    }
    imports
}

fn sections(parent: &Part) -> Vec<SectionJson<'_>> {
    let mut found = Vec::new();
    for part in &parent.children {
        if part.kind == PartKind::Section {
            found.push(SectionJson {
                title: &part.name,
                line: part.line + 1,
                tokens: part.tokens,
                sections: sections(part),
            });
        }
    }
    found
}
