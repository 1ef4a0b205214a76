use liacl_core::config::Severity;
use liacl_core::rules::{self, Applicability, Finding};
use liacl_core::text::plural;

use super::report::{self, Checked, Format, Totals};
use super::session::{Inputs, Origin, Session, Source};
use super::{Exit, Outcome, terminal};
use crate::disk::ReadError;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also report hints: form, filler and cost
    #[arg(long)]
    hints: bool,
    /// Exit with 1 on warnings too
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

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    // Fixed text from standard input goes to standard output, so the report has to give way.
    let stdout_is_taken =
        arguments.fix && !arguments.diff && arguments.inputs.paths.iter().any(|path| path.as_os_str() == "-");
    let colour = terminal::is_colourful() && !stdout_is_taken;
    let files = session.each(&arguments.inputs, |source| check(source, arguments, session, colour));
    // "No findings" would mislead beside the reason why nothing was checked. Programs still get their report.
    if files.is_empty() && session.has_trouble() && matches!(arguments.format, Format::Text | Format::Github) {
        return Ok(Exit::Trouble);
    }
    let mut totals = Totals::default();
    files.iter().for_each(|(file, _)| totals.add(file));
    let items: Vec<String> = files.into_iter().flat_map(|(_, items)| items).collect();
    if arguments.diff {
        terminal::print(&items.concat())?;
        terminal::note(&format!("Would make {} in {}.", plural(totals.fixed, "change"), plural(items.len(), "file")));
    } else {
        let report = arguments.format.report(&items, &totals, arguments.hints);
        match (stdout_is_taken, colour) {
            (true, _) => terminal::note(report.trim_end()),
            (_, true) => terminal::print(&report)?,
            _ => terminal::write_bytes(report.as_bytes())?,
        }
    }
    Ok(Exit::findings_if(totals.errors > 0 || (arguments.deny_warnings && totals.warnings > 0)))
}

fn check(
    source: &Source,
    arguments: &Arguments,
    session: &Session,
    colour: bool,
) -> Result<(Totals, Vec<String>), String> {
    let render = |file: Checked| arguments.format.items(&file, colour);
    let loaded = match session.load(source) {
        Ok(loaded) => loaded,
        Err(ReadError::Unreadable(cause)) if arguments.diff => return Err(source.cannot("read", &cause)),
        Err(ReadError::Unreadable(cause)) => {
            let finding = rules::unreadable(cause);
            let severity =
                session.project.context(&source.path).settings.severity(finding.rule, finding.severity, &source.path);
            let shown = severity.filter(|severity| arguments.hints || *severity > Severity::Hint);
            let findings = Vec::from_iter(shown.map(|severity| Finding { severity, ..finding }));
            return Ok((Totals::of(&findings, 0, 0), render(Checked::without_text(&source.name, &findings))));
        }
        Err(error) => return Err(source.cannot("read", &error)),
    };
    let checker = session.checker(arguments.hints);
    let most = if arguments.unsafe_fixes { Applicability::Unsafe } else { Applicability::Safe };
    let mut fixed = (arguments.fix || arguments.diff).then(|| checker.fix(&loaded.document, most)).flatten();
    if arguments.fix && !arguments.diff && (fixed.is_some() || source.origin == Origin::Stdin) {
        let text = &fixed.as_ref().map_or(&loaded.document, |fixed| &fixed.document).text;
        if let Err(message) = session.write(source, &loaded, text) {
            session.trouble(message);
            fixed = None;
        }
    }
    let document = fixed.as_ref().filter(|_| !arguments.diff).map_or(&loaded.document, |fixed| &fixed.document);
    let findings = checker.check(document);
    let totals = Totals::of(&findings, document.facts.messages.len(), fixed.as_ref().map_or(0, |fixed| fixed.applied));
    if arguments.diff {
        return Ok((
            totals,
            fixed.iter().map(|fixed| report::diff(&source.name, &document.text, &fixed.document.text)).collect(),
        ));
    }
    Ok((totals, if findings.is_empty() { Vec::new() } else { render(Checked::new(&source.name, document, &findings)) }))
}
