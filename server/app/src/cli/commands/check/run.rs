//! One run, from finding the files to the exit code.

use liacl_core::base::text::plural;

use super::arguments::Arguments;
use super::due;
use super::files::{Check, Checked, CheckedFile};
use crate::cli::output::{Report, ReportFormat, Totals};
use crate::cli::{Exit, Failure, Outcome, Session, discover, terminal};

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let check = Check::new(arguments, session);
    let sources = match &arguments.due {
        Some(name) => due::sources(name, &arguments.inputs, session)?,
        None => discover::all_to_check(&arguments.inputs, session),
    };
    let files = session.each(&sources, |source| check.file(source, sources.len() == 1));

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
            findings: &Checked {
                check: &check,
                files: &files,
            },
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
