//! `liacl convert`: messages as English or JSON, and back, as the input arrives.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::PossibleValue;
use liacl_core::dialect::{Level, language};
use liacl_core::document::FileKind;
use liacl_core::report::convert::{Cause, ConvertError, Converter, Target};
use liacl_core::schema::Dialect;

use crate::cli::source::{Origin, Source};
use crate::cli::{Exit, Failure, Outcome, Session, terminal};
use crate::disk::{self, ReadError};

const BUFFER_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// Messages, Markdown that holds some, or their JSON; `-` is standard input
    file: PathBuf,
    /// English, JSON Lines, or the messages' own dialect
    #[arg(long, value_enum, value_name = "FORM")]
    to: To,
    /// With --to talc: 0 spells statuses out, 1 writes their letters [default: as each message has it]
    #[arg(long, value_parser = ["0", "1"])]
    level: Option<String>,
    /// The file name that standard input is read as
    #[arg(long, value_name = "NAME")]
    stdin_name: Option<PathBuf>,
}

/// The value of `--to`.
#[derive(Clone, Copy)]
enum To {
    English,
    Json,
    Dialect(Dialect),
}

impl clap::ValueEnum for To {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<To>> = LazyLock::new(|| {
            let mut all = vec![To::English, To::Json];
            all.extend(Dialect::ALL.map(To::Dialect));
            all
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::English => "english",
            Self::Json => "json",
            Self::Dialect(dialect) => dialect.id(),
        }))
    }
}

impl Arguments {
    fn level(&self) -> Option<Level> {
        match self.level.as_deref()? {
            "0" => Some(Level::Readable),
            _ => Some(Level::Compact),
        }
    }

    fn target(&self) -> Result<Target, Failure> {
        match (self.to, self.level()) {
            (To::English, None) => Ok(Target::English),
            (To::Json, None) => Ok(Target::Json),
            (To::Dialect(dialect), level) if level.is_none() || language(dialect).has_levels() => {
                Ok(Target::Dialect(dialect, level))
            }
            _ => Err(Failure::LevelWithoutTalc),
        }
    }
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let target = arguments.target()?;
    let source = session.source(&arguments.file, arguments.stdin_name.as_deref());
    session.verify_codes(&source.path)?;
    if let FileKind::Messages(own) = source.kind {
        target.accept(own).map_err(Failure::OtherDialect)?;
    }
    let converter = Converter::new(session.checker(), &source.path, source.kind, target);
    convert(&source, converter, target)
}

fn convert(source: &Source, mut converter: Converter, target: Target) -> Outcome {
    let mut input = open(source).map_err(|error| source.cannot_read(error))?;
    let mut buffer = vec![0; BUFFER_BYTES];
    let mut exit = Exit::Clean;
    let mut has_text = false;
    let mut has_messages = false;
    loop {
        let bytes = read(&mut input, &mut buffer).map_err(|error| source.cannot_read(error))?;
        let messages = converter
            .feed(bytes)
            .map_err(|cause| source.cannot_read(ReadError::Decode(cause)))?;
        has_text |= bytes.iter().any(u8::is_ascii_graphic);

        let mut output = String::new();
        for message in messages {
            let is_unread = |error: &ConvertError| matches!(error.cause, Cause::Unread(_));
            has_messages |= !message.as_ref().is_err_and(is_unread);
            match message {
                Err(error) if is_unread(&error) => {
                    terminal::note(&format!("{}:{error}", terminal::escaped(&source.name)));
                }
                Ok(text) if target == Target::English => output += &terminal::escaped_lines(&text),
                Ok(text) => output += &text,
                Err(error) => exit = exit.max(report(source, &error)),
            }
        }
        match write_now(&output) {
            Ok(()) if bytes.is_empty() => break,
            Ok(()) => {}
            // Nobody reads any more.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            Err(error) => return Err(Failure::Output(error)),
        }
    }
    if has_text && !has_messages {
        return Ok(nothing_found(source));
    }
    Ok(exit)
}

fn open(source: &Source) -> io::Result<Box<dyn Read>> {
    if matches!(source.origin, Origin::Stdin) {
        return Ok(Box::new(io::stdin().lock()));
    }
    let (file, _) = disk::open(&source.path)?;
    Ok(Box::new(file))
}

/// The bytes that have arrived. There are none at the end of the input.
fn read<'a>(input: &mut dyn Read, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
    loop {
        match input.read(buffer) {
            Ok(length) => return Ok(&buffer[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

/// A program may be waiting for the answer.
fn write_now(output: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(output.as_bytes())?;
    out.flush()
}

fn report(source: &Source, error: &ConvertError) -> Exit {
    terminal::error(&format!("{}:{error}", source.name));
    match error.cause {
        Cause::OtherDialect(_) => Exit::Failure,
        _ => Exit::Findings,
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
