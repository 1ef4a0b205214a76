use std::io::{self, Read, Write};
use std::path::PathBuf;

use liacl_core::document::FileKind;
use liacl_core::report::convert::{Converter, Level, Target};
use liacl_core::schema::Dialect;

use crate::cli::source::{Origin, Source};
use crate::cli::{Exit, Failure, Outcome, Session, terminal};
use crate::disk::{self, ReadError};

#[derive(clap::Args)]
pub struct Arguments {
    /// Messages, Markdown that holds some, or their JSON; `-` is standard input
    file: PathBuf,
    /// English, JSON Lines, or the messages' own dialect
    #[arg(long, value_enum, value_name = "FORM")]
    to: Form,
    /// With --to talc: 0 spells statuses out, 1 writes their letters [default: as each message has it]
    #[arg(long, value_parser = ["0", "1"])]
    level: Option<String>,
    /// The file name that standard input is read as
    #[arg(long, value_name = "NAME")]
    stdin_name: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    English,
    Json,
    Liacl,
    Agentspeak,
    Talc,
}

impl Arguments {
    fn target(&self) -> Result<Target, Failure> {
        let level = self.level.as_deref().map(|level| {
            if level == "0" {
                Level::Readable
            } else {
                Level::Compact
            }
        });
        Ok(match self.to {
            Form::Talc => Target::Dialect(Dialect::Talc, level),
            _ if level.is_some() => {
                return Err(Failure::LevelWithoutTalc);
            }
            Form::English => Target::English,
            Form::Json => Target::Json,
            Form::Liacl => Target::Dialect(Dialect::Liacl, None),
            Form::Agentspeak => Target::Dialect(Dialect::AgentSpeak, None),
        })
    }
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let target = arguments.target()?;
    let source = session.source(&arguments.file, arguments.stdin_name.as_deref());
    session.verify_codes(&source.path)?;
    if let (FileKind::Messages(own), Target::Dialect(wanted, _)) = (source.kind, target)
        && own != wanted
    {
        return Err(Failure::OtherDialect { own, wanted });
    }
    let unreadable = |error: io::Error| source.cannot_read(error);
    let mut input: Box<dyn Read> = match source.origin {
        Origin::Stdin => Box::new(io::stdin().lock()),
        _ => Box::new(disk::open(&source.path).map_err(unreadable)?.0),
    };
    let mut converter = Converter::new(session.checker(), &source.path, source.kind, target);
    let mut buffer = vec![0; 64 << 10];
    let (mut exit, mut has_text, mut has_messages) = (Exit::Clean, false, false);
    loop {
        let bytes = match input.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => &buffer[..read.map_err(unreadable)?],
        };
        has_text |= bytes.iter().any(u8::is_ascii_graphic);
        let mut output = String::new();
        for converted in converter
            .feed(bytes)
            .map_err(|cause| source.cannot_read(ReadError::Decode(cause)))?
        {
            has_messages = true;
            match converted {
                Ok(text) if target == Target::English => output += &terminal::escaped_lines(&text),
                Ok(text) => output += &text,
                Err(fault) => {
                    terminal::error(&format!(
                        "{}:{}:{}: {}",
                        source.name, fault.line, fault.column, fault.cause
                    ));
                    exit = exit.max(if fault.other_dialect {
                        Exit::Failure
                    } else {
                        Exit::Findings
                    });
                }
            }
        }
        if !is_heard(&output)? || bytes.is_empty() {
            return Ok(if has_text && !has_messages {
                nothing_found(&source)
            } else {
                exit
            });
        }
    }
}

/// Writes at once, since a program may be waiting for the answer. False once nobody reads any more.
fn is_heard(output: &str) -> Result<bool, Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(output.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).map_err(Failure::Output),
    }
}

/// A file may well hold no message, but a program that pipes in an agent's answer expects one.
fn nothing_found(source: &Source) -> Exit {
    if source.kind == FileKind::Snippet {
        terminal::error("standard input holds no message");
        return Exit::Findings;
    }
    terminal::note(&format!(
        "{} holds no message.",
        terminal::escaped(&source.name)
    ));
    Exit::Clean
}
