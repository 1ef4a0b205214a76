//! Hands findings to the chosen format, with the other files that they point into.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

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

impl<'a> Printer<'a> {
    pub fn of_file(&self, file: FileText<'a>) -> FilePrinter<'a> {
        FilePrinter {
            file,
            format: self.format,
            renderer: if self.is_coloured {
                Renderer::styled()
            } else {
                Renderer::plain()
            },
            others: OtherFiles {
                session: self.session,
                read: HashMap::new(),
            },
        }
    }

    pub fn report(&self, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            ReportFormat::Text | ReportFormat::Github => text::report(report, out),
            ReportFormat::Json => json::report(report, out),
            ReportFormat::Sarif => sarif::report(report, out),
        }
    }
}

/// Renders the findings of one file.
pub struct FilePrinter<'a> {
    file: FileText<'a>,
    format: ReportFormat,
    renderer: Renderer,
    others: OtherFiles<'a>,
}

impl FilePrinter<'_> {
    pub fn render(&mut self, finding: &Finding) -> RenderedFinding {
        let file = &self.file;
        let text = match self.format {
            ReportFormat::Text => {
                let related = self.others.related_place(finding, file);
                text::finding(file, finding, related, &self.renderer)
            }
            ReportFormat::Sarif => {
                sarif::finding(file, finding, self.others.related_place(finding, file))
            }
            ReportFormat::Json => json::finding(file, finding),
            ReportFormat::Github => github::finding(file, finding),
        };
        RenderedFinding {
            text,
            rule: finding.rule,
            severity: finding.severity,
            may_be_left_out: false,
        }
    }
}

/// The files that the findings of one file point into, each read once.
struct OtherFiles<'a> {
    session: &'a Session,
    /// `None` for a file that cannot be read.
    read: HashMap<Arc<Path>, Option<FileText<'static>>>,
}

impl OtherFiles<'_> {
    /// The related place of `finding`, if it has one that is to be printed and that is still there.
    fn related_place<'b>(
        &'b mut self,
        finding: &'b Finding,
        own_file: &'b FileText,
    ) -> Option<RelatedPlace<'b>> {
        let related = finding.related.as_ref()?;
        if !related.is_printed {
            return None;
        }
        let file = match &related.file {
            Some(path) if *path != own_file.path => self.get(path)?,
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

    fn get(&mut self, path: &Arc<Path>) -> Option<&FileText<'static>> {
        let session = self.session;
        let file = self.read.entry(Arc::clone(path)).or_insert_with(|| {
            let text = session.workspace.files.read(path).ok()?;
            Some(FileText::new(session.name_of(path), path, text))
        });
        file.as_ref()
    }
}
