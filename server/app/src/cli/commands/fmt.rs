//! `liacl fmt`: messages in standard form.

use liacl_core::base::text::plural;
use liacl_core::lint;
use serde::Serialize;

use crate::cli::options::{Format, Inputs};
use crate::cli::source::{Origin, Source};
use crate::cli::{Exit, Failure, Outcome, Session, discover, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Write nothing, and exit with 1 if a file would change
    #[arg(long)]
    check: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

struct FormattedFile {
    name: String,
    messages: usize,
    is_changed: bool,
    /// Its text went to standard output.
    is_printed: bool,
}

#[derive(Serialize)]
struct FmtReport<'a> {
    files: usize,
    messages: usize,
    changed: Vec<&'a str>,
    failures: Vec<String>,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let sources = discover::texts(&arguments.inputs, session);
    let files = session.each(&sources, |source| format_file(source, arguments, session));
    let changed = files.iter().filter(|file| file.is_changed);
    let report = FmtReport {
        files: files.len(),
        messages: files.iter().map(|file| file.messages).sum(),
        changed: changed.map(|file| file.name.as_str()).collect(),
        failures: session.failures(),
    };
    let stdout_is_taken = files.iter().any(|file| file.is_printed);
    if !stdout_is_taken {
        match arguments.format {
            Format::Text => terminal::print(&text(&report, arguments))?,
            Format::Json => terminal::print_json(&report)?,
        }
    }
    let fails_check = arguments.check && !report.changed.is_empty();
    Ok(Exit::findings_if(fails_check))
}

fn format_file(
    source: &Source,
    arguments: &Arguments,
    session: &Session,
) -> Result<Option<FormattedFile>, Failure> {
    let Some(loaded) = session.load_with_codes(source)? else {
        return Ok(None);
    };
    let formatted = lint::format(&loaded.document);
    if !arguments.check {
        session.write_back(source, &loaded, formatted.as_ref())?;
    }
    Ok(Some(FormattedFile {
        name: source.name.clone(),
        messages: loaded.document.facts.messages.len(),
        is_changed: formatted.is_some(),
        is_printed: !arguments.check && source.origin == Origin::Stdin,
    }))
}

fn text(report: &FmtReport, arguments: &Arguments) -> String {
    let verb = if arguments.check {
        "Would format"
    } else {
        "Formatted"
    };
    let mut text = String::new();
    for name in &report.changed {
        text += &format!("{verb} {}\n", terminal::escaped(name));
    }
    // A summary would read as success beside the failures.
    if !report.failures.is_empty() {
        return text;
    }
    let result = match report.changed.len() {
        0 => "all in standard form".into(),
        count => format!("{} {}", verb.to_lowercase(), plural(count, "file")),
    };
    let files = plural(report.files, "file");
    let messages = plural(report.messages, "message");
    text + &format!("Checked {files} and {messages}: {result}.\n")
}
