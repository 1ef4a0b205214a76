//! `liacl check`: the findings of each file, after its fixes if they are asked for.

use std::collections::HashSet;

use liacl_core::base::text::{ReadError, Span, plural};
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::{Applicability, Checker, Finding, Fixed};
use liacl_core::schema::settings::Severity;

use crate::cli::options::Inputs;
use crate::cli::output::{self, FileText, Printer, RenderedFinding, Report, ReportFormat, Totals};
use crate::cli::session::Loaded;
use crate::cli::source::{Origin, STDIN, Source};
use crate::cli::{Exit, Failure, Outcome, Session, discover, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    /// Also report hints: form, filler and cost
    #[arg(long)]
    hints: bool,
    /// Show every hint in a folder, and not only the first of each rule
    #[arg(long)]
    all: bool,
    /// Exit with 1 on warnings too, but not on notes
    #[arg(long)]
    deny_warnings: bool,
    /// Apply the safe fixes of the findings that would be printed
    #[arg(long)]
    fix: bool,
    /// With --fix or --diff, also apply guesses where there is only one
    #[arg(long)]
    unsafe_fixes: bool,
    /// Show what --fix would change, and write nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,
}

impl Arguments {
    /// Fixed text from standard input goes to standard output, so the report has to give way.
    fn stdout_is_taken(&self) -> bool {
        let paths = &self.inputs.paths;
        self.fix && !self.diff && paths.iter().any(|path| path.as_os_str() == STDIN)
    }

    /// A program that reads the report gets all of it.
    fn shortens_report(&self) -> bool {
        self.format == ReportFormat::Text && !self.all
    }

    fn least_safe_fix(&self) -> Applicability {
        if self.unsafe_fixes {
            Applicability::Unsafe
        } else {
            Applicability::Safe
        }
    }
}

#[derive(Default)]
struct CheckedFile {
    totals: Totals,
    /// Empty with `--diff`.
    findings: Vec<RenderedFinding>,
    /// With `--diff`, if there is something to fix.
    diff: Option<String>,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let check = Check::new(arguments, session);
    let sources = discover::all_to_check(&arguments.inputs, session);
    let files = session.each(&sources, |source| check.file(source));

    let failures = session.failures();
    if !failures.is_empty() && partial_report_misleads(arguments.format, &files) {
        return Ok(Exit::Failure);
    }
    let mut totals = Totals::default();
    for file in &files {
        totals.add(&file.totals);
    }
    if arguments.diff {
        print_diffs(files, totals.fixed)?;
    } else {
        check.print(&Report {
            findings: files.into_iter().flat_map(|file| file.findings).collect(),
            totals,
            failures,
            has_hints: arguments.hints,
        })?;
    }
    let has_denied_warnings = arguments.deny_warnings && totals.warnings > 0;
    Ok(Exit::findings_if(totals.errors > 0 || has_denied_warnings))
}

fn partial_report_misleads(format: ReportFormat, checked: &[CheckedFile]) -> bool {
    match format {
        // It would say "no findings", beside the reason why nothing was checked.
        ReportFormat::Text | ReportFormat::Github => checked.is_empty(),
        // Code scanning closes every alert that a report lacks.
        ReportFormat::Sarif => true,
        ReportFormat::Json => false,
    }
}

fn print_diffs(files: Vec<CheckedFile>, changes: usize) -> Result<(), Failure> {
    let diffs: Vec<String> = files.into_iter().filter_map(|file| file.diff).collect();
    terminal::print(&diffs.concat())?;
    let changes = plural(changes, "change");
    let files = plural(diffs.len(), "file");
    terminal::note(&format!("Would make {changes} in {files}."));
    Ok(())
}

/// What all the files of a run are checked with.
struct Check<'a> {
    arguments: &'a Arguments,
    session: &'a Session,
    checker: Checker<'a>,
    printer: Printer<'a>,
}

