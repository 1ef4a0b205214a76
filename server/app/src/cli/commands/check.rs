use std::collections::HashSet;

use liacl_core::base::text::{DecodeError, ReadError, plural};
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::Fixed;
use liacl_core::lint::rules;
use liacl_core::lint::{Applicability, Finding};
use liacl_core::schema::settings::Severity;

use crate::cli::options::Inputs;
use crate::cli::report::{self, Checked, Format, Item, Report, Totals};
use crate::cli::session::{Loaded, Session};
use crate::cli::source::{Origin, Source};
use crate::cli::{Exit, Failure, Outcome, discover, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also report hints: form, filler and cost
    #[arg(long)]
    hints: bool,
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

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    // Fixed text from standard input goes to standard output, so the report has to give way.
    let stdout_is_taken = arguments.fix
        && !arguments.diff
        && arguments
            .inputs
            .paths
            .iter()
            .any(|path| path.as_os_str() == "-");
    let colour = terminal::is_colourful() && !stdout_is_taken;
    let run = Run {
        arguments,
        session,
        colour,
    };
    let files = session.each(
        &discover::all_to_check(&arguments.inputs, session),
        |source| run.check(source),
    );
    let failures = session.failures();
    let would_mislead = match arguments.format {
        // "No findings", beside the reason why nothing was checked.
        Format::Text | Format::Github => files.is_empty(),
        // Code scanning closes every alert that a report lacks.
        Format::Sarif => true,
        Format::Json => false,
    };
    if would_mislead && !failures.is_empty() {
        return Ok(Exit::Failure);
    }
    let mut totals = Totals::default();
    files.iter().for_each(|(file, _)| totals.add(file));
    let items: Vec<Item> = files.into_iter().flat_map(|(_, items)| items).collect();
    if arguments.diff {
        terminal::print(
            &items
                .iter()
                .map(|item| item.text.as_str())
                .collect::<String>(),
        )?;
        terminal::note(&format!(
            "Would make {} in {}.",
            plural(totals.fixed, "change"),
            plural(items.len(), "file")
        ));
    } else {
        let report = arguments.format.report(&Report {
            items,
            totals,
            failures,
            hints: arguments.hints,
        });
        match (stdout_is_taken, colour) {
            (true, _) => terminal::note(report.trim_end()),
            (_, true) => terminal::print(&report)?,
            _ => terminal::write_bytes(report.as_bytes())?,
        }
    }
    Ok(Exit::findings_if(
        totals.errors > 0 || (arguments.deny_warnings && totals.warnings > 0),
    ))
}

struct Run<'a> {
    arguments: &'a Arguments,
    session: &'a Session,
    colour: bool,
}

impl Run<'_> {
    fn check(&self, source: &Source) -> Result<Option<(Totals, Vec<Item>)>, Failure> {
        let loaded = match self.session.load(source) {
            Ok(Some(loaded)) => loaded,
            Ok(None) => return Ok(None),
            Err(ReadError::Decode(cause)) if !self.arguments.diff => {
                return Ok(Some(self.unreadable(source, cause)));
            }
            Err(error) => return Err(source.cannot_read(error)),
        };
        let fixed = self.fix(source, &loaded);
        let document = fixed
            .as_ref()
            .filter(|_| !self.arguments.diff)
            .map_or(&loaded.document, |it| &it.document);
        let (mut totals, mut items) = self.findings(source, document);
        totals.files =
            usize::from(source.kind != FileKind::Settings || source.origin != Origin::Walked);
        totals.messages = document.facts.messages.len();
        totals.fixed = fixed.as_ref().map_or(0, |fixed| fixed.applied);
        if self.arguments.diff {
            let diff = fixed.map(|fixed| {
                report::diff(&source.name, &loaded.document.text, &fixed.document.text)
            });
            items = Vec::from_iter(diff.map(|text| Item {
                text,
                is_note: false,
            }));
        }
        Ok(Some((totals, items)))
    }

    /// A finding is reported once, under the first name of the file that gives it.
    fn findings(&self, source: &Source, document: &Document) -> (Totals, Vec<Item>) {
        let checker = liacl_core::lint::Checker {
            hints: self.arguments.hints,
            ..self.session.checker()
        };
        let mut findings = checker.check(document);
        let mut items = self.render(&source.name, document, &findings);
        for link in &source.links {
            let linked = self.session.parse_as(link, document);
            let known: HashSet<_> = findings
                .iter()
                .map(|it| (it.span, it.rule, it.severity))
                .collect();
            let mut more = checker.check(&linked);
            more.retain(|it| !known.contains(&(it.span, it.rule, it.severity)));
            items.extend(self.render(&link.name, &linked, &more));
            findings.extend(more);
        }
        (Totals::of(&findings), items)
    }

    fn render(&self, name: &str, document: &Document, findings: &[Finding]) -> Vec<Item> {
        if findings.is_empty() {
            return Vec::new();
        }
        self.arguments
            .format
            .items(&Checked::new(name, document, findings), self.colour)
    }

    /// The fixed file, if fixes are asked for and there are some. With `--fix` it has been written.
    fn fix(&self, source: &Source, loaded: &Loaded) -> Option<Fixed> {
        let Arguments { fix, diff, .. } = *self.arguments;
        if !fix && !diff {
            return None;
        }
        let fixed = self.fix_under_each_name(source, &loaded.document);
        if diff || (fixed.is_none() && source.origin != Origin::Stdin) {
            return fixed;
        }
        let text = &fixed
            .as_ref()
            .map_or(&loaded.document, |fixed| &fixed.document)
            .text;
        self.session
            .write(source, loaded, text)
            .map_err(|failure| self.session.add_failure(&failure))
            .ok()
            .and(fixed)
    }

    fn fix_under_each_name(&self, source: &Source, document: &Document) -> Option<Fixed> {
        let checker = liacl_core::lint::Checker {
            hints: self.arguments.hints,
            ..self.session.checker()
        };
        let most = if self.arguments.unsafe_fixes {
            Applicability::Unsafe
        } else {
            Applicability::Safe
        };
        let mut fixed = checker.fix(document, most);
        for link in &source.links {
            let (so_far, applied) = fixed
                .as_ref()
                .map_or((document, 0), |it| (&it.document, it.applied));
            let linked =
                self.session
                    .workspace
                    .document(&link.path, link.kind, so_far.text.clone());
            if let Some(more) = checker.fix(&linked, most) {
                fixed = Some(Fixed {
                    document: document.with_text(more.document.text),
                    applied: applied + more.applied,
                });
            }
        }
        fixed
    }

    fn unreadable(&self, source: &Source, cause: DecodeError) -> (Totals, Vec<Item>) {
        let finding = rules::unreadable(cause);
        let settings = &self.session.workspace.context(&source.path).settings;
        let severity = settings.severity(finding.rule, finding.severity, &source.path);
        let shown = severity.filter(|severity| self.arguments.hints || *severity > Severity::Hint);
        let findings = Vec::from_iter(shown.map(|severity| Finding {
            severity,
            ..finding
        }));
        let items = self
            .arguments
            .format
            .items(&Checked::without_text(&source.name, &findings), self.colour);
        (Totals::of(&findings), items)
    }
}
