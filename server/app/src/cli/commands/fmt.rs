use liacl_core::base::text::plural;
use liacl_core::lint;
use serde_json::json;

use crate::cli::session::Session;
use crate::cli::{Exit, Outcome, options::Format, terminal};
use crate::cli::{options::Inputs, source::Origin};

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

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let files = session.each(
        &crate::cli::discover::texts(&arguments.inputs, session),
        |source| {
            let Some(loaded) = session.load_with_codes(source)? else {
                return Ok(None);
            };
            let formatted = lint::format(&loaded.document);
            if !arguments.check && (formatted.is_some() || source.origin == Origin::Stdin) {
                session.write(
                    source,
                    &loaded,
                    &formatted
                        .as_ref()
                        .map_or(&loaded.document, |it| &it.document)
                        .text,
                )?;
            }
            Ok(Some((
                loaded.document.facts.messages.len(),
                formatted.map(|_| source.name.clone()),
                source.origin,
            )))
        },
    );
    let messages: usize = files.iter().map(|(messages, ..)| messages).sum();
    let changed: Vec<&String> = files
        .iter()
        .filter_map(|(_, name, _)| name.as_ref())
        .collect();
    let failures = session.failures();
    let verb = if arguments.check {
        "Would format"
    } else {
        "Formatted"
    };
    let names: String = changed
        .iter()
        .map(|name| format!("{verb} {}\n", terminal::escaped(name)))
        .collect();
    if !arguments.check && files.iter().any(|(.., origin)| *origin == Origin::Stdin) {
        // Standard output holds the text.
    } else if arguments.format == Format::Json {
        terminal::print_json(
            &json!({ "files": files.len(), "messages": messages, "changed": changed, "failures": failures }),
        )?;
    } else if !failures.is_empty() {
        // A summary would read as success beside the errors.
        terminal::print(&names)?;
    } else {
        let result = if changed.is_empty() {
            "all in standard form".into()
        } else {
            format!("{} {}", verb.to_lowercase(), plural(changed.len(), "file"))
        };
        terminal::print(&format!(
            "{names}Checked {} and {}: {result}.\n",
            plural(files.len(), "file"),
            plural(messages, "message")
        ))?;
    }
    Ok(Exit::findings_if(arguments.check && !changed.is_empty()))
}
