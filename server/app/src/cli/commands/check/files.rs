//! Checks and fixes each file, and keeps what the report needs of it.

use std::collections::HashSet;
use std::convert::Infallible;
use std::io::{self, Write};
use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering};

use liacl_core::base::text::{ReadError, Span};
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::{Checker, Finding, Findings, Fixed};
use liacl_core::schema::settings::Severity;

use super::arguments::Arguments;
use crate::cli::output::{
    self, FileText, Printer, RenderedFinding, RenderedFindings, Report, Totals, Visit,
};
use crate::cli::past::Past;
use crate::cli::session::Loaded;
use crate::cli::source::{Origin, Source};
use crate::cli::{Failure, Session, terminal};

/// So much of a report is held in memory.
const MAX_RENDERED_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct CheckedFile<'s> {
    pub totals: Totals,
    /// Empty with `--diff`, and if they are put off.
    findings: Vec<RenderedFinding>,
    /// The file and its text, if its findings were too many to keep. They are found again for the report.
    put_off: Option<(&'s Source, String)>,
    /// With `--diff`, if there is something to fix.
    pub diff: Option<String>,
}

/// What all the files of a run are checked with.
pub struct Check<'a> {
    arguments: &'a Arguments,
    session: &'a Session,
    past: Option<&'a Past>,
    checker: Checker<'a>,
    printer: Printer<'a>,
    rendered_bytes: AtomicUsize,
}

pub struct Checked<'a> {
    pub check: &'a Check<'a>,
    pub files: &'a [CheckedFile<'a>],
}

impl RenderedFindings for Checked<'_> {
    fn each(&self, is_wanted: fn(Severity) -> bool, visit: &mut Visit) -> io::Result<()> {
        for file in self.files.iter().filter(|file| file.totals.has(is_wanted)) {
            let mut kept = file
                .findings
                .iter()
                .filter(|finding| is_wanted(finding.severity));
            kept.try_for_each(&mut *visit)?;
            if let Some((source, text)) = &file.put_off {
                let document = self.check.session.parse(source, text.clone());
                self.check
                    .each_finding(source, &document, |finding, render| {
                        if is_wanted(finding.severity) {
                            visit(&render())
                        } else {
                            Ok(())
                        }
                    })?;
            }
        }
        Ok(())
    }
}

impl<'a> Check<'a> {
    pub fn new(arguments: &'a Arguments, session: &'a Session, past: Option<&'a Past>) -> Self {
        Self {
            arguments,
            session,
            past,
            checker: Checker {
                hints: arguments.hints,
                ..session.checker()
            },
            printer: Printer {
                session,
                format: arguments.format,
                is_coloured: terminal::is_colourful() && !arguments.stdout_is_taken(),
            },
            rendered_bytes: AtomicUsize::new(0),
        }
    }

    pub fn print(&self, report: &Report) -> Result<(), Failure> {
        let write = |out: &mut dyn Write| self.printer.report(report, out);
        if self.arguments.stdout_is_taken() {
            terminal::stream(io::stderr().lock(), write)
        } else if self.printer.is_coloured {
            terminal::stream(anstream::stdout().lock(), write)
        } else {
            terminal::stream(io::stdout().lock(), write)
        }
    }

