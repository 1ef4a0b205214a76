//! One run, from finding the files to the exit code.

use liacl_core::base::text::plural;
use liacl_core::schema::settings::Severity;

use super::arguments::Arguments;
use super::due;
use super::files::{Check, Checked, CheckedFile};
use crate::cli::output::{Report, ReportFormat, Totals};
use crate::cli::past::{self, Past};
use crate::cli::{Exit, Failure, Outcome, Session, discover, terminal};

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let past = since(arguments, session)?;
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
        for line in &unchecked {
            terminal::note(&terminal::escaped(line));
        }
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
    Ok(exit(totals, arguments.least_failing(), session))
}

/// In the repository of the first path.
fn since(arguments: &Arguments, session: &Session) -> Result<Option<Past>, Failure> {
    let Some(name) = &arguments.since else {
        return Ok(None);
    };
    let inputs = &arguments.inputs;
    let first = session.source(&inputs.paths[0], inputs.stdin_name.as_deref());
    Past::new(name, &first.path, session).map(Some)
}

fn exit(totals: Totals, failing: Severity, session: &Session) -> Exit {
    if totals.errors > 0 || (failing == Severity::Warning && totals.warnings > 0) {
        return Exit::Findings;
    }
    // A build that a stale reference would fail must not pass just because there was no history.
    if session
        .workspace
        .gaps()
        .iter()
        .any(|it| it.severity >= failing)
    {
        return Exit::Failure;
    }
    Exit::Clean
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