impl<'a> Check<'a> {
    fn new(arguments: &'a Arguments, session: &'a Session) -> Self {
        Self {
            arguments,
            session,
            checker: Checker {
                hints: arguments.hints,
                ..session.checker()
            },
            printer: Printer {
                session,
                format: arguments.format,
                is_coloured: terminal::is_colourful() && !arguments.stdout_is_taken(),
            },
        }
    }

    fn print(&self, report: &Report) -> Result<(), Failure> {
        let text = self.printer.report(report);
        if self.arguments.stdout_is_taken() {
            terminal::note(text.trim_end());
            Ok(())
        } else if self.printer.is_coloured {
            terminal::print(&text)
        } else {
            terminal::write_bytes(text.as_bytes())
        }
    }

    /// `None` for a file that is skipped.
    fn file(&self, source: &Source) -> Result<Option<CheckedFile>, Failure> {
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
        Ok(Some(file))
    }

    fn check_and_diff(&self, source: &Source, document: &Document) -> CheckedFile {
        let mut file = self.check(source, document);
        if let Some(fixed) = self.fix(source, document) {
            let new_text = &fixed.document.text;
            file.diff = Some(output::diff(&source.name, &document.text, new_text));
            file.totals.fixed = fixed.applied;
        }
        file
    }

    /// A file that cannot be written is checked as it is.
    fn fix_and_check(&self, source: &Source, loaded: &Loaded) -> CheckedFile {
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

    /// A finding is reported once, under the first name of the file that gives it.
    fn check(&self, source: &Source, document: &Document) -> CheckedFile {
        let mut file = CheckedFile::default();
        // Settings count as a file only if they were asked for.
        if source.kind != FileKind::Settings || source.origin != Origin::Walked {
            file.totals.files = 1;
        }
        file.totals.messages = document.facts.messages.len();

        let mut findings = self.checker.check(document);
        self.add_findings(&mut file, source, document, &findings);
        for link in &source.links {
            let reported: HashSet<_> = findings.iter().map(finding_key).collect();
            let linked = self.session.parse_as(link, document);
            let mut more = self.checker.check(&linked);
            more.retain(|finding| !reported.contains(&finding_key(finding)));
            self.add_findings(&mut file, link, &linked, &more);
            findings.extend(more);
        }
        if self.arguments.shortens_report() && !source.is_named() {
            for finding in &mut file.findings {
                finding.may_be_left_out = finding.severity == Severity::Hint;
            }
        }
        file
    }

    fn add_findings(
        &self,
        file: &mut CheckedFile,
        source: &Source,
        document: &Document,
        findings: &[Finding],
    ) {
        for finding in findings {
            file.totals.count(finding);
        }
        if findings.is_empty() || self.arguments.diff {
            return;
        }
        let text = FileText::of_document(&source.name, document);
        file.findings.extend(self.printer.findings(&text, findings));
    }

    /// Applies the fixes that each name of the file gives. `None` if there are none.
    fn fix(&self, source: &Source, document: &Document) -> Option<Fixed> {
        let least_safe = self.arguments.least_safe_fix();
        let mut fixed = self.checker.fix(document, least_safe);
        for link in &source.links {
            let so_far = fixed.as_ref().map_or(document, |fixed| &fixed.document);
            let linked = self.session.parse_as(link, so_far);
            let Some(more) = self.checker.fix(&linked, least_safe) else {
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
    fn without_text(&self, source: &Source, finding: Option<Finding>) -> CheckedFile {
        let mut file = CheckedFile::default();
        file.totals.files = 1;

        let Some(finding) = finding else {
            return file;
        };
        file.totals.count(&finding);
        let no_text = FileText::new(source.name.clone(), &source.path, String::new());
        file.findings = self.printer.findings(&no_text, &[finding]);
        file
    }
}

/// What makes two findings the same one, under different names of a file.
fn finding_key(finding: &Finding) -> (Span, &'static str, Severity) {
    (finding.span, finding.rule, finding.severity)
}
