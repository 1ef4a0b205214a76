//! Writes the starters, tells what was found, and names the next step.

use std::env;
use std::io::ErrorKind;
use std::path::Path;

use liacl_core::base::text::{list, plural, shortened};
use liacl_core::document::kind::PROTOCOL_FILE;
use liacl_core::schema::settings::CONFIG_FILE;
use liacl_core::workspace::PROTOCOL_PLACES;

use super::starter;
use super::survey::Survey;
use crate::cli::terminal::{self, DIM, escaped};
use crate::cli::{Exit, Failure, Outcome, Session};
use crate::disk;

const MAX_NAMES: usize = 8;
const MAX_TEMPLATES: usize = 12;
const MAX_SAMPLE_CHARS: usize = 60;

pub fn run() -> Outcome {
    // The session's failures are not printed: what is wrong with the files is for `check` to say.
    let folder = env::current_dir().map_err(Failure::CurrentFolder)?;
    let survey = Survey::of(&Session::in_folder(folder));

    // A second protocol file would hide the codes of the first.
    let protocol = PROTOCOL_PLACES
        .into_iter()
        .find(|place| Path::new(place).exists())
        .unwrap_or(PROTOCOL_FILE);
    create_or_keep(protocol, &starter::protocol(&survey))?;
    create_or_keep(CONFIG_FILE, &starter::settings(&survey))?;
    terminal::print(&(agents(&survey) + &templates(&survey) + &next_step(&survey, protocol)))?;
    Ok(Exit::Clean)
}

fn agents(survey: &Survey) -> String {
    let mut text = String::new();
    if !survey.coding_agents.is_empty() {
        let titles = survey.coding_agents.iter().map(|agent| agent.title());
        text += &format!("Found files for {}.\n", list(titles, "and"));
    }
    for (names, noun) in [
        (&survey.subagents, "agent"),
        (&survey.formats, "declared format"),
    ] {
        let mut shown: Vec<String> = names
            .iter()
            .take(MAX_NAMES)
            .map(|it| escaped(it).into())
            .collect();
        if names.len() > MAX_NAMES {
            shown.push(format!("{} more", names.len() - MAX_NAMES));
        }
        if !names.is_empty() {
            text += &format!(
                "Found {}: {}.\n",
                plural(names.len(), noun),
                list(shown, "and")
            );
        }
    }
    if !survey.dialects.is_empty() {
        let names = survey.dialects.iter().map(|dialect| dialect.name());
        text += &format!("Found messages in {}.\n", list(names, "and"));
    }
    text
}

fn templates(survey: &Survey) -> String {
    let count = survey.templates.len();
    if count == 0 {
        return String::new();
    }
    let mut text = format!(
        "Found {} that could be declared:\n",
        plural(count, "template")
    );
    for template in survey.templates.iter().take(MAX_TEMPLATES) {
        let sample = shortened(&template.sample, MAX_SAMPLE_CHARS);
        let (file, sample) = (escaped(&template.file), escaped(&sample));
        text += &format!("  {file}:{}  {DIM}{sample}{DIM:#}\n", template.line);
    }
    if count > MAX_TEMPLATES {
        text += &format!("  and {} more\n", count - MAX_TEMPLATES);
    }
    text
}

fn next_step(survey: &Survey, protocol: &str) -> String {
    let step = if survey
        .templates
        .first()
        .is_some_and(|it| it.is_out_of_sight)
    {
        "Put `<!-- liacl:format NAME -->` on the line above a template, and its file under `protocol` in liacl.toml".into()
    } else if !survey.templates.is_empty() {
        "Put `<!-- liacl:format NAME -->` on the line above a template".into()
    } else if survey.suits_formats() {
        format!("Declare what your agents report, as {protocol} shows")
    } else {
        format!("Declare your team's codes in {protocol}")
    };
    format!("{step}, then run `liacl check`.\n")
}

fn create_or_keep(name: &str, text: &str) -> Result<(), Failure> {
    match disk::create(Path::new(name), text.as_bytes()) {
        Ok(()) => terminal::print(&format!("Created {name}\n")),
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
            terminal::print(&format!("Kept {name}, which already exists\n"))
        }
        Err(cause) => Err(Failure::Write {
            name: name.into(),
            cause,
        }),
    }
}
