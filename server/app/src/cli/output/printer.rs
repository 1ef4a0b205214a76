//! Hands findings to the chosen format, with the other files that they point into.

use std::collections::HashMap;
use std::path::Path;

use annotate_snippets::Renderer;
use liacl_core::lint::Finding;

use super::file_text::{FileText, RelatedPlace};
use super::rendered::{RenderedFinding, Report};
use super::{github, json, sarif, text};
use crate::cli::Session;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ReportFormat {
    #[default]
    Text,
    Json,
    Sarif,
    Github,
}

pub struct Printer<'a> {
    pub session: &'a Session,
    pub format: ReportFormat,
    pub is_coloured: bool,
}

impl Printer<'_> {
    /// Renders the findings of one file.
    pub fn findings(&self, file: &FileText, findings: &[Finding]) -> Vec<RenderedFinding> {
        let renderer = if self.is_coloured {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let mut others = OtherFiles {
            session: self.session,
            read: HashMap::new(),
        };
        let mut rendered = Vec::with_capacity(findings.len());
        for finding in findings {
            let text = match self.format {
                ReportFormat::Text => {
                    let related = others.related_place(finding, file);
                    text::finding(file, finding, related, &renderer)
                }
                ReportFormat::Sarif => {
                    let related = others.related_place(finding, file);
                    sarif::finding(file, finding, related)
                }
                ReportFormat::Json => json::finding(file, finding),
                ReportFormat::Github => github::finding(file, finding),
            };
            rendered.push(RenderedFinding {
                text,
                severity: finding.severity,
                rule: finding.rule,
                may_be_left_out: false,
            });
        }
        rendered
    }

    pub fn report(&self, report: &Report) -> String {
        match self.format {
            ReportFormat::Text | ReportFormat::Github => text::report(report),
            ReportFormat::Json => json::report(report),
            ReportFormat::Sarif => sarif::report(report),
        }
    }
}

/// The files that the findings of one file point into, each read once.
struct OtherFiles<'a> {
    session: &'a Session,
    /// `None` for a file that cannot be read.
    read: HashMap<&'a Path, Option<FileText<'a>>>,
}

impl<'a> OtherFiles<'a> {
    /// The related place of `finding`, if it has one that is to be printed and that is still there.
    fn related_place<'b>(
        &'b mut self,
        finding: &'a Finding,
        own_file: &'b FileText,
    ) -> Option<RelatedPlace<'b>> {
        let related = finding.related.as_ref()?;
        if !related.is_printed {
            return None;
        }
        let file = match related.file.as_deref() {
            Some(path) if path != own_file.path => self.get(path)?,
            // The text that was checked may not be that on the disk, as with standard input.
            _ => own_file,
        };
        // Another file may have changed since the rule saw it, not least through `--fix`.
        if !file.holds(related.span) {
            return None;
        }
        Some(RelatedPlace {
            file,
            span: related.span,
            note: related.note,
        })
    }

    fn get(&mut self, path: &'a Path) -> Option<&FileText<'a>> {
        let session = self.session;
        let file = self.read.entry(path).or_insert_with(|| {
            let text = session.workspace.files.read(path).ok()?;
            Some(FileText::new(session.name_of(path), path, text))
        });
        file.as_ref()
    }
}
