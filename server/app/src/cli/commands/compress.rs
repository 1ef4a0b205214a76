//! `liacl compress`: a file without its filler.

use std::path::PathBuf;

use liacl_core::base::text::apply;
use liacl_core::base::tokens::Tokenizer;
use liacl_core::prose::compress::{Level, Options, compress};
use liacl_core::report::saving::Saving;
use serde::Serialize;

use crate::cli::options::Format;
use crate::cli::source::Origin;
use crate::cli::{Exit, Outcome, Session, terminal};

/// Below this share, cutting words is not what makes a file cheaper.
const LITTLE_PERCENT: f64 = 2.0;
/// A shorter text has no sections to weigh.
const LONG_TOKENS: usize = 500;

#[derive(clap::Args)]
pub struct Arguments {
    /// `-` is standard input
    file: PathBuf,
    /// The file name that standard input is read as
    #[arg(long, value_name = "NAME")]
    stdin_name: Option<PathBuf>,
    /// How much to cut [default: safe, or terse with --snippet]
    #[arg(long, value_enum)]
    level: Option<LevelName>,
    /// The text is a memory snippet: also write known codes for names and paths
    #[arg(long)]
    snippet: bool,
    /// Replace the file instead of printing the shorter text
    #[arg(long)]
    write: bool,
    /// cl100k, o200k, or the estimates claude and claude-legacy
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LevelName {
    /// Pleasantries, wordy phrases with an exact replacement, table padding and trailing space
    Safe,
    /// Also small talk, articles, intensifiers, narration, bold, decoration and hard wraps
    Terse,
}

#[derive(Serialize)]
struct CompressJson<'a> {
    #[serde(flatten)]
    saving: Saving,
    path: &'a str,
    level: Level,
    edits: usize,
    text: &'a str,
}

impl Arguments {
    fn level(&self) -> Level {
        match self.level {
            Some(LevelName::Safe) => Level::Safe,
            Some(LevelName::Terse) => Level::Terse,
            None if self.snippet => Level::Terse,
            None => Level::Safe,
        }
    }
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let source = session.source(&arguments.file, arguments.stdin_name.as_deref());
    let loaded = session.load_named(&source)?;
    let document = &loaded.document;
    let tokenizer = arguments.tokenizer.unwrap_or(document.settings().tokenizer);
    let options = Options {
        counter: &session.counter,
        tokenizer,
        level: arguments.level(),
        snippet: arguments.snippet,
    };
    let edits = compress(document, options);
    let shorter = apply(&document.text, &edits);
    let saving = Saving::between(&document.text, &shorter, tokenizer);

    let writes_file = arguments.write && source.origin != Origin::Stdin;
    if writes_file && !edits.is_empty() {
        session.write(&source, &loaded, &shorter)?;
    }
    if arguments.format == Format::Json {
        terminal::print_json(&CompressJson {
            saving,
            path: &source.name,
            level: arguments.level(),
            edits: edits.len(),
            text: &shorter,
        })?;
        return Ok(Exit::Clean);
    }
    if !writes_file {
        terminal::write_bytes(&loaded.encoding.encode(&shorter))?;
    }
    note_saving(&saving);
    Ok(Exit::Clean)
}

fn note_saving(saving: &Saving) {
    terminal::note(&saving.sentence());
    if saving.percent < LITTLE_PERCENT && saving.before > LONG_TOKENS {
        terminal::note(
            "Edited text has little filler. `liacl tokens --sections` shows where its tokens go.",
        );
    }
}