    /// `None` for a file that is skipped.
    pub fn file<'s>(
        &self,
        source: &'s Source,
        is_only_file: bool,
    ) -> Result<Option<CheckedFile<'s>>, Failure> {
        if source.origin == Origin::Dangling {
            let finding = self.checker.dangling_link(&source.path);
            return Ok(finding.map(|finding| self.without_text(source, Some(finding))));
        }
        let loaded = match self.session.load(source) {
            Ok(Some(loaded)) => loaded,
            Ok(None) => return Ok(None),
            Err(ReadError::Decode(cause)) if !self.arguments.diff => {
                let finding = self.checker.undecodable(&source.path, cause);
                return Ok(Some(self.without_text(source, finding)));
            }
            Err(cause) => return Err(source.cannot_read(cause)),
        };
        let file = if self.arguments.diff {
            self.check_and_diff(source, &loaded.document)
        } else if self.arguments.fix {
            self.fix_and_check(source, &loaded)
        } else {
            self.check(source, &loaded.document)
        };
        // The process is about to end, and freeing a large log's facts one by one takes time.
        if is_only_file && file.put_off.is_none() {
            mem::forget(loaded);
        }
        Ok(Some(file))
    }

    fn check_and_diff<'s>(&self, source: &'s Source, document: &Document) -> CheckedFile<'s> {
        let mut file = self.check(source, document);
        if let Some(fixed) = self.fix(source, document) {
            let new_text = &fixed.document.text;
            file.diff = Some(output::diff(&source.name, &document.text, new_text));
            file.totals.fixed = fixed.applied;
        }
        file
    }

    /// A file that cannot be written is checked as it is.
    fn fix_and_check<'s>(&self, source: &'s Source, loaded: &Loaded) -> CheckedFile<'s> {
        let mut fixed = self.fix(source, &loaded.document);
        if let Err(failure) = self.session.write_back(source, loaded, fixed.as_ref()) {
            self.session.add_failure(&failure);
            fixed = None;
        }
        let Some(fixed) = fixed else {
            return self.check(source, &loaded.document);
        };
        let mut file = self.check(source, &fixed.document);
        file.totals.fixed = fixed.applied;
        file
    }

    fn check<'s>(&self, source: &'s Source, document: &Document) -> CheckedFile<'s> {
        let mut file = CheckedFile::default();
        // Settings count as a file only if they were asked for.
        if source.kind != FileKind::Settings || source.origin != Origin::Walked {
            file.totals.files = 1;
        }
        file.totals.messages = document.facts.messages.len();

        let Ok(()) = self.each_finding(source, document, |finding, render| {
            file.totals.count(finding);
            if self.arguments.diff || file.put_off.is_some() {
                return Ok::<(), Infallible>(());
            }
            let rendered = render();
            if self
                .rendered_bytes
                .fetch_add(rendered.text.len(), Ordering::Relaxed)
                < MAX_RENDERED_BYTES
            {
                file.findings.push(rendered);
            } else {
                file.findings = Vec::new();
                file.put_off = Some((source, document.text.clone()));
            }
            Ok(())
        });
        file
    }

    /// Visits each finding, with a way to render it. A finding is reported once, under the first name
    /// of the file that gives it.
    fn each_finding<E>(
        &self,
        source: &Source,
        document: &Document,
        mut visit: impl FnMut(&Finding, &mut dyn FnMut() -> RenderedFinding) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_shortened = self.arguments.shortens_report() && !source.is_named();
        let mut reported = HashSet::new();
        let mut visit_as = |name: &Source, document: &Document| {
            let mut printer = None;
            let mut keys = Vec::new();
            for finding in self.findings(document) {
                if reported.contains(&finding_key(&finding)) {
                    continue;
                }
                keys.extend((!source.links.is_empty()).then(|| finding_key(&finding)));
                let new_printer = || {
                    self.printer
                        .of_file(FileText::of_document(&name.name, document))
                };
                visit(&finding, &mut || RenderedFinding {
                    may_be_left_out: is_shortened && finding.severity == Severity::Hint,
                    ..printer.get_or_insert_with(new_printer).render(&finding)
                })?;
            }
            reported.extend(keys);
            Ok(())
        };
        visit_as(source, document)?;
        for link in &source.links {
            visit_as(link, &self.session.parse_as(link, document))?;
        }
        Ok(())
    }

    /// With `--since`, only the new ones.
    fn findings<'d>(&'d self, document: &'d Document) -> Findings<'d> {
        let Some(past) = self.past else {
            return Box::new(self.checker.findings(document));
        };
        let findings = self.checker.check(document);
        Box::new(past.only_new(document, findings, self.checker).into_iter())
    }

    fn fix_once(&self, document: &Document) -> Option<Fixed> {
        let least_safe = self.arguments.least_safe_fix();
        let Some(past) = self.past else {
            return self.checker.fix(document, least_safe);
        };
        let only_new =
            |document: &Document, findings| past.only_new(document, findings, self.checker);
        let fixed = self.checker.fix_chosen(document, least_safe, only_new);
        fixed.filter(|_| past.verify().is_ok())
    }

    /// Applies the fixes that each name of the file gives. `None` if there are none.
    fn fix(&self, source: &Source, document: &Document) -> Option<Fixed> {
        let mut fixed = self.fix_once(document);
        for link in &source.links {
            let so_far = fixed.as_ref().map_or(document, |fixed| &fixed.document);
            let linked = self.session.parse_as(link, so_far);
            let Some(more) = self.fix_once(&linked) else {
                continue;
            };
            let applied_before = fixed.map_or(0, |fixed| fixed.applied);
            fixed = Some(Fixed {
                document: document.with_text(more.document.text),
                applied: applied_before + more.applied,
            });
        }
        fixed
    }

    /// A file that gives no text has the reason as its one finding.
    fn without_text(&self, source: &Source, finding: Option<Finding>) -> CheckedFile<'static> {
        let mut file = CheckedFile::default();
        file.totals.files = 1;

        let is_old = || self.past.is_some_and(|past| past.had_no_text(source));
        let Some(finding) = finding.filter(|_| !is_old()) else {
            return file;
        };
        file.totals.count(&finding);
        let no_text = FileText::new(source.name.clone(), &source.path, String::new());
        file.findings
            .push(self.printer.of_file(no_text).render(&finding));
        file
    }
}

/// What makes two findings the same one, under different names of a file.
fn finding_key(finding: &Finding) -> (Span, &'static str, Severity) {
    (finding.span, finding.rule, finding.severity)
}
