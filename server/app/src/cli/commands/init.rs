use std::io::ErrorKind;
use std::path::Path;

use liacl_core::document::kind::PROTOCOL_FILE;
use liacl_core::schema::settings::CONFIG_FILE;
use liacl_core::workspace::PROTOCOL_PLACES;

use crate::cli::{Exit, Failure, Outcome, terminal};
use crate::disk;

pub fn run() -> Outcome {
    // A second protocol file would hide the codes of the first.
    let protocol = PROTOCOL_PLACES
        .into_iter()
        .find(|place| Path::new(place).exists())
        .unwrap_or(PROTOCOL_FILE);
    let starters = [
        (protocol, include_str!("../../../starter/protocol.md")),
        (CONFIG_FILE, include_str!("../../../starter/settings.toml")),
    ];
    for (name, text) in starters {
        let done = match disk::create(Path::new(name), text.as_bytes()) {
            Ok(()) => format!("Created {name}\n"),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                format!("Kept {name}, which already exists\n")
            }
            Err(cause) => {
                return Err(Failure::Write {
                    name: name.into(),
                    cause,
                });
            }
        };
        terminal::print(&done)?;
    }
    terminal::print(&format!(
        "Declare your team's codes in {protocol}, then run `liacl check`.\n"
    ))?;
    Ok(Exit::Clean)
}
