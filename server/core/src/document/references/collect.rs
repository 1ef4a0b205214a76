//! Goes through a document's blocks, and hands each line to the reader for its kind.

use super::links::{self, Link};
use super::names;
use super::path::{is_file_name, is_literal, path_in, without_place};
use super::reference::{Found, Named, Reference, ReferenceKind};
use super::shell::{self, Shell};
use crate::base::markdown::BlockKind;
use crate::base::text::{Span, code_spans};
use crate::document::{Document, FileKind};

const SHELL_LABELS: [&str; 7] = ["bash", "sh", "shell", "zsh", "fish", "powershell", "pwsh"];
/// Commands stand there among output or other text.
const MIXED_LABELS: [&str; 5] = ["", "console", "shell-session", "terminal", "text"];

impl Document {
    /// In the order of the text.
    pub fn references(&self) -> Vec<Reference> {
        let mut references = Vec::new();
        if self.kind != FileKind::Markdown {
            return references;
        }
        let mut topic = None;
        for block in &self.outline.blocks {
            let mut shell = Shell::default();
            let mut key = "";
            for line in self.outline.lines_of(block) {
                let text = self.slice(*line);
                let found = &mut self.found_in(*line, &mut references);
                match block.kind {
                    BlockKind::Comment => continue,
                    BlockKind::FrontMatter => {
                        names::in_front_matter(text, &mut key, found);
                        prose(text, None, found);
                    }
                    BlockKind::Fence { label } => {
                        fenced(self.slice(label), text, &mut shell, found)
                    }
                    BlockKind::Heading => {
                        topic = names::topic(text);
                        prose(text, topic, found);
                    }
                    BlockKind::Text => prose(text, topic, found),
                }
                names::in_call(text, found);
            }
        }
        self.in_order(references)
    }

    /// Only those that are links, which takes far less time.
    pub fn links(&self) -> Vec<Reference> {
        let mut references = Vec::new();
        let prose = self.outline.blocks.iter().filter(|it| it.kind.is_prose());
        for line in prose.flat_map(|block| self.outline.lines_of(block)) {
            let text = self.slice(*line);
            if text.contains(']') {
                add_links(
                    text,
                    &code_spans(text),
                    &mut self.found_in(*line, &mut references),
                );
            }
        }
        self.in_order(references)
    }

    fn found_in<'a>(&'a self, line: Span, references: &'a mut Vec<Reference>) -> Found<'a> {
        Found {
            text: &self.text,
            line,
            references,
        }
    }

    fn in_order(&self, mut references: Vec<Reference>) -> Vec<Reference> {
        references.retain(|reference| self.is_about_project(reference));
        references.sort_by_key(|reference| reference.span);
        references.dedup_by_key(|reference| reference.span);
        references
    }

    /// Messages and templates hold examples, and so does a link that is shown as code.
    fn is_about_project(&self, reference: &Reference) -> bool {
        let span = reference.span;
        let is_indented = || {
            let code = &self.indented_code;
            code.around(&self.text, &self.outline, reference.line)
                .is_some()
        };
        let is_example =
            self.message_at(span.start).is_some() || self.in_template(span) || self.in_card(span);
        let is_shown_link = reference.kind == ReferenceKind::Link && is_indented();
        !is_example && !is_shown_link
    }
}

fn fenced<'a>(label: &str, line: &'a str, shell: &mut Shell<'a>, found: &mut Found) {
    let is_one_of = |labels: &[&str]| labels.iter().any(|it| it.eq_ignore_ascii_case(label));
    let is_command = is_one_of(&SHELL_LABELS)
        || (is_one_of(&MIXED_LABELS)
            && (shell.is_in_command() || shell::starts_like_command(line)));
    if is_command {
        shell.read(line, found);
    }
}

fn prose(line: &str, heading_topic: Option<Named>, found: &mut Found) {
    names::in_sentence(line, found);
    let code = code_spans(line);
    let links = add_links(line, &code, found);
    if code.is_empty() {
        return;
    }
    let topic = names::topic(line).or(heading_topic);
    for span in code {
        // The link says where it is.
        let next = links.partition_point(|link| link.label.end < span.end);
        if !links.get(next).is_some_and(|link| link.label.covers(span)) {
            code_span(span.slice(line).trim_matches('`').trim(), topic, found);
        }
    }
}

fn add_links(line: &str, code: &[Span], found: &mut Found) -> Vec<Link> {
    let links = links::links(line, code);
    for link in &links {
        add_link(line, link, found);
    }
    links
}

fn add_link(line: &str, link: &Link, found: &mut Found) {
    let Some(path) = link.path.map(|path| path.slice(line)) else {
        return;
    };
    found.add(ReferenceKind::Link, path);
    let label = without_place(link.label.slice(line).trim_matches('`'));
    let repeats_path = label == path || path.rsplit('/').next() == Some(label);
    if let Some(reference) = found.references.last_mut().filter(|_| repeats_path) {
        reference.label = Some(Span::of(found.text, label));
    }
}

fn code_span(code: &str, topic: Option<Named>, found: &mut Found) {
    if is_path_with_spaces(code) {
        found.add(ReferenceKind::Path, code);
    } else if code.contains(' ') {
        Shell::default().read(code, found);
    } else if let Some(path) = path_in(code) {
        found.add(ReferenceKind::Path, path);
    } else if let Some(named) = topic.filter(|_| names::is_compound_name(code)) {
        found.add(ReferenceKind::Name(named), code);
    }
}

/// `docs/Style Guide.md`, but not `./run notes.md`.
fn is_path_with_spaces(code: &str) -> bool {
    let Some((first, rest)) = code.split_once(' ') else {
        return false;
    };
    let is_program = first.starts_with("./") || first.starts_with("bin/") || is_file_name(first);
    first.contains('/')
        && !is_program
        && is_file_name(rest)
        && !rest.contains(['/', '-'])
        && is_literal(&code.replace(' ', "_"))
}
