//! `liacl init`: a starter protocol file and settings.

use std::io::ErrorKind;
use std::path::Path;

use liacl_core::document::kind::PROTOCOL_FILE;
use liacl_core::schema::settings::CONFIG_FILE;
use liacl_core::workspace::PROTOCOL_PLACES;

use crate::cli::{Exit, Failure, Outcome, terminal};
use crate::disk;

const STARTER_PROTOCOL: &str = include_str!("../../../starter/protocol.md");
const STARTER_SETTINGS: &str = include_str!("../../../starter/settings.toml");

pub fn run() -> Outcome {
    // A second protocol file would hide the codes of the first.
    let protocol = PROTOCOL_PLACES
        .into_iter()
        .find(|place| Path::new(place).exists())
        .unwrap_or(PROTOCOL_FILE);
    create_or_keep(protocol, STARTER_PROTOCOL)?;
    create_or_keep(CONFIG_FILE, STARTER_SETTINGS)?;
    terminal::print(&format!(
        "Declare your team's codes in {protocol}, then run `liacl check`.\n"
    ))?;
    Ok(Exit::Clean)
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
