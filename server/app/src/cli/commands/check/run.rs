//! One run, from finding the files to the exit code.

use std::path::Path;

use liacl_core::base::text::plural;
use liacl_core::lint::rules;
use liacl_core::schema::settings::Severity;
use liacl_core::workspace::history::Unchecked;

use super::arguments::Arguments;
use super::due;
use super::files::{Check, Checked, CheckedFile};
use crate::cli::output::{Report, ReportFormat, Totals};
use crate::cli::past::{self, Past};
use crate::cli::{Exit, Failure, Outcome, Session, discover, terminal};

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let first_path = session
        .source(
            &arguments.inputs.paths[0],
            arguments.inputs.stdin_name.as_deref(),
        )
        .path;
    let past = arguments
        .since
        .as_deref()
        .map(|name| Past::new(name, &first_path, session));
    let past = past.transpose()?;
    let check = Check::new(arguments, session, past.as_ref());
    let sources = match &arguments.due {
        Some(name) => due::sources(name, &arguments.inputs, session)?,
        None => discover::all_to_check(&arguments.inputs, session),
    };
    let files = session.each(&sources, |source| check.file(source, sources.len() == 1));
    if let Some(past) = &past {
        past.verify()?;
    }

    let failures = session.failures();
    if !failures.is_empty() && partial_report_misleads(arguments.format, &files) {
        return Ok(Exit::Failure);
    }
    let mut totals = Totals::default();
    for file in &files {
        totals.add(&file.totals);
    }
    let unchecked = past::unchecked(session, past.as_ref());
    if arguments.diff || arguments.format == ReportFormat::Sarif {
        unchecked
            .iter()
            .for_each(|line| terminal::note(&terminal::escaped(line)));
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
            unchecked,
            since: arguments.since.as_deref(),
            has_hints: arguments.hints,
        })?;
    }
    let failing = arguments.least_failing();
    if totals.errors > 0 || (failing == Severity::Warning && totals.warnings > 0) {
        return Ok(Exit::Findings);
    }
    let hides_failure =
        |gap: &Unchecked| gap.files.iter().any(|it| could_fail(it, failing, session));
    Ok(if session.workspace.gaps().iter().any(hides_failure) {
        Exit::Failure
    } else {
        Exit::Clean
    })
}

/// A build that a stale reference would fail must not pass just because there was no history.
fn could_fail(file: &Path, failing: Severity, session: &Session) -> bool {
    let rule = rules::STALE_REFERENCE;
    let settings = &session.workspace.context(file).settings;
    settings.severity(rule.name, rule.severity, file) >= Some(failing)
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
